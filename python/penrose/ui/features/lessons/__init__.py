"""Tiny boards that teach the game."""
