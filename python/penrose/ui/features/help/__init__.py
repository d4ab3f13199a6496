"""The rules and the controls."""
