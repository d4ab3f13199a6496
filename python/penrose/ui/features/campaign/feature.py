"""The way to the map, and what the status line says of one of the campaign's puzzles."""

from dataclasses import replace
from functools import partial

from penrose.ui.features import Feature, Notice
from penrose.ui.features.hints.hints import Hints
from penrose.ui.features.odds.overlay import Odds
from penrose.ui.session.session import Session, is_untouched
from penrose.ui.toolkit.widgets.basic import Button, keyed_button
from penrose.ui.toolkit.widgets.layer import LayerStack

from .campaign import CAMPAIGN_KEY, Campaign
from .chapters import Entry, chapters, place_of


class CampaignFeature(Feature):
    def __init__(
        self, campaign: Campaign, session: Session, stack: LayerStack, hints: Hints, odds: Odds
    ) -> None:
        self._campaign, self._session, self._stack = campaign, session, stack
        self._hints, self._odds = hints, odds

    def bar_buttons(self) -> list[Button]:
        return [Button("Campaign", "map", name="Campaign", key=CAMPAIGN_KEY, action=self._open_map)]

    def leave_lessons(self) -> None:
        self._go_on(chapters()[0].entries[-1])

    def notice(self, usual: Notice) -> Notice:
        name, game = self._session.attempt.campaign, self._session.game
        if not (place := name and place_of(name)):
            return usual
        chapter, entry = place
        if game.status == "won":
            go_on = keyed_button("Next", "enter", partial(self._go_on, entry), primary=True)
            return replace(usual, buttons=[*usual.buttons[:-1], go_on])
        if is_untouched(game) and not (self._odds.is_on or self._hints.page):
            return Notice(chapter.title, chapter.idea)
        return usual

    def _go_on(self, entry: Entry) -> None:
        if following := self._campaign.after(entry):
            self._campaign.open(following)
        else:
            self._open_map()

    def _open_map(self) -> None:
        from .map import CampaignMap

        CampaignMap(self._stack, self._campaign).open()
