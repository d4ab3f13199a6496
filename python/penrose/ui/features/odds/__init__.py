"""Each hidden tile's chance of a mine."""
