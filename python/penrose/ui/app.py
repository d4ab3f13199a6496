"""The whole game short of the window: the session, and the layers that show it."""

from collections.abc import Callable
from dataclasses import replace

from .. import Game
from .board.layer import BoardLayer
from .coach.odds import Odds
from .coach.tutor import Tutor
from .graphics.rect import Rect
from .graphics.theme import THEMES, Theme
from .host import Host
from .model.attempt import Attempt
from .model.events import BuildFailed, Event
from .model.messages import Messages
from .model.session import Session
from .model.settings import Preferences, Setup, has_custom_tiling
from .model.statistics import Result, Statistics
from .storage.autosave import Keeper
from .storage.profile import Profile
from .views.bar import Bar
from .views.hint_card import HintCard
from .views.pause_screen import PauseScreen
from .views.status import StatusLine
from .views.wording import window_title
from .widgets.canvas import Canvas
from .widgets.dialog import Dialog
from .widgets.layer import Layer, LayerStack

# The click that brings the window back should not land on a tile that the player could not see.
REFOCUS_SECONDS = 0.15


class _WatchedStack(LayerStack):
    def __init__(self, on_dialog: Callable[[bool], None]) -> None:
        super().__init__()
        self._on_dialog = on_dialog

    def push(self, layer: Layer) -> None:
        super().push(layer)
        self._report()

    def remove(self, layer: Layer) -> None:
        super().remove(layer)
        self._report()

    def _report(self) -> None:
        self._on_dialog(any(isinstance(each, Dialog) and each.stops_clock for each in self.layers))


class App:
    def __init__(
        self,
        host: Host,
        setup: Setup,
        game: Game,
        profile: Profile | None = None,
        attempt: Attempt | None = None,
    ) -> None:
        self.host = host
        self._is_focused = True
        self._tick_is_due = False
        self._messages = Messages(host)
        self._profile = profile or Profile()
        warn = self._messages.warn
        for warning in self._profile.send_warnings_to(lambda text: host.post(lambda: warn(text))):
            warn(warning)
        self.session = Session(setup, game, host, attempt)
        self._keeper = Keeper(self._profile, self.session)
        self.session.listen(self._on_event)
        self.board = BoardLayer(self.session, host, lambda: self.preferences)
        self.tutor = Tutor(self.session, self.board, host)
        self.odds = Odds(self.session, self.board, host)
        self.hint_card = HintCard(self)
        self.status = StatusLine(self)
        self.bar = Bar(self)
        self.stack = _WatchedStack(lambda is_open: self.session.hold("dialog", is_open))
        self.stack.layers += [self.board, self.hint_card, PauseScreen(self), self.status, self.bar]
        host.set_title(window_title(self.session))
        self._schedule_tick()

    @property
    def result(self) -> Result | None:
        """How the game ended, for as long as it is over."""
        return self._keeper.result

    @property
    def statistics(self) -> Statistics:
        return self._profile.statistics.value

    @property
    def message(self) -> str | None:
        """A sentence for the status line to show, for as long as it is here."""
        return self._messages.current

    @property
    def preferences(self) -> Preferences:
        return self._keeper.settings.preferences

    @property
    def theme(self) -> Theme:
        return THEMES[self.preferences.theme]

    def set_preferences(self, preferences: Preferences) -> None:
        self._keeper.set_preferences(preferences)
        self.host.redraw()

    def switch_theme(self) -> None:
        other = "light" if self.preferences.theme == "dark" else "dark"
        self.set_preferences(replace(self.preferences, theme=other))

    def resize(self, width: float, height: float) -> None:
        self.stack.window = Rect(0, 0, width, height)
        self.stack.arrange()
        self.host.redraw()

    def draw(self, canvas: Canvas) -> None:
        self.stack.draw(canvas, self.theme)

    def notify(self, message: str, seconds: float = 5.0) -> None:
        self._messages.remark(message, seconds)

    def copy_code(self) -> None:
        code = self.session.code
        if has_custom_tiling(self.session.game):
            self.notify("There is no code: a custom tiling does not fit in one.")
        elif code is None:
            self.notify("The board gets its code at the first click.")
        else:
            self.host.set_clipboard(code)
            self.notify("Board code copied.")

    def paste_code(self) -> None:
        try:
            self.session.open_code(self.host.get_clipboard())
        except ValueError as error:
            self.notify(f"Cannot paste: {error}")

    def on_key(self, key: str) -> None:
        self.session.hold("unfocused", False)
        if self.stack.on_key(key):
            self.host.redraw()

    def on_focus(self, focused: bool) -> None:
        def come_back() -> None:
            if self._is_focused:
                self._profile.statistics.refresh()
                if self.session.paused:
                    self.board.cancel()
                self.session.hold("unfocused", False)

        self._is_focused = focused
        if not focused:
            self.stack.cancel()
            self.session.hold("unfocused", True)
        elif self.session.paused:
            self.host.call_later(REFOCUS_SECONDS, come_back)
        else:
            come_back()

    def on_visible(self, visible: bool) -> None:
        self.session.hold("minimized", not visible)

    def close(self) -> None:
        self.tutor.stop()
        self.odds.stop()
        self.session.close()
        self._keeper.close()

    def _on_event(self, event: Event) -> None:
        if isinstance(event, BuildFailed):
            self.notify(f"Cannot start that game: {event.error}")
        self._schedule_tick()
        self.host.set_title(window_title(self.session))
        self.host.redraw()

    def _schedule_tick(self) -> None:
        if self.session.is_timing and not self._tick_is_due:
            self._tick_is_due = True
            # Just past the whole second, so that a timer that fires early still shows the next.
            self.host.call_later(1.01 - self.session.elapsed % 1, self._tick)

    def _tick(self) -> None:
        self._tick_is_due = False
        if self.session.is_timing:
            self._schedule_tick()
            self._keeper.save_clock()
            self.host.redraw()
