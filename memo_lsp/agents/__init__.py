"""The doors for agents: the MCP server, hooks and host set-up."""
