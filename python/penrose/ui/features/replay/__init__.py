"""Watching a finished game, with a grade for each move."""
