"""Makes the next game: from a spec, from a code or a file, or from the board just played."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from penrose import Board, Game
from penrose._spec import GameSpec
from penrose.ui.toolkit.worker import Worker

from .attempt import Attempt, Origin
from .dealer import Dealer
from .events import BuildFailed, DealChanged, Event, LeftOut, Source, Started
from .files import Drawing, read_dropped
from .session import Session

# Up to this size, building takes less time than a message about it would take to read.
QUICK_TILES = 5000

_Made = TypeVar("_Made")


class Builder:
    def __init__(self, session: Session, dealer: Dealer, worker: Worker) -> None:
        self._session, self._dealer, self._worker = session, dealer, worker
        #: What is being built from, or last was.
        self.source: Source = "spec"
        session.listen(self._on_event)

    @property
    def is_running(self) -> bool:
        return self._worker.is_running

    def new_game(self, spec: GameSpec | None = None, *, after: Game | None = None) -> None:
        """With no spec, a custom tiling and its mine count carry over, since no spec holds them."""
        session, old = self._session, after or self._session.game
        chosen = spec or session.next_spec

        def start(game: Game) -> None:
            session.next_spec = chosen
            session.start(game)

        if spec is None and not old.tiling.has_code:
            start(chosen.game_on(old.tiling, old.mines))
        elif chosen.tile_count > QUICK_TILES:
            self._dealer.cancel()
            self.build("spec", chosen.new_game, start)
        else:
            try:
                game = chosen.new_game()
            except ValueError as error:  # Not every shape can be cut at every size.
                session.announce(BuildFailed("spec", error))
            else:
                start(game)

    def open_code(self, text: str) -> None:
        """Even a short code can take seconds: to lay its tiles, or to find it a first click."""
        self.build("code", lambda: Game.from_board(Board.from_code(text)), self._start_shared)

    def open_file(self, path: Path) -> None:
        """Tiles are played at the level's density, and a board or a save as if it were pasted."""
        session, spec = self._session, self._session.next_spec

        def read() -> tuple[Game, list[str] | None]:
            found = read_dropped(path)
            if not isinstance(found, Drawing):
                return found, None
            return spec.game_on(found.tiling, found.tiling.mines_for(spec.level)), found.warnings

        def start(made: tuple[Game, list[str] | None]) -> None:
            game, warnings = made
            if warnings is None:
                self._start_shared(game)
            else:
                session.start(game)
                session.announce(LeftOut(warnings))

        self.build("file", read, start)

    def replay(self) -> None:
        """The same board again, from its first click."""
        session = self._session
        if (board := session.game.board) is not None:
            origin, daily_run = session.attempt.origin, session.attempt.daily_run
            attempt = Attempt(
                session.spec,
                origin if origin in (Origin.DAILY, Origin.LESSON) else Origin.REPLAY,
                daily_run=daily_run and daily_run.with_aid("retry"),
            )
            session.start(Game.from_board(board), attempt)

    def cancel(self) -> None:
        self._worker.cancel()

    def _start_shared(self, game: Game) -> None:
        session = self._session
        if game.board is not None and game.board == session.game.board and len(game.moves) == 1:
            self.replay()
        else:
            session.start(game, Attempt(GameSpec.of(game), Origin.SHARED))

    def build(
        self, source: Source, make: Callable[[], _Made], then: Callable[[_Made], None]
    ) -> None:
        """Calls `make` on a worker, and `then` with what it made, unless another game starts."""
        announce, self.source = self._session.announce, source
        self._worker.start(make, then, lambda error: announce(BuildFailed(source, error)))
        announce(DealChanged())

    def _on_event(self, event: Event) -> None:
        if isinstance(event, Started):
            self.cancel()
