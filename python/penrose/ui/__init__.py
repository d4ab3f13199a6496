"""The desktop game. Everything here is internal, and only `gl` imports pyglet."""
