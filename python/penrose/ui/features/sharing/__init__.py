"""Copying and pasting boards."""
