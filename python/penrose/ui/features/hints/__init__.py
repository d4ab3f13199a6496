"""Hints, and the review of a loss."""
