"""The way into the lessons, their card, and their offer to a new player."""

from collections.abc import Callable

from penrose.ui.board.layer import BoardLayer
from penrose.ui.features import Feature, Notice
from penrose.ui.features.hints.clue_letters import ClueLetters
from penrose.ui.session.model import Model
from penrose.ui.store.settings_store import SettingsStore
from penrose.ui.toolkit.widgets.basic import Option, command, keyed_button
from penrose.ui.toolkit.widgets.layer import LayerStack

from .card import LessonCard
from .lessons import Lessons

LESSONS_KEY = "f2"


class LessonsFeature(Feature):
    def __init__(
        self,
        lessons: Lessons,
        model: Model,
        board: BoardLayer,
        stack: LayerStack,
        settings: SettingsStore,
        go_on: Callable[[], None],
    ) -> None:
        """`go_on` leads to what follows the last lesson."""
        self._lessons = lessons
        self.layers = (
            LessonCard(lessons, model, board, stack, settings, go_on),
            ClueLetters(lambda: lessons.page, model.clock, board, stack.host),
        )

    def unlisted(self) -> list[Option]:
        return [command("Lessons", "map", LESSONS_KEY, self._lessons.begin)]

    def notice(self, usual: Notice) -> Notice:
        if self._lessons.lesson:  # Its card says all that there is to say.
            return Notice()
        if not self._lessons.is_offered:
            return usual
        # The offer is not a dialog, so a click on the board declines it too.
        buttons = [
            keyed_button("Skip", "escape", self._lessons.decline),
            keyed_button("Learn", LESSONS_KEY, self._lessons.begin, primary=True),
        ]
        return Notice("New here? Six tiny lessons", "Or click any tile to start.", buttons=buttons)
