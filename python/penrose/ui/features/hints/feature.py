"""The hint button, the card, and the verdict on a loss."""

from dataclasses import replace

from penrose.ui.board.layer import BoardLayer
from penrose.ui.features import Feature, Notice
from penrose.ui.session.model import Model
from penrose.ui.store.settings_store import SettingsStore
from penrose.ui.toolkit.host import Host
from penrose.ui.toolkit.widgets.basic import Button, keyed_button

from .card import HINT_KEY, HintCard
from .clue_letters import ClueLetters
from .hints import Hints


class HintsFeature(Feature):
    def __init__(
        self, hints: Hints, model: Model, board: BoardLayer, host: Host, settings: SettingsStore
    ) -> None:
        self._hints, self._session = hints, model.session
        self.layers = (
            HintCard(hints, model.clock, host, settings),
            ClueLetters(lambda: hints.page, model.clock, board, host),
        )

    def bar_buttons(self) -> list[Button]:
        name = "Review the loss" if self._session.game.status == "lost" else "Hint"
        hints = self._hints
        return [
            Button(
                "", "bulb", name=name, key=HINT_KEY, action=hints.advance, enabled=hints.can_help
            )
        ]

    def notice(self, usual: Notice) -> Notice:
        if self._session.game.status != "lost":
            return usual
        hints = self._hints
        why = [] if hints.page else [keyed_button("Why?", HINT_KEY, hints.advance)]
        return replace(
            usual,
            detail="\n".join(filter(None, [hints.verdict, usual.detail])),
            buttons=[*why, *usual.buttons],
            brief=usual.brief and (usual.brief[0], hints.verdict),
        )

    def close(self) -> None:
        self._hints.stop()
