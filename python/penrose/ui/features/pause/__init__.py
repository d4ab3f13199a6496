"""Hiding the board while the clock is stopped."""
