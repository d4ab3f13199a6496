"""The rules of minesweeper, with sets."""

import numpy as np


class PlainGame:
    """A game on a board whose first click has been made."""

    def __init__(self, board, flags=()):
        self.around = [set(board.tiling.neighbors(i).tolist()) for i in range(len(board.tiling))]
        self.mines = set(np.flatnonzero(board.mines).tolist())
        self.clues = [len(around & self.mines) for around in self.around]
        self.hidden = set(range(len(self.around)))
        self.flags = set(flags)
        self.exploded = set()
        self.open([board.start])

    @property
    def view(self):
        return [-1 if tile in self.hidden else clue for tile, clue in enumerate(self.clues)]

    @property
    def status(self):
        return "lost" if self.exploded else "won" if self.hidden == self.mines else "playing"

    def open(self, tiles):
        waiting = list(tiles)
        while waiting:
            tile = waiting.pop()
            if tile in self.flags or tile not in self.hidden:
                continue
            if tile in self.mines:
                self.exploded.add(tile)
                continue
            self.hidden.remove(tile)
            if self.clues[tile] == 0:
                waiting += self.around[tile]

    def move(self, kind, tile):
        """Makes a move, and tells whether it changed anything."""
        before = len(self.hidden), len(self.flags), len(self.exploded)
        if self.status != "playing":
            return False
        if kind == "reveal":
            self.open([tile])
        elif kind == "flag":
            self.flags ^= {tile} & self.hidden
        elif tile not in self.hidden and len(self.around[tile] & self.flags) == self.clues[tile]:
            self.open(self.around[tile])
        return before != (len(self.hidden), len(self.flags), len(self.exploded))


def clicks_to_clear(board):
    """3BV, found by playing: zeros first, then whatever they leave."""
    game, clicks = PlainGame(board), 0
    game.hidden = set(range(len(game.clues)))
    for tile in sorted(game.hidden - game.mines, key=game.clues.__getitem__):
        clicks += game.move("reveal", tile)
    return clicks
