"""For editors: what the cursor is on, where that is defined and used, and what may be typed there."""
