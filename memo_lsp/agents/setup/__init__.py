"""Wires memo-lsp into an agent host's own settings, and takes it out again."""
