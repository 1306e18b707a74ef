"""Model to a Change: text edits, moves and new files. Pure: no disk and no clock."""
