"""Random events for a game without a window."""

import json
import math
import random
from collections import Counter

import numpy as np
from custom.shapes import bricks
from penrose import Game, Tiling, deal
from penrose.ui.toolkit.input.events import Phase, Pinch, Pointer, PointerButton, Scroll
from penrose.ui.toolkit.widgets.widget_layer import WidgetLayer

NAMED_KEYS = """
    left right up down shift+left shift+up space enter escape tab shift+tab end home pageup pagedown
    backspace delete plus minus comma bracketleft bracketright period f1 f10 f11 alt+x question
    ctrl+z ctrl+y ctrl+shift+z ctrl+c ctrl+v ctrl+h ctrl+d f2
"""
KEYS = [*"abcdfghlmnoprstuwxyz012347", *NAMED_KEYS.split()]
SIZES = [(640, 480), (1000, 800), (3840, 2160), (640, 1400), (2500, 480), (320, 200), (1, 1)]


class Canvas:
    """Paints nothing, but refuses numbers that could not be painted."""

    def __init__(self, host):
        self.text_width = host.text_width

    def box(self, rect, *_, **__):
        assert rect is None or all(map(math.isfinite, rect))

    frame = clip = box

    def text(self, words, rect, *_, **__):
        assert isinstance(words, str)
        self.box(rect)

    symbol = text

    def scene(self, scene, theme, now=0):
        assert np.isfinite(scene.camera.to_screen(*scene.measures.centers[0])).all()


class Storm:
    """`jobs` collects what would run on other threads, so that the seed says when each ends."""

    def __init__(self, player, seed, jobs, folder):
        self.player, self.app, self.host = player, player.app, player.host
        self.rng, self.jobs = random.Random(seed), jobs
        self.folder = folder
        self.held = set()
        self.seen = Counter()
        self.weights = {
            self.click: 8,
            self.sound_move: 8,
            self.control: 8,
            self.key: 14,
            self.pointer: 10,
            self.work: 10,
            self.wait: 5,
            self.back_to_the_board: 4,
            self.coach: 4,
            self.aid: 2,
            self.wheel: 2,
            self.pinch: 1,
            self.paste: 0.7,
            self.drop: 0.7,
            self.pick: 1,
            self.watch: 1,
            self.daily: 0.5,
            self.lesson: 0.5,
            self.resize: 1,
            self.focus: 1,
        }

    def blow(self):
        self.rng.choices(list(self.weights), list(self.weights.values()))[0]()
        # Several events can come between two frames.
        if self.rng.random() < 0.4:
            self.app.draw(Canvas(self.host))
        self.seen.update([self.player.game.status, type(self.app.stack.layers[-1]).__name__])

    def somewhere(self):
        if self.rng.random() < 0.6:
            return self.player.point(self.rng.randrange(len(self.player.game.tiling)))
        window = self.app.stack.window
        return tuple(self.rng.uniform(-0.1, 1.1) * side for side in (window.width, window.height))

    def click(self):
        where, button = self.somewhere(), self.rng.choice(list(PointerButton))
        for _ in range(self.rng.choice([1, 1, 2])):
            self.player.click(where, button)

    def sound_move(self):
        """Blind clicks alone would never win."""
        game = self.player.game
        mines = game.flags if game.board is None else game.board.mines
        safe = np.flatnonzero((game.view < 0) & ~mines).tolist()
        for tile in self.rng.sample(safe, min(len(safe), self.rng.choice([1, 1, 3, 40]))):
            if self.player.game is game:  # A click on a button can bring another board.
                self.player.click(tile)

    def control(self):
        layers = self.app.stack.layers
        sheets = [
            layer
            for layer in layers[layers.index(self.app.bar) :] or layers
            if isinstance(layer, WidgetLayer)
        ]
        if controls := [control for sheet in sheets for control in sheet.controls]:
            self.player.click(self.rng.choice(controls).rect.center)

    def key(self):
        self.player.press(*[self.rng.choice(KEYS)] * self.rng.choice([1, 1, 1, 3]))

    def coach(self):
        self.player.press(self.rng.choice("hhhob"))

    def aid(self):
        self.back_to_the_board()
        self.player.press("comma", self.rng.choice("ftcopm"), "escape")
        self.player.send(Phase.MOVE, self.somewhere())
        self.player.press(self.rng.choice("1234"))

    def back_to_the_board(self):
        self.app.on_focus(True)
        self.app.on_visible(True)
        self.player.press("escape", "0", *["p"] * self.player.model.clock.is_left_alone)

    def pointer(self):
        """One step of a gesture. Windows also get releases with no press, and the reverse."""
        rng = self.rng
        source = rng.choice([(None, button) for button in PointerButton])
        source = rng.choice([source, (rng.randrange(3), PointerButton.LEFT)])
        if self.held and rng.random() < 0.7:
            source = rng.choice(sorted(self.held, key=str))
        likely = [Phase.MOVE, Phase.UP] if source in self.held else [Phase.DOWN]
        phase = rng.choice(likely if rng.random() < 0.85 else list(Phase))
        if phase in (Phase.DOWN, Phase.UP):
            (self.held.add if phase is Phase.DOWN else self.held.discard)(source)
        finger, button = source
        self.app.stack.on_pointer(Pointer(phase, *self.somewhere(), button, self.host.time, finger))

    def wheel(self):
        steps = self.rng.choice([1, -1, 0.1, 0, 120, -120])
        self.app.stack.on_scroll(Scroll(*self.somewhere(), steps))

    def pinch(self):
        factor, drag = self.rng.lognormvariate(0, 1), self.rng.gauss(0, 200)
        self.app.stack.on_pinch(Pinch(*self.somewhere(), factor, drag, -drag))

    def pick(self):
        """Blind keys would seldom get as far as playing a shape, a patch or a grid."""
        rng = self.rng
        self.back_to_the_board()
        self.player.press("t")
        self.app.stack.arrange()
        if card := self.app.stack.layers[-1].control(rng.choice(["grid", "grid", "hat", "6.6.6"])):
            card.action()
        keys = ["w", "w", "n", "n", "r", "s", "1", "bracketleft", "comma", "period"]
        self.player.press(*rng.sample(keys, 4), "enter")

    def watch(self):
        """Ends the game, and opens it or an earlier one in the viewer."""
        self.back_to_the_board()
        if (board := self.player.game.board) is not None:
            for tile in np.flatnonzero(board.mines)[:3].tolist():
                self.player.model.moves.reveal(tile)
        self.player.press(
            *self.rng.choice([["w"], ["ctrl+h", "down", "enter"], ["s", "tab", "enter"]])
        )
        self.work()

    def daily(self):
        self.back_to_the_board()
        self.player.press("ctrl+d", *self.rng.choice([[], ["left"], ["up"]]), "enter")

    def lesson(self):
        self.back_to_the_board()
        self.player.press("f2", *["pagedown"] * self.rng.randrange(6))

    def board(self):
        rng = self.rng
        tilings = [
            Tiling.grid(2, 2),
            Tiling.grid(4, 5, wrap=True),
            Tiling(rng.choice(Tiling.names()), 40, seed=1, shape=rng.choice(["round", (2, 1)])),
            Tiling("p2", 40, shape=(1, 3), patch=rng.getrandbits(20)),
        ]
        tiling = rng.choice(tilings)
        mines = rng.choice([0, len(tiling) // 4, len(tiling) - 1])
        return deal(tiling, mines, seed=rng.getrandbits(9), no_guess=False, opening=False)

    def drop(self):
        rng, path = self.rng, self.folder / "dropped"
        Game.from_board(board := self.board()).save(path)
        contents = [path.read_text(), board.code, board.tiling.to_svg(), json.dumps(bricks(5, 5))]
        content = rng.choice(contents).encode()
        path.write_bytes(rng.choice([content, content, content[:-9], rng.randbytes(99)]))
        others = [[], [path, path], [self.folder], [self.folder / "gone"]]
        self.app.on_drop([str(each) for each in rng.choice([[path]] * 6 + others)])

    def paste(self):
        rng, code = self.rng, self.board().code
        junk = ["", code[:-1], code * 40, "penrose9:", "9x9:", "\0\n😀" * 9, "\ud800", "W" * 900]
        good = [code, f" '{code.upper()}'\n", code + " " * 2000, "4x4:0,0,u0021"]
        good.append(f"Penrose daily 2027-03-0{rng.randrange(4)}, cleared in 0:09.1. {code}")
        self.host.clipboard = rng.choice(rng.choice([junk, good, [self.host.clipboard]]))
        self.player.press("ctrl+v")

    def resize(self):
        self.app.resize(*self.rng.choice(SIZES))

    def focus(self):
        self.rng.choice([self.app.on_focus, self.app.on_visible])(self.rng.random() < 0.5)

    def wait(self):
        self.host.advance(self.rng.choice([0.01, 0.2, 0.5, 7]))

    def work(self):
        self.rng.shuffle(self.jobs)
        for _ in range(len(self.jobs)):
            self.jobs.pop(0)()
        while not self.host._posted.empty():
            self.host.run_posted()
