"""Changes to the store."""
