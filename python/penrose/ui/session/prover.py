"""Whether the board needs a guess. Only the solver is believed, wherever the board came from."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Literal, NamedTuple

from penrose import Board, Puzzle, Timeout, TooTangled, solve
from penrose._game import start_of
from penrose._reasoning import stalls_of
from penrose.ui.toolkit.worker import Worker

from .attempt import Origin
from .events import DealChanged, Event, Started
from .session import Session

Proof = Literal["pending", "proven", "needs_guess", "plain", "unknown"]

PROOF_SECONDS = 60.0
# Nobody should wait for the stalls. Past either limit they are counted while the game goes on.
QUICK_COUNT_TILES = 5000
QUICK_COUNT_SECONDS = 0.2


class Stalls(NamedTuple):
    pair: int
    deep: int
    #: Whether logic then stops short of the end.
    needs_guess: bool


class BoardFacts(NamedTuple):
    proof: Proof
    stalls: Stalls | None = None


def prove(board: Board | Puzzle, timeout: float | None) -> Proof:
    return "proven" if solve(board, timeout=timeout).solved else "needs_guess"


def with_stalls(proof: Proof, board: Board | Puzzle) -> BoardFacts:
    if len(board.tiling) <= QUICK_COUNT_TILES:
        with suppress(Timeout, TooTangled):
            return BoardFacts(proof, _count_stalls(board, proof, QUICK_COUNT_SECONDS))
    return BoardFacts(proof)


def _count_stalls(board: Board | Puzzle, proof: Proof, timeout: float) -> Stalls:
    verdict = prove(board, timeout) if proof == "plain" else proof
    return Stalls(*stalls_of(board, timeout), needs_guess=verdict == "needs_guess")


def count_bbbv(board: Board | Puzzle) -> None:
    """A board keeps its 3BV. Counting it on a worker spares the click that ends the game."""
    if isinstance(board, Board):
        _ = board.bbbv


def _facts_of(board: Board | Puzzle) -> BoardFacts:
    count_bbbv(board)
    return with_stalls(prove(board, PROOF_SECONDS), board)


class Prover:
    """Proves a board that a game starts with. The `Dealer` proves its own, before they show."""

    proof: Proof
    #: None until they are counted.
    stalls: Stalls | None

    def __init__(self, session: Session, worker: Worker) -> None:
        self._session, self._worker = session, worker
        session.listen(self._on_event)
        self._on_event(Started())

    @property
    def no_guess(self) -> bool:
        """Whether this game's board is, or will be, proven guess-free."""
        session = self._session
        return self.proof == "proven" or (session.game.status == "ready" and session.spec.no_guess)

    def adopt(self, board: Board | Puzzle, facts: BoardFacts) -> None:
        """Takes what is known of this game's board, and counts its stalls if that is left to do."""

        def counted(stalls: Stalls) -> None:
            self.stalls = stalls
            self._session.announce(DealChanged())

        self.proof, self.stalls = facts
        if self.stalls is None and self.proof != "unknown":
            count = partial(_count_stalls, board, self.proof, PROOF_SECONDS)
            self._worker.start(count, counted, lambda _: None)

    def cancel(self) -> None:
        self._worker.cancel()

    def _on_event(self, event: Event) -> None:
        if not isinstance(event, Started):
            return
        self.cancel()
        board, self.stalls = start_of(self._session.game), None
        self.proof = "pending" if board is not None or self._session.spec.no_guess else "plain"
        if board is not None:
            self._worker.start(
                partial(_facts_of, board),
                lambda facts: self._conclude(board, facts),
                lambda _: self._conclude(board, BoardFacts("unknown")),
            )

    def _conclude(self, board: Board | Puzzle, facts: BoardFacts) -> None:
        self.adopt(board, facts)
        session = self._session
        # Nobody asked for a shared board's kind, and a puzzle may have come out easier.
        if session.attempt.origin is Origin.SHARED or session.spec.puzzle:
            spec = session.spec.changed(no_guess=self.proof == "proven").in_effect
            if self.stalls and self.proof == "proven":
                spec = spec.rated(self.stalls.pair, self.stalls.deep)
            session.attempt = replace(session.attempt, spec=spec)
        session.announce(DealChanged())
