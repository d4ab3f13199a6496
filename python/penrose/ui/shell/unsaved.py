"""Asks before the window closes on something that could not be saved."""

from collections.abc import Callable

from penrose._arguments import in_series
from penrose.ui.store.profile import Profile
from penrose.ui.toolkit.graphics.fonts import BODY
from penrose.ui.toolkit.graphics.rect import Rect
from penrose.ui.toolkit.widgets.basic import CONTROL_HEIGHT, Button, Widget, row
from penrose.ui.toolkit.widgets.column import Column
from penrose.ui.toolkit.widgets.dialog import Dialog
from penrose.ui.toolkit.widgets.layer import LayerStack


class UnsavedDialog(Dialog):
    title = "Close without saving?"
    size = (500, 200)

    def __init__(self, stack: LayerStack, profile: Profile, leave: Callable[[], None]) -> None:
        super().__init__(stack)
        self._profile, self._leave = profile, leave
        self._things, self._cause = profile.unsaved()

    def content(self, area: Rect) -> list[Widget]:
        footer, rest = area.cut_bottom(CONTROL_HEIGHT)
        column = Column(rest, self.host.text_width)
        column.paragraph(f"If you close now, you lose {in_series(self._things)}.", BODY)
        column.take(8)
        column.paragraph(self._cause, BODY, "muted")
        buttons: list[Widget] = [
            Button("Close anyway", None, "filled", True, name="Close anyway", action=self._leave),
            Button("Play on", None, "filled", True, name="Play on", action=self.close),
            Button(
                "Try again",
                None,
                "primary",
                True,
                name="Try again",
                key="enter",
                action=self._retry,
            ),
        ]
        row(buttons, footer, self.host.text_width, "right")
        return [*column.widgets, *buttons]

    def _retry(self) -> None:
        self._profile.flush()
        things, cause = self._profile.unsaved()
        if things:
            self._things, self._cause = things, f"It failed again. {cause}"
        else:
            self._leave()
