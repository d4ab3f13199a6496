"""Choosing the next game."""
