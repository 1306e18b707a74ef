"""Checks that hold for any Markdown memory, whatever its layout."""
