"""Model to what an agent reads. Pure: no disk and no clock."""
