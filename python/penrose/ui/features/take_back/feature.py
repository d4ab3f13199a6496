"""The two ways to take an unfinished game back: the menu, and an offer in the status line."""

from dataclasses import replace

from penrose.ui.features import Feature, Notice
from penrose.ui.features.hints.hints import Hints
from penrose.ui.features.odds.overlay import Odds
from penrose.ui.session.session import Session
from penrose.ui.toolkit.widgets.basic import Option, command, keyed_button

from .take_back import TakeBack

NAME = "Return to last game"


class TakeBackFeature(Feature):
    menu_group = "game"

    def __init__(self, take_back: TakeBack, session: Session, hints: Hints, odds: Odds) -> None:
        self._take_back, self._session, self._hints, self._odds = take_back, session, hints, odds

    def commands(self) -> list[Option]:
        key = None if self._hints.page else "b"  # In a hint, B turns the page back.
        return [command(NAME, "back", key, self._take, self._take_back.is_possible)]

    def notice(self, usual: Notice) -> Notice:
        is_busy = self._session.is_over or self._odds.is_on or self._hints.page
        if is_busy or not self._take_back.is_offered:
            return usual
        is_ready = self._session.game.status == "ready"
        headline = "Click any tile to start" if is_ready else "Another board"
        if self._session.game.puzzle:
            headline = "Open only what you can prove"
        take = replace(keyed_button("Return", "b", self._take), name=NAME)
        return Notice(headline, "Your unfinished game is kept.", buttons=[take])

    def _take(self) -> None:
        self._odds.switch_off()
        self._take_back.take()
