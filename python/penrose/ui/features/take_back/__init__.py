"""Going back to an unfinished game."""
