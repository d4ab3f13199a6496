"""The whole game short of the window: the session, and the layers that show it."""

from dataclasses import replace

from .. import Game
from .board.layer import BoardLayer
from .host import Host
from .rect import Rect
from .session import Event, Session
from .settings import Preferences, Setup
from .theme import THEMES, Theme
from .views.bar import Bar
from .views.status import StatusLine
from .views.wording import window_title
from .widgets.canvas import Canvas
from .widgets.layer import LayerStack


class App:
    def __init__(self, host: Host, setup: Setup, game: Game) -> None:
        self.host = host
        self.preferences = Preferences()
        self.session = Session(setup, game, host.post)
        self.board = BoardLayer(self.session, host)
        self.status = StatusLine(self)
        self.bar = Bar(self)
        self.stack = LayerStack()
        self.stack.layers += [self.board, self.status, self.bar]
        self.session.listen(self._on_event)
        host.set_title(window_title(self.session))

    @property
    def theme(self) -> Theme:
        return THEMES[self.preferences.theme]

    def set_preferences(self, preferences: Preferences) -> None:
        self.preferences = preferences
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

    def on_key(self, key: str) -> None:
        if self.stack.on_key(key):
            self.host.redraw()

    def on_focus(self, focused: bool) -> None:
        if not focused:
            self.stack.cancel()

    def close(self) -> None:
        self.session.cancel_deal()

    def _on_event(self, event: Event) -> None:
        self.host.set_title(window_title(self.session))
        self.host.redraw()
