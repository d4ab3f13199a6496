"""The board on screen: its geometry, camera and per-tile looks."""
