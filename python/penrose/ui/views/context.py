"""What a view may read and act on."""

from dataclasses import dataclass

from ..board.layer import BoardLayer
from ..coach.course import Course
from ..coach.odds import Odds
from ..coach.tutor import Tutor
from ..host import Host
from ..model.messages import Messages
from ..model.model import Model
from ..storage.dailies import Dailies
from ..storage.scoreboard import Scoreboard
from ..storage.settings_store import SettingsStore
from ..storage.take_back import TakeBack
from ..widgets.layer import LayerStack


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
