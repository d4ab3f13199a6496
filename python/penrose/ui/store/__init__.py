"""What is kept between runs: the game, the settings and the statistics."""
