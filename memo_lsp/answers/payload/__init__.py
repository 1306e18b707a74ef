"""What an agent is told without asking: a baseline within a hard budget, and then only the changes."""
