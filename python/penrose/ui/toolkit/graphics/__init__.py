"""Rectangles, colors, fonts and symbols: what everything on screen is made of."""
