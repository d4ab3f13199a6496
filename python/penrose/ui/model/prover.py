"""Whether the board needs a guess. Only the solver is believed, wherever the board came from."""

from dataclasses import replace
from typing import Literal

from ... import Board, solve
from ..._internal import options_of
from .events import DealChanged, Event, Started
from .session import Session
from .worker import Worker

Proof = Literal["pending", "proven", "needs_guess", "plain", "unknown"]

PROOF_SECONDS = 60.0


def prove(board: Board, timeout: float | None) -> Proof:
    return "proven" if solve(board, timeout=timeout).solved else "needs_guess"


def with_bbbv(board: Board) -> Board:
    """A board keeps its 3BV. Counting it on a worker spares the click that ends the game."""
    _ = board.bbbv
    return board


class Prover:
    """Proves a board that a game starts with. The `Dealer` proves its own, before they show."""

    proof: Proof

    def __init__(self, session: Session, worker: Worker) -> None:
        self._session, self._worker = session, worker
        session.listen(self._on_event)
        self._on_event(Started())

    @property
    def no_guess(self) -> bool:
        """Whether this game's board is, or will be, proven guess-free."""
        session = self._session
        return self.proof == "proven" or (session.game.board is None and session.attempt.no_guess)

    def cancel(self) -> None:
        self._worker.cancel()

    def _on_event(self, event: Event) -> None:
        if not isinstance(event, Started):
            return
        self.cancel()
        game = self._session.game
        board = game.board
        self.proof = "pending" if board is not None or options_of(game).no_guess else "plain"
        if board is not None:
            self._worker.start(
                lambda: prove(with_bbbv(board), PROOF_SECONDS),
                self._conclude,
                lambda _: self._conclude("unknown"),
            )

    def _conclude(self, proof: Proof) -> None:
        self.proof, session = proof, self._session
        if session.attempt.unranked == "shared":  # Nobody asked for one kind of board or the other.
            session.attempt = replace(session.attempt, no_guess=proof == "proven")
        session.announce(DealChanged())
