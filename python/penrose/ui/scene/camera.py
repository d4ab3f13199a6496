"""Maps the board (y up, tiles of area about 1) to the screen (logical pixels, y down)."""

from penrose._core import Measures
from penrose.ui.toolkit.graphics.rect import Rect

MAX_ZOOM = 320.0
LEGIBLE_ZOOM = 14.0
READABLE_ZOOM = 26.0
STUDY_ZOOM = 44.0
FOLLOW_MARGIN = 3.0  # In tiles.


class Camera:
    def __init__(self, measures: Measures, area: Rect, margin: float = 0) -> None:
        self._left, self._bottom = map(float, measures.low - margin)
        self._right, self._top = map(float, measures.high + margin)
        self._max_zoom = MAX_ZOOM * float(measures.closeness.max())
        self.area = area
        self.fit()

    @property
    def fitted_zoom(self) -> float:
        return self.zoom_to_fit(self.area)

    def zoom_to_fit(self, area: Rect) -> float:
        across = max(area.width, 1) / (self._right - self._left)
        return min(across, max(area.height, 1) / (self._top - self._bottom))

    def fit(self) -> None:
        self.zoom = self.fitted_zoom
        self.look_at((self._left + self._right) / 2, (self._bottom + self._top) / 2)
        self.is_fitted = True

    def resize(self, area: Rect) -> None:
        self.area = area
        if self.is_fitted or self.zoom < self.fitted_zoom:
            self.fit()

    def look_at(self, x: float, y: float) -> None:
        """Center on a point of the board. The board cannot be pushed out of sight."""
        self.x = min(max(x, self._left), self._right)
        self.y = min(max(y, self._bottom), self._top)
        self.is_fitted = False

    def pan(self, dx: float, dy: float) -> None:
        self.look_at(self.x - dx / self.zoom, self.y + dy / self.zoom)

    def zoom_about(self, factor: float, x: float, y: float) -> None:
        """Zoom with this point of the screen held still, no further out than the whole board."""
        zoom = min(self.zoom * factor, self._max_zoom)
        if zoom <= self.fitted_zoom * (1 + 1e-9):
            self.fit()
            return
        held = self.to_board(x, y)
        self.zoom = zoom
        moved_x, moved_y = self.to_screen(*held)
        self.pan(x - moved_x, y - moved_y)

    def follow(self, x: float, y: float, closeness: float = 1) -> None:
        """Move no more than it takes to show a point, legibly and with room around it."""
        if self.zoom < LEGIBLE_ZOOM * closeness:
            self.zoom = 2 * LEGIBLE_ZOOM * closeness
            self.look_at(x, y)
        elif not self.is_fitted:
            across, up = (
                max(length / 2 / self.zoom - FOLLOW_MARGIN / closeness, 0)
                for length in (self.area.width, self.area.height)
            )
            self.look_at(min(max(self.x, x - across), x + across), min(max(self.y, y - up), y + up))

    def frame(
        self, left: float, bottom: float, right: float, top: float, closeness: float = 1
    ) -> bool:
        """Show a part of the board, moving only if need be. False if it would not be legible."""
        snug = min(self.area.width / (right - left), self.area.height / (top - bottom))
        if snug < LEGIBLE_ZOOM * closeness:
            return False
        readable, study = READABLE_ZOOM * closeness, STUDY_ZOOM * closeness
        if not self.shows(left, bottom, right, top, closeness):
            self.zoom = min(self.zoom if self.zoom >= readable else study, 0.9 * snug)
            self.look_at((left + right) / 2, (bottom + top) / 2)
            if self.zoom <= self.fitted_zoom:
                self.fit()
        return True

    def shows(self, left: float, bottom: float, right: float, top: float, closeness: float) -> bool:
        """Whether a part of the board is in view, and no harder to read than it need be."""
        snug = min(self.area.width / (right - left), self.area.height / (top - bottom))
        corners = self.to_screen(left, top), self.to_screen(right, bottom)
        in_view = all(self.area.inset(-1).contains(*corner) for corner in corners)
        return in_view and self.zoom >= min(READABLE_ZOOM * closeness, 0.8 * snug)

    def to_screen(self, x: float, y: float) -> tuple[float, float]:
        middle_x, middle_y = self.area.center
        return middle_x + (x - self.x) * self.zoom, middle_y - (y - self.y) * self.zoom

    def to_board(self, x: float, y: float) -> tuple[float, float]:
        middle_x, middle_y = self.area.center
        return self.x + (x - middle_x) / self.zoom, self.y - (y - middle_y) / self.zoom
