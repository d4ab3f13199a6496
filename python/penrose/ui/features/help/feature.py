"""The help button."""

from collections.abc import Callable

from penrose.ui.features import Feature
from penrose.ui.features.lessons.lessons import Lessons
from penrose.ui.toolkit.widgets.basic import Option, command
from penrose.ui.toolkit.widgets.layer import LayerStack

from .dialog import Help

HELP_KEY = "f1"


class HelpFeature(Feature):
    def __init__(
        self, stack: LayerStack, shortcuts: Callable[[], dict[str, str]], lessons: Lessons
    ) -> None:
        """`shortcuts` gives the key of each command, by its name."""
        self._stack, self._shortcuts, self._lessons = stack, shortcuts, lessons

    def commands(self) -> list[Option]:
        return [command("Help", "help", HELP_KEY, self._open)]

    def _open(self) -> None:
        Help(self._stack, self._shortcuts(), self._lessons).open()
