"""A tiling as a picture: its camera, picking, and each tile's look. Thumbnails are scenes too."""
