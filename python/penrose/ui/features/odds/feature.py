"""The switch for the odds, and what the status line says while they are on."""

from penrose.ui.features import Feature, Notice
from penrose.ui.features.hints.hints import Hints
from penrose.ui.session.session import Session
from penrose.ui.toolkit.widgets.basic import Option, command, keyed_button

from .overlay import Odds

ODDS_KEY = "o"


class OddsFeature(Feature):
    def __init__(self, odds: Odds, session: Session, hints: Hints) -> None:
        self._odds, self._session, self._hints = odds, session, hints

    def commands(self) -> list[Option]:
        name = f"{'Hide' if self._odds.is_on else 'Show'} the odds"
        return [command(name, "percent", ODDS_KEY, self._odds.switch)]

    def notice(self, usual: Notice) -> Notice:
        odds = self._odds
        if not odds.is_on:
            return usual
        hide = [keyed_button("Hide", ODDS_KEY, odds.switch)]
        if self._session.game.status == "ready":
            detail = "They show after your first click, and rule out a best time."
            return Notice("The odds are on", detail, buttons=hide)
        if self._hints.page:
            return usual
        if odds.trouble:
            return Notice("No odds to show", odds.trouble, "warning", "bad", hide)
        detail = odds.behind or "A check is safe for certain."
        headline = "Chance of a mine, in %"
        return Notice(headline, detail if odds.is_shown else "Working it out", buttons=hide)

    def close(self) -> None:
        self._odds.stop()
