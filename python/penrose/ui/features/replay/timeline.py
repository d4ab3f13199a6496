"""The viewer's slider: the game's time, with its doubtful moves and long thinks."""

from dataclasses import dataclass

from penrose._theme import Theme
from penrose.ui.toolkit.graphics.rect import Rect
from penrose.ui.toolkit.widgets.basic import Tone, Widget, tone_color
from penrose.ui.toolkit.widgets.canvas import Canvas

from .grading import Grade
from .playback import Playback

#: The verdicts that are marked. Each has a shape as well as a color.
MARKS: dict[str, tuple[str, Tone]] = {"gamble": ("warning", "bad"), "guess": ("help", "accent")}
THINK: tuple[str, Tone] = ("clock", "muted")
MARK_SIZE = 14
END_ROOM = 8


@dataclass
class Timeline(Widget):
    playback: Playback
    grades: list[Grade]
    thinks: list[int]

    def seconds_at(self, x: float) -> float:
        track = self._track
        return (x - track.x) / max(track.width, 1) * self.playback.recording.times[-1]

    @property
    def _track(self) -> Rect:
        lower = self.rect.inset(END_ROOM, 0).cut_top(MARK_SIZE + 2)[1]
        return lower.centered(lower.width, 4)

    def _x(self, seconds: float) -> float:
        length = self.playback.recording.times[-1]
        return self._track.x + self._track.width * (seconds / length if length else 0)

    def draw(self, canvas: Canvas, theme: Theme) -> None:
        track, times = self._track, self.playback.recording.times
        knob = self._x(self.playback.seconds)
        canvas.box(track, theme.line, 2)
        canvas.box(track._replace(width=knob - track.x), theme.accent, 2)
        marks = [
            (self._x(times[step]), *MARKS[grade.verdict])
            for step, grade in enumerate(self.grades)
            if grade.verdict in MARKS
        ]
        for pixel in {round(x) for x, _, _ in marks}:
            canvas.box(Rect(pixel - 1, track.y - 3, 2, track.height + 6), theme.text)
        for step in self.thinks:
            left, right = self._x(times[step - 1]), self._x(times[step])
            canvas.box(Rect(left, track.y - 3, right - left, 10), theme.muted.faded(0.35), 3)
            marks.append(((left + right) / 2, *THINK))
        # Where marks would pile up, the gravest shows.
        taken: list[float] = []
        for x, symbol, tone in sorted(
            marks, key=lambda mark: (mark[2] != "bad", mark[1:] == THINK)
        ):
            if all(abs(x - other) >= MARK_SIZE for other in taken):
                taken.append(x)
                square = Rect(x - MARK_SIZE / 2, self.rect.y, MARK_SIZE, MARK_SIZE)
                canvas.symbol(symbol, square, tone_color(theme, tone))
        canvas.box(Rect(knob - 7, track.center[1] - 7, 14, 14), theme.accent, 7)
