"""The totals by shape, as a layer over the board."""

from penrose.ui.board.layer import BoardLayer
from penrose.ui.features import Feature
from penrose.ui.session.session import Session
from penrose.ui.toolkit.host import Host

from .row import TotalsRow


class TotalsFeature(Feature):
    def __init__(self, session: Session, board: BoardLayer, host: Host) -> None:
        self.layers = (TotalsRow(session, board, host),)
