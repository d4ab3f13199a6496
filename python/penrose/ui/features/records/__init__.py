"""Results, statistics and the list of finished games."""
