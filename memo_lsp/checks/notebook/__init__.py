"""Checks of the notebook."""
