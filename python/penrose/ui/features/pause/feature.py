"""The pause screen, as a layer over the board and its cards."""

from penrose.ui.board.layer import BoardLayer
from penrose.ui.features import Feature
from penrose.ui.session.clock import Clock
from penrose.ui.toolkit.host import Host

from .screen import PauseScreen


class PauseFeature(Feature):
    def __init__(self, clock: Clock, board: BoardLayer, host: Host) -> None:
        self.layers = (PauseScreen(clock, board, host),)
