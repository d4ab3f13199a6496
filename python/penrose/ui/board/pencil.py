"""Pencil marks: the player's own notes on hidden tiles, which the rules know nothing of."""

from collections.abc import Callable
from dataclasses import replace

from penrose.ui.session.events import Event, Penciled, Started
from penrose.ui.session.model import Model
from penrose.ui.session.settings import Preferences


class Pencil:
    def __init__(
        self, model: Model, preferences: Callable[[], Preferences], redraw: Callable[[], None]
    ) -> None:
        self._moves, self._session = model.moves, model.session
        self._preferences, self._redraw = preferences, redraw
        self._is_taken = False
        #: The kind of mark that a click makes, from 1.
        self.pen = 1
        self._session.listen(self._on_event)

    @property
    def is_usable(self) -> bool:
        return self._preferences().pencil and not self._session.is_over

    @property
    def is_in_hand(self) -> bool:
        """Whether what would open a tile marks it instead."""
        return self._is_taken and self.is_usable

    def switch(self) -> None:
        self._is_taken = self.is_usable and not self._is_taken
        self._redraw()

    def choose(self, pen: int) -> None:
        self.pen = pen
        self._redraw()

    def mark(self, tile: int) -> None:
        """Marks the tile with the current pen, or erases such a mark."""
        if self._session.can_open(tile):
            self.paint([tile], erases=self.has_marked(tile))

    def has_marked(self, tile: int) -> bool:
        return (tile, self.pen) in self._session.attempt.marks

    def paint(self, tiles: list[int], *, erases: bool) -> None:
        """Marks all these with the current pen, or erases its marks from them."""
        before = dict(self._session.attempt.marks)
        if erases:
            marks = {t: pen for t, pen in before.items() if pen != self.pen or t not in tiles}
        else:
            marks = before | dict.fromkeys(filter(self._session.can_open, tiles), self.pen)
        if marks != before:
            self._keep(tuple(marks.items()))

    def clear(self) -> None:
        if self._session.attempt.marks:
            self._keep(())

    def _keep(self, marks: tuple[tuple[int, int], ...]) -> None:
        if self.is_usable and self._moves.are_allowed:
            self._session.attempt = replace(self._session.attempt, marks=marks)
            self._session.announce(Penciled())

    def _on_event(self, event: Event) -> None:
        if isinstance(event, Started):
            self._is_taken = False
