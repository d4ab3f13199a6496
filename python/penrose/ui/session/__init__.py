"""The game being played and what the player has asked for. It knows nothing of the screen."""
