"""Help with the logic: hints, the odds of each tile, and the review of a loss."""
