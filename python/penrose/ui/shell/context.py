"""What a view may read and act on."""

from dataclasses import dataclass

from penrose.ui.board.layer import BoardLayer
from penrose.ui.features.daily.dailies import Dailies
from penrose.ui.features.hints.tutor import Tutor
from penrose.ui.features.lessons.course import Course
from penrose.ui.features.odds.overlay import Odds
from penrose.ui.features.records.scoreboard import Scoreboard
from penrose.ui.features.take_back.take_back import TakeBack
from penrose.ui.session.model import Model
from penrose.ui.store.settings_store import SettingsStore
from penrose.ui.toolkit.host import Host
from penrose.ui.toolkit.messages import Messages
from penrose.ui.toolkit.widgets.layer import LayerStack


@dataclass(frozen=True, kw_only=True)
class Context:
    host: Host
    model: Model
    messages: Messages
    settings: SettingsStore
    scoreboard: Scoreboard
    take_back: TakeBack
    dailies: Dailies
    board: BoardLayer
    tutor: Tutor
    odds: Odds
    course: Course
    #: Where dialogs open.
    stack: LayerStack
