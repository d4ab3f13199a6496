"""The frame around the board: the bar, the menu and the status line, wired to the features."""
