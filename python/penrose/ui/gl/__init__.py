"""The window and its OpenGL drawing: the only code that imports pyglet."""
