"""The board for the first click, and the ways on when none is found."""

from dataclasses import dataclass, replace

from penrose import Board, Game
from penrose._game import begin, seed_and_timeout
from penrose._spec import GameSpec, mine_counts, rounded_down
from penrose.ui.toolkit.worker import Worker

from .attempt import fresh_id
from .events import DealChanged, Event, Moved, Started
from .prover import BoardFacts, Prover, count_bbbv, prove, with_stalls
from .session import Session


@dataclass(frozen=True)
class FailedDeal:
    tile: int
    error: BaseException
    #: A lower count to offer, if there is one.
    fewer_mines: int | None


def _deal_and_prove(spec: GameSpec, game: Game, tile: int) -> tuple[Board, BoardFacts]:
    board = spec.deal(game, tile)
    count_bbbv(board)
    return board, with_stalls(prove(board, None) if spec.no_guess else "plain", board)


def _fewer_mines(spec: GameSpec, game: Game, tile: int) -> int | None:
    counts = mine_counts(game.tiling, tile) if spec.no_guess else range(1, game.mines)
    fewer = rounded_down(game.mines * 4 // 5, counts)
    return fewer if 0 < fewer < game.mines else None


class Dealer:
    def __init__(self, session: Session, prover: Prover, worker: Worker) -> None:
        self._session, self._prover, self._worker = session, prover, worker
        self.failure: FailedDeal | None = None
        session.listen(self._on_event)

    @property
    def is_running(self) -> bool:
        return self._worker.is_running

    def deal(self, tile: int) -> None:
        """Makes the first click, once there is a board for it."""
        session, game, spec = self._session, self._session.game, self._session.spec

        def done(dealt: tuple[Board, BoardFacts]) -> None:
            board, facts = dealt
            self._prover.adopt(board, facts)
            # Two windows can resume one undealt game, and each then plays a game of its own.
            session.attempt = replace(session.attempt, id=fresh_id())
            session.announce(Moved("reveal", tile, begin(game, board)))

        def failed(error: BaseException) -> None:
            self.failure = FailedDeal(tile, error, _fewer_mines(spec, game, tile))
            session.announce(DealChanged())

        self.failure = None
        self._worker.start(lambda: _deal_and_prove(spec, game, tile), done, failed)
        session.announce(DealChanged())

    def cancel(self) -> None:
        self._worker.cancel()

    def keep_trying(self) -> None:
        """Searches for twice as long, from a fresh seed: the old one would retrace its steps."""
        self._deal_again(self._session.game.mines, patience=2)

    def use_fewer_mines(self) -> None:
        if self.failure and self.failure.fewer_mines:
            self._deal_again(self.failure.fewer_mines)

    def play_plain(self) -> None:
        """For this game only."""
        self._deal_again(self._session.game.mines, plain=True)

    def _deal_again(self, mines: int, *, plain: bool = False, patience: float = 1) -> None:
        if failure := self.failure:
            timeout = seed_and_timeout(self._session.game)[1]
            no_guess = self._session.spec.no_guess and not plain
            self._session.start_over(mines, no_guess, None, timeout and timeout * patience)
            if self._session.can_open(failure.tile):
                self.deal(failure.tile)

    def _on_event(self, event: Event) -> None:
        if isinstance(event, Started):
            self.cancel()
            self.failure = None
