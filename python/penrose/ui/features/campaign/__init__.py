"""The campaign: the lessons, and then fixed puzzles in chapters."""
