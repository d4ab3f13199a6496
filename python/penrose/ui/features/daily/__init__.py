"""The board of the day, and its calendar."""
