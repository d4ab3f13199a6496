"""One folder for each thing that a player can do besides making moves.

A folder's `feature.py` says what it adds to the window. Its constructor takes only the services
that it uses, and `shell/app.py` lists it.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from penrose.ui.toolkit.widgets.basic import Button, Option, Tone
from penrose.ui.toolkit.widgets.layer import Layer

#: From the top of the menu down.
MenuGroup = Literal["game", "boards", "other"]
#: In a narrower window, a notice's buttons need short words, or its banner covers the board.
ROOM_FOR_WORDS = 900


@dataclass
class Notice:
    """What the status line says, and the buttons beside it."""

    headline: str = ""
    detail: str = ""
    symbol: str | None = None
    tone: Tone = "muted"
    buttons: list[Button] = field(default_factory=list)
    #: A shorter headline and detail, for when the banner would cover the board.
    brief: tuple[str, str] | None = None
    #: The name of a button to leave out if even the brief banner would.
    spare_button: str | None = None


class Feature:
    """A feature overrides what it needs. Each method is asked again for every frame and key."""

    menu_group: MenuGroup = "other"
    #: They lie over the board, and under the status line and the bar.
    layers: Sequence[Layer] = ()

    def commands(self) -> list[Option]:
        """Its lines in the menu. Their keys also work while the menu is closed."""
        return []

    def unlisted(self) -> list[Option]:
        """Commands with no line in the menu. A mouse or a finger has another way to each."""
        return []

    def bar_buttons(self) -> list[Button]:
        return []

    def notice(self, usual: Notice) -> Notice:
        """Keeps, changes or replaces what the features before it would have the status line say."""
        return usual

    def close(self) -> None:
        """The window is closing."""
