"""Makes the next game: from a spec, from a code or a file, or from the board just played."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from penrose import Game, Tiling, Timeout
from penrose._game import game_on, start_of
from penrose._puzzle import from_code
from penrose._spec import GameSpec
from penrose.ui.toolkit.worker import Worker

from .attempt import Attempt, Origin
from .dealer import Dealer
from .events import BuildFailed, DealChanged, Event, LeftOut, Source, Started
from .files import Drawing, read_dropped
from .session import Session, is_untouched, shared_attempt

# Up to this size, building takes less time than a message about it would take to read.
QUICK_TILES = 5000

_Made = TypeVar("_Made")


def game_on_own(spec: GameSpec, tiling: Tiling) -> tuple[Game, list[str]]:
    """On a user's own tiles, with what there is to say of it."""
    remarks = []
    if spec.puzzle:
        try:
            game = spec.game_on(tiling, spec.mines_on(tiling))
            if game.mines and game.status == "playing":
                return game, []
            cause = "there are too few tiles"
        except (ValueError, Timeout) as error:
            cause = str(error)
        spec, remarks = spec.changed(puzzle=False), [f"this is an ordinary game, since {cause}"]
    return spec.game_on(tiling, spec.mines_on(tiling)), remarks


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
            if chosen.puzzle or old.puzzle:
                self.new_game_on(chosen, old.tiling)
            else:
                start(chosen.game_on(old.tiling, old.mines))
        elif chosen.puzzle or chosen.tile_count > QUICK_TILES:
            self._dealer.cancel()
            self.build("puzzle" if chosen.puzzle else "spec", chosen.new_game, start)
        else:
            try:
                game = chosen.new_game()
            except ValueError as error:  # Not every shape can be cut at every size.
                session.announce(BuildFailed("spec", error))
            else:
                start(game)

    def new_game_on(self, spec: GameSpec, own: Tiling) -> None:
        def start(made: tuple[Game, list[str]]) -> None:
            self._session.next_spec = spec
            self._session.start(made[0])
            self._session.announce(LeftOut(made[1]))

        self._dealer.cancel()
        self.build("puzzle" if spec.puzzle else "spec", partial(game_on_own, spec, own), start)

    def open_code(self, text: str) -> None:
        """Even a short code can take seconds: to lay its tiles, or to find it a first click."""
        self.build("code", lambda: game_on(from_code(text)), self._start_shared)

    def open_file(self, path: Path) -> None:
        """Tiles are played as the next game would be, and anything else as if it were pasted."""
        session, spec = self._session, self._session.next_spec

        def read() -> tuple[Game, list[str] | None]:
            found = read_dropped(path)
            if not isinstance(found, Drawing):
                return found, None
            game, remarks = game_on_own(spec, found.tiling)
            return game, found.warnings + remarks

        def start(made: tuple[Game, list[str] | None]) -> None:
            game, warnings = made
            if warnings is None:
                self._start_shared(game)
            else:
                session.start(game)
                session.announce(LeftOut(warnings))

        self.build("file", read, start)

    def restart(self) -> None:
        """The same board again, from its first click."""
        session, before = self._session, self._session.attempt
        if start := start_of(session.game):
            attempt = Attempt(
                session.spec,
                before.origin if before.origin.is_set_piece else Origin.REPLAY,
                daily_run=before.daily_run and before.daily_run.with_aid("retry"),
                campaign=before.campaign,
                is_clean=False,
            )
            session.start(game_on(start), attempt)

    def cancel(self) -> None:
        self._worker.cancel()

    def _start_shared(self, game: Game) -> None:
        session = self._session
        if start_of(game) and start_of(game) == start_of(session.game) and is_untouched(game):
            self.restart()
        else:
            session.start(game, shared_attempt(game))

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
