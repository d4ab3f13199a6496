"""The rule at a puzzle's start, and the notice of a move that was refused."""

from functools import partial

from penrose._arguments import counted
from penrose.ui.features import Feature, Notice
from penrose.ui.features.hints.hints import Hints
from penrose.ui.session.model import Model
from penrose.ui.session.session import is_untouched
from penrose.ui.toolkit.widgets.basic import keyed_button


class ProofRuleFeature(Feature):
    def __init__(self, model: Model, hints: Hints) -> None:
        self._referee, self._session, self._hints = model.referee, model.session, hints

    def notice(self, usual: Notice) -> Notice:
        refused, game = self._referee.refused, self._session.game
        if self._hints.page:
            return usual
        if refused is None:
            if usual.headline or not (game.puzzle and is_untouched(game)):
                return usual
            return Notice("Open only what you can prove", "A ? is safe, but shows no number.")
        if refused.error:
            return Notice("Too tangled to judge", "Nothing opened, and it is no mistake.", "help")
        why = keyed_button("Why?", "w", partial(self._hints.ask_why, refused.tiles))
        detail = f"Nothing opened. {counted(self._session.attempt.mistakes, 'mistake')} so far."
        return Notice("Not proved safe", detail, "warning", "bad", [why])
