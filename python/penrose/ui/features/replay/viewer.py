"""Shows a finished game move by move. It fills the window, and leaves the game in play alone."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from math import isnan

import numpy as np

from penrose._arguments import counted
from penrose._theme import Theme
from penrose._views import is_open
from penrose.ui.board.layer import BoardLayer
from penrose.ui.features.hints.explanations import chance
from penrose.ui.features.odds.overlay import Odds
from penrose.ui.features.totals.row import TotalsRow
from penrose.ui.scene.looks import Highlight, Role
from penrose.ui.session.model import Model
from penrose.ui.session.recording import Recording
from penrose.ui.session.session import Session
from penrose.ui.session.time_text import time_text
from penrose.ui.session.titles import board_title
from penrose.ui.store.settings_store import SettingsStore
from penrose.ui.toolkit.graphics.areas import BAR_HEIGHT, STATUS_HEIGHT
from penrose.ui.toolkit.graphics.fonts import BODY, CAPTION, STRONG, TextWidth
from penrose.ui.toolkit.graphics.rect import NOWHERE, Rect
from penrose.ui.toolkit.input.events import ARROWS, Phase, Pinch, Pointer, PointerButton, Scroll
from penrose.ui.toolkit.widgets.basic import (
    CONTROL_HEIGHT,
    Button,
    Control,
    Icon,
    Label,
    Tone,
    Widget,
    keyed_button,
    row,
)
from penrose.ui.toolkit.widgets.canvas import Canvas
from penrose.ui.toolkit.widgets.dialog import Dialog, close_dialogs
from penrose.ui.toolkit.widgets.layer import LayerStack
from penrose.ui.toolkit.widgets.widget_layer import WidgetLayer
from penrose.ui.toolkit.worker import Worker

from .grading import Grader
from .playback import SPEEDS, Playback
from .timeline import MARKS, THINK, Timeline

FOOTER_HEIGHT = 108
_CAMERA_KEYS = ("0", "plus", "minus")


@dataclass
class Band(Widget):
    def draw(self, canvas: Canvas, theme: Theme) -> None:
        canvas.box(self.rect.inset(0, -1), theme.line)
        canvas.box(self.rect, theme.surface)


class Viewer(Dialog):
    is_opaque = True

    def __init__(
        self, stack: LayerStack, in_play: Session, settings: SettingsStore, recording: Recording
    ) -> None:
        super().__init__(stack)
        self._in_play, self._recording, host = in_play, recording, stack.host
        session = Session(in_play.next_spec, recording.game_at(0), recording.attempt_at(0))
        # A model of its own, held as if paused: the board pans and zooms, but takes no move.
        self._model = Model(session, host, lambda: False)
        self._model.prover.cancel()
        self._model.clock.hold("dialog", True)
        self.board = BoardLayer(self._model, host, lambda: settings.preferences)
        self.odds = Odds(session, self.board, host)
        self._totals = TotalsRow(session, self.board, host)
        self.playback = Playback(recording, session, host)
        self.grader = Grader(recording, Worker(host.post), host.redraw)
        self.timeline = Timeline(self.playback, self.grader.grades, recording.longest_thinks())
        self._is_puzzle = session.game.puzzle is not None
        self._footer = NOWHERE
        self._lit_step: int | None = None
        #: What has the pointer from a press until its last release.
        self._receiver: Callable[[Pointer], None] | None = None
        self._held: set[tuple[int | None, PointerButton]] = set()

    @property
    def panel(self) -> Rect:
        return self.window.inset(-1e6)  # No press is outside it.

    def open(self) -> None:
        super().open()
        self.playback.play()

    def close(self) -> None:
        self.playback.pause()
        self.grader.stop()
        self.odds.stop()
        super().close()

    def take_over(self) -> None:
        # Nothing is left to play after the last move, so that one is the player's to make.
        step = max(min(self.playback.step, self._recording.last - 1), 0)
        close_dialogs(self.stack)
        session = self._in_play
        session.start(self._recording.game_at(step), self._recording.attempt_at(step))

    def jump(self, direction: int) -> None:
        """To the nearest marked move on that side."""
        doubtful = (step for step, grade in enumerate(self.grader.grades) if grade.verdict in MARKS)
        now = self.playback.step
        ahead = [
            step for step in (*doubtful, *self.timeline.thinks) if (step - now) * direction > 0
        ]
        end = self._recording.last if direction > 0 else 0
        self.playback.go_to(min(ahead, key=lambda step: abs(step - now), default=end))

    def verdict(self) -> tuple[str, str, Tone]:
        """Of the move that was just made: words, a symbol and a tone."""
        step = self.playback.step
        kind = self._recording.moves[step][0].replace("reveal", "click").capitalize()
        if step == 0:
            return "The start" if self._is_puzzle else "The first click", "check", "muted"
        if step >= len(self.grader.grades):
            return f"{kind}: grading…", "clock", "muted"
        verdict, risk, is_best, better = self.grader.grades[step]
        has_odds = not isnan(risk)
        if verdict in MARKS:
            name = "a needless gamble" if verdict == "gamble" else "a forced guess"
            if is_best or better is not None:
                name = "a best guess" if is_best else "not the best guess"
            odds = "a certain mine" if risk == 1 else f"{chance(risk)} risk"
            return f"{kind}: {name}" + f", {odds}" * has_odds, *MARKS[verdict]
        if verdict == "unproved":
            words = "unproved" + f", {chance(1 - risk)} likely" * has_odds
            words = "provably wrong" if risk == 1 else words
            return f"Flag: {words}", "flag", "muted"
        if verdict == "proved":
            return f"{kind}: proved", "check", "good"
        if verdict == "free":
            return "A flag lifted", "flag", "muted"
        return f"{kind}: too tangled to grade", "help", "muted"

    def summary(self) -> str:
        if self.grader.is_running:
            return "Grading the moves…"
        counts = Counter(grade.verdict for grade in self.grader.grades)
        parts = [
            f"{counts['proved']:,} proved",
            counted(counts["gamble"], "needless gamble"),
            f"{counts['guess']:,} forced guess{'' if counts['guess'] == 1 else 'es'}",
        ]
        if self._is_puzzle or self._recording.attempt.mistakes:
            slips = (part for part in parts[1:] if not part.startswith("0 "))
            parts = [parts[0], counted(self._recording.attempt.mistakes, "mistake"), *slips]
        return " · ".join(parts + [f"{counts['unknown']:,} ungraded"] * bool(counts["unknown"]))

    def _odds_words(self) -> str:
        if not self.odds.is_on:
            return ""
        return self.odds.trouble or (self.odds.behind if self.odds.is_shown else "")

    # Layout

    def build(self) -> list[Widget]:
        return self.content(self.window)

    def content(self, area: Rect) -> list[Widget]:
        header = area.cut_top(BAR_HEIGHT)[0]
        self._footer = area.cut_bottom(FOOTER_HEIGHT)[0]
        self.board.arrange(area.cut_bottom(FOOTER_HEIGHT - STATUS_HEIGHT + 8)[1])
        step = self.playback.step
        played = [self._recording.moves[step][1]] if step or not self._is_puzzle else []
        self.board.scene.states.highlight(Highlight.CURSOR, played)
        self._totals.arrange(area)
        self._light_better_guess()
        words, rest = self._footer.inset(12, 6).cut_top(26)
        self.timeline.rect, controls = rest.cut_top(34)
        return [
            Band(rect=self._footer),
            *self._caption(words),
            self.timeline,
            *self._controls(controls.cut_bottom(CONTROL_HEIGHT)[0]),
            Band(rect=header),
            *self._header(header.inset(12, (BAR_HEIGHT - CONTROL_HEIGHT) / 2)),
        ]

    def _light_better_guess(self) -> None:
        """Only in a pause, since dimming the board for one move would flicker."""
        step, grades = self.playback.step, self.grader.grades
        better = None if self.playback.is_playing or step >= len(grades) else grades[step].better
        lit_step = None if better is None else step
        if lit_step != self._lit_step:
            self._lit_step, notes = lit_step, self.board.scene.states.notes
            seen = np.flatnonzero(is_open(self._model.session.game.view))
            own = np.append(seen, self._recording.moves[step][1])
            notes.spotlight({Role.NONE: own, Role.GUESS: np.array([better])} if lit_step else {})

    def _header(self, line: Rect) -> list[Widget]:
        take = keyed_button("Take over", "t", self.take_over)
        close = Button("", "cross", "quiet", name="Close", key="escape", action=self.close)
        buttons = row([take, close], line, self.host.text_width, "right")
        upper, lower = line._replace(width=take.rect.x - line.x - 8).cut_top(18)
        tiling = self._recording.board.tiling
        title = f"Replay · {board_title(tiling.name, tiling.wrap)}"
        return [
            Label(title, STRONG, rect=upper),
            Label(self._odds_words() or self.summary(), CAPTION, "muted", rect=lower),
            *buttons,
        ]

    def _caption(self, line: Rect) -> list[Widget]:
        step, (words, symbol, tone) = self.playback.step, self.verdict()
        widgets: list[Widget] = [Icon(symbol, tone, 18), Label(words, STRONG)]
        if step in self.timeline.thinks:
            think = f"Long think, {self._recording.think(step):.1f} s"
            widgets += [Icon(*THINK, 16), Label(think, BODY, "muted")]
        row(widgets, line, self.host.text_width)
        place = Label(f"Move {step + 1:,} of {self._recording.last + 1:,}", CAPTION, "muted")
        row([place], line, self.host.text_width, "right")
        return widgets if place.rect.overlaps(widgets[-1].rect) else [*widgets, place]

    def _controls(self, line: Rect) -> list[Widget]:
        playback, text_width = self.playback, self.host.text_width

        def button(
            name: str, symbol: str, key: str, do: Callable[[], None], on: bool = True
        ) -> Button:
            return Button("", symbol, "quiet", name=name, key=key, action=do, enabled=on)

        def step(by: int) -> None:
            playback.go_to(playback.step + by)

        symbol, toggle = (
            ("pause", playback.pause) if playback.is_playing else ("play", playback.play)
        )
        transport: list[Widget] = [
            button("Previous mark", "skip-back", "bracketleft", partial(self.jump, -1)),
            button("Step back", "back", "left", partial(step, -1)),
            Button("", symbol, "primary", name="Play or pause", key="space", action=toggle),
            button("Step forward", "forward", "right", partial(step, 1)),
            button("Next mark", "skip", "bracketright", partial(self.jump, 1)),
        ]
        speed, change = playback.speed, playback.change_speed
        odds = keyed_button("Odds", "o", self.odds.switch, primary=self.odds.is_on)
        options: list[Widget] = [
            button("Slower", "minus", "down", partial(change, -1), speed > SPEEDS[0]),
            _SpeedLabel(f"{speed:g}×", STRONG, align="center"),
            button("Faster", "plus", "up", partial(change, 1), speed < SPEEDS[-1]),
            odds,
        ]
        times = (time_text(t, tenths=True) for t in (playback.seconds, self._recording.times[-1]))
        row(transport, line, text_width, "center", gap=4)
        clock = Label(
            " / ".join(times), BODY, "muted", rect=line._replace(width=transport[0].rect.x - line.x)
        )
        return [clock, *transport, *row(options, line, text_width, "right", gap=2)]

    def draw_scrim(self, canvas: Canvas, theme: Theme) -> None:
        self.board.draw(canvas, theme)
        self._totals.draw(canvas, theme)

    # Input

    def first_focus(self) -> Control:
        return self.control("Play or pause") or self.controls[0]

    def on_key(self, key: str) -> bool:
        if key in ("home", "end"):
            self.playback.go_to(0 if key == "home" else self._recording.last)
        elif key in ARROWS:
            WidgetLayer.on_key(
                self, key
            )  # They play the replay. Only Tab moves among the controls.
        elif key in _CAMERA_KEYS or key.removeprefix("shift+") in ARROWS:
            self.board.on_key(key)
        else:
            super().on_key(key)
        return True

    def on_scroll(self, event: Scroll) -> None:
        self.board.on_scroll(event)

    def on_pinch(self, event: Pinch) -> None:
        self.board.on_pinch(event)

    def on_pointer(self, event: Pointer) -> None:
        if event.phase in (Phase.CANCEL, Phase.LEAVE):
            self._held.clear()
            self.board.on_pointer(event)
            super().on_pointer(event)
            return
        if not self._held or self._receiver is None:
            self._receiver = self._receiver_at(event)
        if event.phase is Phase.DOWN:
            self._held.add((event.finger, event.button))
        self._receiver(event)
        if event.phase is Phase.UP:
            self._held.discard((event.finger, event.button))

    def _receiver_at(self, event: Pointer) -> Callable[[Pointer], None]:
        on_board = BAR_HEIGHT <= event.y < self._footer.y
        on_timeline = self.timeline.contains(event.x, event.y)
        if not on_board:
            self.board.hover(None)
        if on_board or on_timeline:
            super().on_pointer(Pointer(Phase.LEAVE))
            return self.board.on_pointer if on_board else self._scrub
        return super().on_pointer

    def _scrub(self, event: Pointer) -> None:
        if self._held:
            self.playback.scrub(self.timeline.seconds_at(event.x))


class _SpeedLabel(Label):
    """Keeps its width, so that the buttons beside it stay under the pointer."""

    def width(self, text_width: TextWidth) -> float:
        return text_width("0.25×", self.font) + 2
