"""The mouse state machine, event by event, on a strip of tiles 100 pixels wide."""

import pytest
from penrose.ui.board.gestures.mouse import MouseGestures
from penrose.ui.toolkit.input.events import Phase, Pointer, PointerButton

BUTTONS = {"L": PointerButton.LEFT, "M": PointerButton.MIDDLE, "R": PointerButton.RIGHT}
PHASES = {"+": Phase.DOWN, "-": Phase.UP}


class Strip:
    """Tile 0 is a number, and the rest start hidden."""

    flag_mode = click_chords = is_fitted = holds_pencil = False

    def __init__(self):
        self.revealed = {0}
        self.moves = []
        self.panned = 0
        self.hovered = self.previewed = None

    def tile_at(self, x, y):
        return int(x // 100) if x >= 0 else None

    def is_revealed(self, tile):
        return tile in self.revealed

    def has_marked(self, tile):
        return False

    def hover(self, tile):
        self.hovered = tile

    def preview(self, tile, *, chord=False):
        self.previewed = None if tile is None else (tile, chord)

    def reveal(self, tile):
        self.revealed.add(tile)
        self.moves.append(f"reveal {tile}")

    def flag(self, tile):
        self.moves.append(f"flag {tile}")

    def chord(self, tile):
        self.moves.append(f"chord {tile}")

    def pan(self, dx, dy):
        self.panned += dx


def run(script):
    """A number moves the pointer, `L+` presses and `L-` releases. `wait` lets a second pass."""
    strip = Strip()
    mouse = MouseGestures(strip)
    x = time = 0
    for word in script.split():
        time += 1 if word == "wait" else 0.03
        if word in ("CANCEL", "LEAVE"):
            mouse.feed(Pointer(Phase[word]))
        elif word[0] in BUTTONS:
            mouse.feed(Pointer(PHASES[word[1]], x, 0, BUTTONS[word[0]], time))
        elif word != "wait":
            x = int(word)
            mouse.feed(Pointer(Phase.MOVE, x, 0, time=time))
    return strip


SLOW_DRAG = " ".join(map(str, range(150, 220)))


@pytest.mark.parametrize(
    ("script", "moves"),
    [
        ("150 L+", []),
        ("150 L+ L-", ["reveal 1"]),
        ("150 R+ R-", ["flag 1"]),
        ("50 M+ M-", ["chord 0"]),
        ("-50 L+ L- R+ R- M+ M-", []),
        ("50 L+ R+ L- R-", ["chord 0"]),
        ("50 L+ R+ R- L-", ["chord 0"]),
        ("50 R+ L+ L- R-", ["chord 0"]),
        ("50 R+ L+ R- L-", ["chord 0"]),
        ("50 L+ R+ L- 150 R-", ["chord 0"]),
        ("50 L+ R+ R- 150 L- L+ L-", ["chord 0", "reveal 1"]),
        ("150 L+ R+ 50 L- R-", ["chord 0"]),
        ("50 L+ L-", []),
        ("50 L+ L- L+ L-", ["chord 0"]),
        ("50 L+ L- wait L+ L-", []),
        ("50 L+ L- 150 L+ L-", ["reveal 1"]),
        ("150 L+ L- L+ L-", ["reveal 1"]),
        ("150 L+ 152 149 L-", ["reveal 1"]),
        ("199 L+ 201 L-", ["reveal 1"]),
        ("150 L+ 190 L-", ["reveal 1"]),
        ("95 L+ 102 R+ L- R-", ["chord 0"]),
        ("95 L+ R+ 150 102 L- R-", ["chord 0"]),
        ("150 L+ 250 L-", []),
        ("150 R+ 250 R-", []),
        ("150 L+ 250 150 L-", []),
        (f"150 L+ {SLOW_DRAG} L-", []),
        ("150 L+ 250 R+ R- L-", []),
        ("150 L+ CANCEL L-", []),
        ("50 L+ R+ CANCEL R- L- 150 L+ L-", ["reveal 1"]),
        ("150 L-", []),
    ],
)
def test_moves(script, moves):
    assert run(script).moves == moves


@pytest.mark.parametrize(
    ("script", "distance"),
    [("150 L+ 153 L-", 0), (f"150 L+ {SLOW_DRAG} L- 300", 69), ("150 M+ 90 120 M-", -30)],
)
def test_the_board_follows_a_drag_exactly(script, distance):
    assert run(script).panned == distance


@pytest.mark.parametrize(
    ("script", "previewed"),
    [
        ("150 L+", (1, False)),
        ("150 R+", None),
        ("50 L+ R+", (0, True)),
        ("50 L+ R+ 150", (1, True)),
        ("50 L+ R+ L-", None),
        ("50 M+", (0, True)),
        ("150 L+ 250", None),
        ("150 L+ CANCEL", None),
    ],
)
def test_previews(script, previewed):
    assert run(script).previewed == previewed


def test_hover_follows_the_pointer():
    assert [run(s).hovered for s in ("150", "150 250", "150 -5", "150 LEAVE")] == [1, 2, None, None]
