"""Input from the mouse, fingers and keys, in a form that does not depend on pyglet."""
