"""Text to model. Pure: no disk and no clock, and parsing never raises."""
