"""Slow, plain reimplementations to test against. They use nothing but a tiling's graph."""
