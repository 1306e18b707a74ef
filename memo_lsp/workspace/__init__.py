"""All state and I/O: discovery, settings, buffers, watching, caches and the one commit."""
