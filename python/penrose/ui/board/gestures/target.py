"""What a gesture can ask of the board, and do to it."""

from typing import Protocol


class GestureTarget(Protocol):
    @property
    def flag_mode(self) -> bool: ...

    @property
    def click_chords(self) -> bool: ...

    @property
    def has_motion(self) -> bool: ...

    @property
    def long_press_seconds(self) -> float: ...

    @property
    def is_fitted(self) -> bool:
        """Whether the whole board is in view, and where the window put it."""

    @property
    def holds_pencil(self) -> bool: ...

    def has_marked(self, tile: int) -> bool:
        """With the pen that is in hand."""

    def paint(self, tiles: list[int], *, erases: bool) -> None: ...

    def tile_at(self, x: float, y: float) -> int | None: ...

    def is_revealed(self, tile: int) -> bool: ...

    def hover(self, tile: int | None) -> None: ...

    def preview(self, tile: int | None, *, chord: bool = False) -> None:
        """Show what letting go would open."""

    def reveal(self, tile: int) -> None: ...

    def flag(self, tile: int) -> None:
        """On a clue, this pins it."""

    def chord(self, tile: int) -> None: ...

    def pan(self, dx: float, dy: float) -> None: ...

    def zoom(self, factor: float, x: float, y: float) -> None: ...


class KeyTarget(GestureTarget, Protocol):
    @property
    def pointed_tile(self) -> int | None:
        """The tile under the cursor or the pointer, whichever moved last."""

    @property
    def has_pencil(self) -> bool: ...

    def mark(self, tile: int, pen: int) -> None: ...

    def clear_marks(self) -> None: ...

    def resting_tile(self) -> int:
        """Where a hidden cursor comes back."""

    def step(self, tile: int, arrow: str, in_line_with: int | None) -> int: ...

    def put_cursor(self, tile: int) -> None:
        """Show the cursor here, and bring it into view."""

    def is_in_view(self, tile: int) -> bool: ...

    def focal_point(self) -> tuple[float, float]:
        """The point of the screen that keys zoom about."""

    def fit(self) -> None: ...
