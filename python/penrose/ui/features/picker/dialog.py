"""The dialog for choosing a tiling, a size and a difficulty. The other choices are folded away."""

from functools import partial

from penrose._spec import LEVELS, GameSpec
from penrose._tiling import CATALOG
from penrose.ui.session.model import Model
from penrose.ui.session.titles import density, size_text, size_title
from penrose.ui.toolkit.graphics.fonts import BODY, CAPTION, STRONG
from penrose.ui.toolkit.graphics.rect import Rect
from penrose.ui.toolkit.input.events import Pointer
from penrose.ui.toolkit.widgets.basic import (
    CONTROL_HEIGHT,
    Button,
    Control,
    Label,
    Option,
    Paragraph,
    Widget,
    row,
)
from penrose.ui.toolkit.widgets.column import Column
from penrose.ui.toolkit.widgets.dialog import FOCUS_MARGIN, PADDING, Dialog
from penrose.ui.toolkit.widgets.layer import LayerStack
from penrose.ui.toolkit.widgets.number import EditedNumber, Keypad, NumberField
from penrose.ui.toolkit.widgets.scroller import GUTTER

from .cutout_rows import CHOICES, cutout_note, cutout_rows
from .difficulty_row import EXTRA_HEIGHT, difficulty_row
from .form import OWN, Form
from .gallery import Picture, gallery, neighbors, own_picture, sample

ABOUT_HEIGHT = 130
#: For each number: the keys that edit it, lower it and raise it, and what the last two are called.
NUMBER_KEYS = {
    "Tiles": ("t", "bracketleft", "bracketright", "Fewer tiles", "More tiles"),
    "Width": ("x", "bracketleft", "bracketright", "Fewer columns", "More columns"),
    "Height": ("y", "comma", "period", "Fewer rows", "More rows"),
    "Mines": ("m", "minus", "plus", "Fewer mines", "More mines"),
}
#: The keys of what is folded away. They unfold it.
DETAIL_KEYS = {key for keys in NUMBER_KEYS.values() for key in keys[:3]}
DETAIL_KEYS |= {key for choices in CHOICES.values() for _, key, _ in choices}


class Picker(Dialog):
    title = "Choose a board"
    size = (940, 780)

    def __init__(self, stack: LayerStack, model: Model) -> None:
        super().__init__(stack)
        self._builder = model.builder
        tiling = model.session.game.tiling
        self._form = Form(model.session.next_spec, None if tiling.has_code else tiling)
        self._by_finger = False
        self._shows_details = self._form.is_custom

    @property
    def _numbers(self) -> dict[str, EditedNumber]:
        return {name.capitalize(): number for name, number in self._form.numbers.items()}

    def open(self) -> None:
        super().open()
        self.scroller.reveal(self.first_focus().rect.inset(0, -FOCUS_MARGIN))

    def content(self, area: Rect) -> list[Widget]:
        roomy = area.width > 700
        side, rest = area.cut_right(256 if roomy else 212)
        row_height = CONTROL_HEIGHT if area.height > 480 else 30
        left = rest.cut_right(GUTTER + (14 if roomy else 6))[1]
        footer, viewport = left.cut_bottom(row_height + EXTRA_HEIGHT)
        cards = gallery(viewport, self.host.text_width, self._form, self._press)
        # The form is as tall as its rows, and the description has what is left.
        about, lower = side.cut_top(self._fields(side, row_height).rest.height)
        fields = self._fields(lower, row_height)
        choices = difficulty_row(self._form, self.hot, footer, self.host.text_width)
        cards = self.scroller.place(cards, viewport)
        return [*cards, *choices, *self._about(about), *fields.widgets, *self._kinds()]

    def _kinds(self) -> list[Widget]:
        """Beside the title, where they take no room from the tilings."""
        header = self.panel.inset(PADDING, PADDING - 6).cut_top(CONTROL_HEIGHT)[0]
        kinds: list[Widget] = [
            Option(
                chosen=is_puzzle == self._form.spec.puzzle,
                name=name,
                key=name[0].lower(),
                action=partial(self._form.choose, puzzle=is_puzzle),
            )
            for name, is_puzzle in (("Ordinary game", False), ("Puzzle", True))
        ]
        line = header.cut_right(CONTROL_HEIGHT + 8)[1].inset(0, 2)
        return row(kinds, line, self.host.text_width, "right", gap=4)

    def _about(self, area: Rect) -> list[Widget]:
        form, known = self._form, CATALOG | {OWN.name: OWN}
        entry = known.get(self.hot or "", known[form.tiling])
        column = Column(area, self.host.text_width)
        if (spare := area.height - ABOUT_HEIGHT) > 100:
            own = form.own if entry is OWN else None
            scene = sample(form.preview(entry.name)) if own is None else own_picture(own)
            column.add(Picture(scene), min(spare, area.width))
            column.take(10)
        for text, font in (
            (entry.title, STRONG),
            (entry.description, BODY if area.width > 240 else CAPTION),
            ("" if entry is OWN else neighbors(entry), CAPTION),
        ):
            column.take(4)
            column.paragraph(text, font, "text" if font is STRONG else "muted")
            if column.rest.height < 4:
                return column.widgets[:-1]
        return column.widgets

    def _fields(self, area: Rect, height: float) -> Column:
        form, column = self._form, Column(area, self.host.text_width)
        if not form.is_own:
            self._sizes(column, height)
        play = Button("Play", None, "primary", True, name="Play", key="enter", action=self._play)
        play.enabled = form.fault is None
        column.add(play, CONTROL_HEIGHT)
        return column

    def _sizes(self, column: Column, height: float) -> None:
        form = self._form
        if self._shows_details:
            cutout_rows(form, column, height)
        for number, level in enumerate(LEVELS, 1):
            preset = GameSpec(tiling=form.spec.tiling, puzzle=form.spec.puzzle, level=level)
            size = preset.grid_size
            option = Option(
                remark=size_text(size) if size else f"{preset.tile_count} tiles",
                chosen=level == form.spec.level and not form.is_custom,
                name=size_title(level),
                key=str(number),
                action=partial(form.choose, level=level),
            )
            column.add(option, height)
        for name in self._numbers if self._shows_details and form.has_numbers else ():
            column.widgets += self._number(name, column.take(height + 4).cut_top(4)[1])
        words = "Fewer choices" if self._shows_details else "More choices"
        column.take(2)
        column.add(
            Button(words, None, "quiet", True, name="More choices", key="d", action=self._fold), 28
        )
        column.take(2)
        if fault := form.fault:
            column.add(Paragraph(fault[1], CAPTION, "bad"), 34)
        else:
            custom = "Custom · " if form.is_custom else ""
            summary = custom + density(form.spec.mine_count, form.spec.tile_count)
            column.add(Label(summary, CAPTION, "muted"), 15)
            column.add(cutout_note(form), 15)
            column.take(4)

    def _fold(self) -> None:
        self._shows_details = not self._shows_details

    def _number(self, name: str, line: Rect) -> list[Widget]:
        key, down, up, less, greater = NUMBER_KEYS[name]
        number, fault = self._numbers[name], self._form.fault
        steppers, slot = line.cut_right(2 * line.height + 4)
        wrong = fault is not None and fault[0] == name.lower()
        edit, step = partial(self._edit, name), partial(self._form.step, name.lower())
        fewer = Button("", "minus", name=less, key=down, action=lambda: step(-1))
        more = Button("", "plus", name=greater, key=up, action=lambda: step(1))
        more.rect, rest = steppers.cut_right(line.height)
        fewer.rect = rest.inset(2, 0)
        field = NumberField(number, self.focus == name, wrong, name=name, key=key, action=edit)
        field.rect = slot
        return [field, fewer, more]

    def first_focus(self) -> Control:
        return self.control(self._form.tiling) or super().first_focus()

    def focus_on(self, control: Control) -> None:
        super().focus_on(control)
        if control.name in self._numbers:
            self._numbers[control.name].selected = True

    def on_pointer(self, event: Pointer) -> None:
        self._by_finger = event.finger is not None
        super().on_pointer(event)

    def on_key(self, key: str) -> bool:
        self._by_finger = False
        if key in DETAIL_KEYS:
            self._shows_details = True
            self.arrange(self.window)
        if (number := self._editing) and (key.isdigit() or key in ("backspace", "delete")):
            if key.isdigit():
                number.type(key)
            else:
                number.erase()
            self._form.edited(str(self.focus).lower())
            return True
        if self._editing and key == "enter":
            self._play()
            return True
        arrow = key in ("left", "right", "up", "down")
        if arrow and self.focus is None:
            self.focus = self._form.tiling
        super().on_key(key)
        if arrow and self.focus in (*CATALOG, OWN.name):
            self._form.choose(tiling=self.focus)
        return True

    @property
    def _editing(self) -> EditedNumber | None:
        return self._numbers.get(self.focus or "")

    def _tab_stops(self, focused: Control) -> list[Control]:
        """The gallery is one stop, however many tilings it holds."""
        card = focused.name if focused.clip else self._form.tiling
        return [each for each in self.controls if each.clip is None or each.name == card]

    def _edit(self, name: str) -> None:
        number = self._numbers[name]
        number.selected = True
        if self._by_finger:
            Keypad(self.stack, name, number, partial(self._form.edited, name.lower())).open()
        else:
            self.focus = name

    def _press(self, name: str) -> None:
        if name == self._form.tiling:
            self._play()
        else:
            self._form.choose(tiling=name)

    def _play(self) -> None:
        form = self._form
        if form.fault is None:
            self.close()
            if form.own is not None and form.is_own:
                self._builder.new_game_on(form.spec, form.own)
            else:
                self._builder.new_game(form.spec)
