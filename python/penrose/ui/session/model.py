"""Puts the session together with the parts that work on it."""

from collections.abc import Callable

from penrose.ui.toolkit.host import Host
from penrose.ui.toolkit.worker import Worker

from .builder import Builder
from .clock import Clock
from .dealer import Dealer
from .events import DealChanged
from .moves import Moves
from .prover import Prover
from .referee import Referee
from .session import Session


class Model:
    def __init__(self, session: Session, host: Host, wants_proof_rule: Callable[[], bool]) -> None:
        # These listen first, so that every other listener finds them up to date.
        self.session = session
        self.clock = Clock(session, host.now)
        self.prover = Prover(session, Worker(host.post))
        self.dealer = Dealer(session, self.prover, Worker(host.post))
        self.builder = Builder(session, self.dealer, Worker(host.post))
        self.referee = Referee(session, self.prover, Worker(host.post), wants_proof_rule)
        self.moves = Moves(session, self.clock, self.dealer, self.builder, self.referee)

    @property
    def is_waiting(self) -> bool:
        """Whether the player has to wait for a tiling, a board or the verdict on a move."""
        return self.builder.is_running or self.dealer.is_running or self.referee.is_running

    def stop_waiting(self) -> None:
        if self.is_waiting:
            self.builder.cancel()
            self.dealer.cancel()
            self.referee.cancel()
            self.session.announce(DealChanged())

    def close(self) -> None:
        for part in (self.builder, self.dealer, self.prover, self.referee):
            part.cancel()
