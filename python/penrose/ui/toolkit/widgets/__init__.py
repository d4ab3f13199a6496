"""A small toolkit: widgets, the layers that hold them, and what they draw on."""
