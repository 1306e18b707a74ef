"""Checks of the store."""
