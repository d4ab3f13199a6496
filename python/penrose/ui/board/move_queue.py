"""Queues the moves that are made while a board is being dealt, and plays them afterward."""

from collections.abc import Callable

from penrose.ui.session.events import Event, Rewound, Started
from penrose.ui.session.model import Model
from penrose.ui.toolkit.host import Host

# An older move is dropped: it was an impatient click, and could set off a mine long after.
KEEP_SECONDS = 0.5


class MoveQueue:
    def __init__(self, model: Model, host: Host) -> None:
        self._model = model
        self._host = host
        self._waiting: list[tuple[Callable[[int], None], int, float]] = []
        model.session.listen(self._on_event)

    def make(self, move: Callable[[int], None], tile: int) -> None:
        if self._model.dealer.is_running:
            self._waiting.append((move, tile, self._host.now()))
        else:
            self._catch_up()
            move(tile)

    def _on_event(self, event: Event) -> None:
        if not self._waiting or self._model.dealer.is_running:
            return
        if isinstance(event, Started | Rewound) or self._model.session.game.status == "ready":
            self._waiting.clear()
        else:
            # Not at once: the other listeners have yet to hear of the first move.
            self._host.call_later(0, self._catch_up)

    def _catch_up(self) -> None:
        waiting, self._waiting = self._waiting, []
        now = self._host.now()
        for move, tile, time in waiting:
            if now - time <= KEEP_SECONDS:
                move(tile)
