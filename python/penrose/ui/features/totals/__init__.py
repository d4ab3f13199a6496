"""A puzzle's totals by shape."""
