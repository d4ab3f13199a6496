"""The line under the board: how the game stands, and what can be done about it."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ... import Timeout
from ..layout import status_area
from ..rect import Rect
from ..session import DealChanged, Event, FailedDeal
from ..widgets.basic import GAP, Button, Icon, Label, Panel, Tone, Widget, row, row_width
from ..widgets.canvas import BODY, STRONG
from ..widgets.sheet import Sheet
from .wording import count

if TYPE_CHECKING:
    from ..app import App

# Most deals take a few milliseconds, and a message about those would only flicker.
SLOW_DEAL_SECONDS = 0.25


@dataclass
class Notice:
    headline: str
    detail: str = ""
    symbol: str | None = None
    tone: Tone = "muted"
    buttons: list[Button] = field(default_factory=list)


class StatusLine(Sheet):
    def __init__(self, app: "App") -> None:
        super().__init__(app.host)
        self._app = app
        self._session = app.session
        self._deal_is_slow_at = 0.0
        app.session.listen(self._on_event)

    def _on_event(self, event: Event) -> None:
        if isinstance(event, DealChanged) and self._session.is_dealing:
            self._deal_is_slow_at = self.host.now() + SLOW_DEAL_SECONDS
            self.host.call_later(SLOW_DEAL_SECONDS, self.host.redraw)

    def notice(self) -> Notice:
        session = self._session
        game = session.game
        if session.is_dealing and self.host.now() >= self._deal_is_slow_at:
            cancel = Button(
                "Cancel", name="Stop searching", key="escape", action=session.cancel_deal
            )
            return Notice("Searching for a guess-free board…", buttons=[cancel])
        if session.failed_deal:
            return self._failure(session.failed_deal)
        if game.status == "ready":
            promise = "Logic will clear the rest." if session.no_guess else "The first is safe."
            return Notice("Click any tile.", promise)
        if session.is_over:
            again = Button(
                "Play again",
                style="primary",
                name="Play again",
                key="enter",
                action=session.new_game,
            )
            if game.status == "lost":
                return Notice("That was a mine.", "", "burst", "bad", [again])
            return Notice(
                "Cleared!", f"{count(game.mines, 'mine')} found", "check", "good", [again]
            )
        if session.no_guess:
            return Notice("", "Proven guess-free", "check", "good")
        return Notice("", "Plain board: it may need a guess")

    def _failure(self, failure: FailedDeal) -> Notice:
        session = self._session
        if not isinstance(failure.error, Timeout):
            return Notice(
                "No board is possible from that tile.", "", "cross", "bad", [self._plain(failure)]
            )
        retry = Button(
            "Try again", name="Try again", key="enter", action=lambda: session.reveal(failure.tile)
        )
        return Notice(
            "No guess-free board found.", "", "cross", "bad", [retry, self._plain(failure)]
        )

    def _plain(self, failure: FailedDeal) -> Button:
        def deal() -> None:
            self._session.set_no_guess(False)
            self._session.reveal(failure.tile)

        return Button(
            "Plain board", name="Deal a board that may need a guess", key="p", action=deal
        )

    def build(self) -> list[Widget]:
        strip = status_area(self.window)
        line = strip.centered(strip.width - 32, 28)
        tools = row(self._tools(), line, self.host.text_width, "right", gap=0)
        capsule = self._capsule(self.notice(), line, right_limit=tools[0].rect.x - 2 * GAP)
        return [*capsule, *self._backed(tools, 0, 0)]

    def _tools(self) -> list[Widget]:
        app = self._app
        tools: list[Widget] = []
        if not app.board.scene.camera.is_fitted:
            tools.append(
                Button("", "fit", "quiet", name="Fit the board", key="0", action=app.board.fit)
            )
        tools.append(
            Button("", "contrast", "quiet", name="Light or dark", key="l", action=app.switch_theme)
        )
        return tools

    def _capsule(self, notice: Notice, line: Rect, right_limit: float) -> list[Widget]:
        measure = self.host.text_width
        parts: list[Widget] = [Icon(notice.symbol, notice.tone, 18)] if notice.symbol else []
        if notice.headline:
            parts.append(Label(notice.headline, STRONG))
        if notice.detail:
            parts.append(Label(notice.detail, BODY, "muted"))
        if notice.buttons:
            parts += [Label(""), *notice.buttons]
        span = line.aligned(row_width(parts, measure), "center")
        row(parts, span._replace(x=min(span.x, right_limit - span.width)), measure)
        return self._backed(parts, 14, 4 if notice.buttons else 14)

    def _backed(self, widgets: list[Widget], left: float, right: float) -> list[Widget]:
        first, last = widgets[0].rect, widgets[-1].rect
        span = first._replace(x=first.x - left, width=last.right - first.x + left + right)
        return [Panel(12, rect=span.inset(0, -4)), *widgets]
