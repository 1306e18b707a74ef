"""Changes to the notebook. Each follows the spelling of the file that it edits."""
