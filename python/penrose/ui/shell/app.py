"""The whole game short of the window: the model, and the layers that show it."""

from collections.abc import Callable
from pathlib import Path

from penrose import Game
from penrose._spec import GameSpec
from penrose._theme import THEMES, Theme
from penrose.ui.board.layer import BoardLayer
from penrose.ui.features import Feature
from penrose.ui.features.campaign.campaign import Campaign
from penrose.ui.features.campaign.feature import CampaignFeature
from penrose.ui.features.daily.dailies import Dailies
from penrose.ui.features.daily.feature import DailyFeature
from penrose.ui.features.help.feature import HelpFeature
from penrose.ui.features.hints.feature import HintsFeature
from penrose.ui.features.hints.hints import Hints
from penrose.ui.features.lessons.feature import LessonsFeature
from penrose.ui.features.lessons.lessons import Lessons
from penrose.ui.features.odds.feature import OddsFeature
from penrose.ui.features.odds.overlay import Odds
from penrose.ui.features.pause.feature import PauseFeature
from penrose.ui.features.picker.dialog import Picker
from penrose.ui.features.preferences.feature import PreferencesFeature
from penrose.ui.features.proof_rule.feature import ProofRuleFeature
from penrose.ui.features.records.feature import RecordsFeature
from penrose.ui.features.records.scoreboard import Scoreboard
from penrose.ui.features.replay.feature import ReplayFeature
from penrose.ui.features.sharing.feature import SharingFeature
from penrose.ui.features.take_back.feature import TakeBackFeature
from penrose.ui.features.take_back.take_back import TakeBack
from penrose.ui.features.totals.feature import TotalsFeature
from penrose.ui.session.attempt import Attempt
from penrose.ui.session.events import BuildFailed, Event, LeftOut, Started
from penrose.ui.session.model import Model
from penrose.ui.session.session import Session
from penrose.ui.store.autosave import Autosave
from penrose.ui.store.profile import Profile
from penrose.ui.store.settings_store import SettingsStore
from penrose.ui.toolkit.graphics.rect import Rect
from penrose.ui.toolkit.host import Host
from penrose.ui.toolkit.messages import WARNING_SECONDS, Messages
from penrose.ui.toolkit.widgets.canvas import Canvas
from penrose.ui.toolkit.widgets.dialog import close_dialogs
from penrose.ui.toolkit.widgets.layer import LayerStack

from .bar import Bar, shortcuts
from .commands import FULL_SCREEN_KEY, GameCommands, ViewCommands
from .notices import refusal
from .status import StatusLine
from .title import window_title
from .unsaved import UnsavedDialog

# The click that brings the window back should not land on a tile that the player could not see.
REFOCUS_SECONDS = 0.15


class App:
    def __init__(
        self,
        host: Host,
        next_spec: GameSpec,
        game: Game,
        profile: Profile | None = None,
        attempt: Attempt | None = None,
    ) -> None:
        self.host = host
        self._is_focused = True
        self._tick_is_due = False
        self.messages = Messages(host)
        self._profile = profile or Profile()
        warn = self.messages.warn
        for warning in self._profile.send_warnings_to(lambda text: host.post(lambda: warn(text))):
            warn(warning)
        session = Session(next_spec, game, attempt)
        self.model = model = Model(session, host, lambda: self.settings.preferences.proof_rule)
        self.settings: SettingsStore = SettingsStore(self._profile, model.session, host.redraw)
        self.dailies = Dailies(self._profile, model)
        # It listens before the autosave, so that no game is saved as over without its ending.
        self.scoreboard = Scoreboard(self._profile.history, model, host, self.dailies.today)
        self.take_back = TakeBack(self._profile, model, host)
        self._autosave = Autosave(self._profile, model.session, model.clock)
        model.session.listen(self._on_event)
        self.board = board = BoardLayer(model, host, lambda: self.settings.preferences)
        self.hints = Hints(model, board, host)
        self.odds = Odds(model.session, board, host)
        self.lessons = Lessons(self._profile, model, board, self.hints, self.odds)
        self.campaign = Campaign(self._profile, model, board, self.lessons, self.odds)
        self.stack = LayerStack(host, self._on_stack_change)
        self.features = features = self._features()
        self.status = StatusLine(model, board, host, self.settings, self.messages, features)
        self.bar = Bar(model, self.stack, self.settings, self.messages, features, self._open_picker)
        layers = [layer for feature in features for layer in feature.layers]
        self.stack.layers += [board, *layers, self.status, self.bar]
        host.set_title(window_title(model))
        self._schedule_tick()

    def _features(self) -> list[Feature]:
        """In the order of their menu lines, bar buttons, layers and notices."""
        host, model, session, board = self.host, self.model, self.model.session, self.board
        stack, settings, messages = self.stack, self.settings, self.messages
        hints, odds = self.hints, self.odds
        replay = ReplayFeature(model, stack, settings)
        daily = DailyFeature(self.dailies, model, board, stack, messages, hints, odds)
        campaign = CampaignFeature(self.campaign, session, stack, hints, odds)
        return [
            GameCommands(model),
            OddsFeature(odds, session, hints),
            RecordsFeature(self.scoreboard, model, stack, messages, replay.watch),
            HintsFeature(hints, model, board, host, settings),
            TotalsFeature(session, board, host),
            replay,
            TakeBackFeature(self.take_back, session, hints, odds),
            campaign,
            daily,
            ProofRuleFeature(model, hints),
            SharingFeature(model, host, messages, daily),
            LessonsFeature(self.lessons, model, board, stack, settings, campaign.leave_lessons),
            PreferencesFeature(stack, settings),
            ViewCommands(board, host, settings),
            HelpFeature(stack, lambda: shortcuts(self.features), self.lessons),
            PauseFeature(model.clock, board, host),
        ]

    def _open_picker(self) -> None:
        Picker(self.stack, self.model).open()

    @property
    def theme(self) -> Theme:
        return THEMES[self.settings.preferences.theme]

    def resize(self, width: float, height: float) -> None:
        self.stack.window = Rect(0, 0, width, height)
        self.stack.arrange()
        self.host.redraw()

    def draw(self, canvas: Canvas) -> None:
        self.stack.draw(canvas, self.theme)
        self.model.clock.note_drawn()
        self._schedule_tick()

    def on_key(self, key: str) -> None:
        self.model.clock.hold("unfocused", False)
        if key == FULL_SCREEN_KEY:  # Whatever is open.
            self.host.switch_full_screen()
        elif self.stack.on_key(key):
            self.host.redraw()

    def on_drop(self, paths: list[str]) -> None:
        # A dialog would hide both the new board and what there is to say of it.
        close_dialogs(self.stack)
        self.messages.drop_remarks()
        if len(paths) == 1:
            self.model.builder.open_file(Path(paths[0]))
        elif paths:
            self.messages.remark(f"Drop one file at a time, not {len(paths):,}.")
        else:
            self.messages.remark("Only a file on this computer can be dropped here.")

    def on_focus(self, focused: bool) -> None:
        def come_back() -> None:
            if self._is_focused:
                self._profile.database.catch_up()
                if self.model.clock.paused:
                    self.board.cancel()
                self.model.clock.hold("unfocused", False)

        self._is_focused = focused
        if not focused:
            self.stack.cancel()
            self.model.clock.hold("unfocused", True)
        elif self.model.clock.paused:
            self.host.call_later(REFOCUS_SECONDS, come_back)
        else:
            come_back()

    def on_visible(self, visible: bool) -> None:
        self.model.clock.hold("minimized", not visible)

    def may_close(self, leave: Callable[[], None]) -> bool:
        """If something cannot be saved, the player is asked, and a yes calls `leave`."""
        close_dialogs(self.stack)
        self._autosave.save_clock(0)
        self._profile.flush()
        if things := self._profile.unsaved()[0]:
            UnsavedDialog(self.stack, self._profile, leave).open()
        return not things

    def close(self) -> None:
        for feature in self.features:
            feature.close()
        self.model.close()
        self._autosave.save_clock(0)
        self._profile.close()

    def _on_event(self, event: Event) -> None:
        if isinstance(event, BuildFailed):
            self.messages.remark(refusal(event), WARNING_SECONDS)
        elif isinstance(event, LeftOut):
            self.messages.remark_in_turn([text[:1].upper() + text[1:] for text in event.warnings])
        elif isinstance(event, Started):
            self.messages.drop_remarks()
        self._schedule_tick()
        self.host.set_title(window_title(self.model))
        self.host.redraw()

    def _on_stack_change(self) -> None:
        self.model.clock.hold("dialog", any(layer.stops_clock for layer in self.stack.layers))

    def _schedule_tick(self) -> None:
        if self.model.clock.is_running and not self._tick_is_due:
            self._tick_is_due = True
            # Just past the whole second, so that a timer that fires early still shows the next.
            self.host.call_later(1.01 - self.model.clock.elapsed % 1, self._tick)

    def _tick(self) -> None:
        self._tick_is_due = False
        if self.model.clock.is_running:
            self._schedule_tick()
            self._autosave.save_clock()
            self.host.redraw()
