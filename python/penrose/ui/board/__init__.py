"""The scene that is played on: gestures in, moves and camera changes out."""
