"""What the player is told of the proof rule, and of a move that it refuses."""
