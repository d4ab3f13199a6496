"""The bar along the top: the kind of game, then its progress, then the controls."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from penrose._theme import Theme
from penrose.ui.features import Feature
from penrose.ui.features.campaign.campaign import CAMPAIGN_KEY
from penrose.ui.features.hints.card import HINT_KEY
from penrose.ui.session.model import Model
from penrose.ui.session.time_text import time_text
from penrose.ui.session.titles import board_title, game_summary
from penrose.ui.store.settings_store import SettingsStore
from penrose.ui.toolkit.graphics.areas import bar_area
from penrose.ui.toolkit.graphics.fonts import CAPTION, STRONG, Font, TextWidth, shortened
from penrose.ui.toolkit.graphics.rect import Rect
from penrose.ui.toolkit.messages import Messages
from penrose.ui.toolkit.widgets.basic import (
    CONTROL_HEIGHT,
    GAP,
    Button,
    Control,
    Switch,
    Widget,
    row,
    row_width,
)
from penrose.ui.toolkit.widgets.canvas import Canvas
from penrose.ui.toolkit.widgets.layer import LayerStack
from penrose.ui.toolkit.widgets.widget_layer import WidgetLayer

from .menu import MENU_KEY, Menu, all_commands, command_for

# Below the first width each button stacks its symbol and word, and below the second the readouts.
ROOMY_WIDTH = 1000
NARROW_WIDTH = 780
TITLE = Font(14, bold=True)
FIGURE = Font(19, bold=True)
#: As the help lists them.
BAR_KEYS = {
    "New game": "n",
    "Choose a board": "t",
    "Campaign": CAMPAIGN_KEY,
    "Daily board": "ctrl+d",
    "No guessing": "g",
    "Flag mode": "m",
    "Hint, or review a loss": HINT_KEY,
    "Menu": MENU_KEY,
}


def shortcuts(features: Sequence[Feature]) -> dict[str, str]:
    """The key of everything in the bar and the menu, by its name."""
    return BAR_KEYS | {each.name: each.key or "" for each in all_commands(features)}


class BarBackground(Widget):
    def draw(self, canvas: Canvas, theme: Theme) -> None:
        canvas.box(self.rect, theme.surface)
        canvas.box(self.rect.cut_bottom(1)[0], theme.line)


@dataclass
class GameChooser(Control):
    title: str
    detail: str

    def width(self, text_width: TextWidth) -> float:
        return max(text_width(self.title, TITLE) + 20, text_width(self.detail, CAPTION)) + 2 * GAP

    def draw(self, canvas: Canvas, theme: Theme) -> None:
        self.draw_touch(canvas, theme.text)
        upper, lower = self.rect.inset(GAP, 4).cut_top(20)
        title = shortened(self.title, TITLE, upper.width - 20, canvas.text_width)
        words, rest = upper.cut_left(canvas.text_width(title, TITLE) + 5)
        canvas.text(title, words, TITLE, theme.text)
        canvas.symbol("chevron", rest.cut_left(15)[0], theme.muted)
        canvas.text(self.detail, lower, CAPTION, theme.muted)


@dataclass
class Readout(Widget):
    """A symbol and a figure. Its width depends only on their number of characters."""

    symbol: str
    text: str
    least_characters: int
    font: Font

    def width(self, text_width: TextWidth) -> float:
        characters = max(self.least_characters, len(self.text))
        return self.font.size + 8 + text_width("0" * characters, self.font)

    def draw(self, canvas: Canvas, theme: Theme) -> None:
        icon, figure = self.rect.cut_left(self.font.size + 3)
        canvas.symbol(self.symbol, icon, theme.accent)
        canvas.text(self.text, figure.cut_left(5)[1], self.font, theme.text)


class Bar(WidgetLayer):
    def __init__(
        self,
        model: Model,
        stack: LayerStack,
        settings: SettingsStore,
        messages: Messages,
        features: Sequence[Feature],
        open_picker: Callable[[], None],
    ) -> None:
        super().__init__(stack.host)
        self._model, self._stack, self._settings, self._messages = model, stack, settings, messages
        self._features, self._open_picker = features, open_picker

    def build(self) -> list[Widget]:
        bar, text_width = bar_area(self.window), self.host.text_width
        roomy, narrow = bar.width >= ROOMY_WIDTH, bar.width < NARROW_WIDTH
        line = bar.centered(bar.width - (12 if narrow else 20), CONTROL_HEIGHT + 4)
        readouts, chooser = self._readouts(STRONG if narrow else FIGURE), self._chooser(narrow)
        width = row_width(readouts, text_width, 2 * GAP)
        if narrow:
            width = max(readout.width(text_width) for readout in readouts)
        controls = self._controls(roomy)
        spare = line.width - row_width([chooser, *controls], text_width, 0) - width - GAP
        row(controls, line, text_width, "right", gap=min(max(spare // len(controls), 1), 6))
        free = line._replace(width=controls[0].rect.x - line.x - GAP)

        # The readouts keep to the middle of the window for as long as they crowd nothing.
        chooser_width = min(chooser.width(text_width), free.width - width + 4)
        chooser.rect = Rect(line.x - 4, line.y - 3, chooser_width, line.height + 6)
        x = bar.center[0] - width / 2
        if x + width + 6 * GAP > free.right:
            x = (chooser.rect.right + free.right - width) / 2
        if narrow:
            readouts[0].rect, readouts[1].rect = Rect(x, line.y, width, 38).cut_top(19)
        else:
            row(readouts, line._replace(x=x), text_width, gap=2 * GAP)
        return [BarBackground(rect=bar), chooser, *readouts, *controls]

    def on_key(self, key: str) -> bool:
        if command := command_for(self._features, key):
            command.action()
            return True
        return super().on_key(key)

    def _chooser(self, narrow: bool) -> GameChooser:
        game, campaign = self._model.session.game, self._model.session.attempt.campaign
        return GameChooser(
            campaign or board_title(game.tiling.name, game.tiling.wrap),
            game_summary(self._model.session, brief=narrow),
            name="Choose a board",
            key="t",
            action=self._open_picker,
        )

    def _readouts(self, font: Font) -> list[Widget]:
        session, clock = self._model.session, self._model.clock
        left = "?" if session.mines is None else f"{session.mines_left:,}".replace("-", "−")
        return [
            Readout("flag", left, len(f"{session.mines or 0:,}"), font),
            Readout("pause" if clock.paused else "clock", time_text(clock.elapsed), 4, font),
        ]

    def _controls(self, roomy: bool) -> list[Widget]:
        settings, session = self._settings, self._model.session
        no_guess, flag_mode = session.next_spec.no_guess, settings.preferences.flag_mode
        new_game = self._model.builder.new_game
        buttons = [
            Button(
                "New game" if roomy else "New", "plus", name="New game", key="n", action=new_game
            ),
            *(button for feature in self._features for button in feature.bar_buttons()),
        ]
        return [
            Switch(
                "No guessing" if roomy else "No guess",
                no_guess,
                stacked=True,
                name="Deal boards that logic alone can clear",
                key="g",
                action=self._switch_no_guess,
            ),
            Switch(
                "Flag mode",
                flag_mode,
                stacked=True,
                name="Make a click or a tap flag",
                key="m",
                action=lambda: settings.set_preferences(
                    replace(settings.preferences, flag_mode=not flag_mode)
                ),
            ),
            # Those with words are the things to do, and stand together.
            *(replace(button, stacked=not roomy) for button in buttons if button.text),
            *(replace(button, style="quiet") for button in buttons if not button.text),
            Button("", "menu", "quiet", name="Menu", key=MENU_KEY, action=self._open_menu),
        ]

    def _open_menu(self) -> None:
        Menu(self._stack, self._features).open()

    def _switch_no_guess(self) -> None:
        no_guess = not self._model.session.next_spec.no_guess
        self._model.session.set_no_guess(no_guess)
        state = "on" if no_guess else "off"
        if self._model.session.next_spec.puzzle:
            self._messages.remark(f"No guessing is {state} for ordinary games. Puzzles keep it on.")
        elif self._model.session.game.status == "playing":
            self._messages.remark(f"No guessing is {state} from the next game.", 3)
