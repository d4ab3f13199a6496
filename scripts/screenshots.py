"""Plays seeded games in the real window and saves pictures of them. See scripts/screenshots."""

import argparse
import io
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path

import numpy as np
import penrose
import pyglet
from penrose._game import start_of
from penrose._spec import GameSpec
from penrose._theme import DARK, THEMES
from penrose._tiling import CATALOG
from penrose.ui.features.campaign.chapters import entries
from penrose.ui.features.daily import schedule as daily
from penrose.ui.features.picker.gallery import groups, thumbnail
from penrose.ui.toolkit.graphics.areas import DEFAULT_SIZE, MINIMUM_SIZE
from penrose.ui.toolkit.graphics.fonts import BODY, STRONG
from penrose.ui.toolkit.graphics.rect import Rect
from penrose.ui.toolkit.input.events import Phase, Pointer
from PIL import Image, ImageOps

pyglet.options.shadow_window = False

from penrose.ui.gl.canvas import GLCanvas  # noqa: E402
from penrose.ui.gl.text import device_width  # noqa: E402
from penrose.ui.shell.app import App  # noqa: E402

IMAGES = Path(__file__).parent.parent / "docs" / "images"
SEED = 7
SECONDS_PER_MOVE = 1.3


class Studio:
    """A host with a clock of its own, so that the pictures come out the same every time."""

    def __init__(self, scale):
        self.scale, self.time, self._posted = scale, 0.0, []
        self._window = pyglet.window.Window(2400, 2400)
        self.canvas = GLCanvas()

    def now(self):
        return self.time

    def post(self, action):
        self._posted.append(action)

    def text_width(self, text, font):
        return device_width(text, font, self.scale) / self.scale

    def redraw(self, *_):
        """Nothing is drawn, timed or titled until a picture is taken."""

    call_later = set_title = set_clipboard = switch_full_screen = redraw

    def start(self, size=DEFAULT_SIZE, theme="dark", game=None, **choices):
        spec = GameSpec(**choices)
        self.app = App(self, spec, game or spec.new_game(SEED))
        self.app.settings.set_preferences(replace(self.app.settings.preferences, theme=theme))
        self.app.resize(*size)
        return self

    def play(self, share):
        """Opens about this share of the safe tiles, outward from the first click."""
        model, session = self.app.model, self.app.model.session
        game, centers = session.game, session.game.tiling.centers
        if game.status == "ready":
            distances = np.hypot(*(centers - 0.3 * centers.min(axis=0)).T)
            model.moves.reveal(int(distances.argmin()))
        self.settle()
        if game.board is None:
            return self
        mines = game.board.mines
        for tile in np.argsort(np.hypot(*(centers - centers[game.board.start]).T)).tolist():
            if session.is_over or (game.view[~mines] >= 0).mean() >= share:
                break
            if game.view[tile] < 0 and not game.flags[tile]:
                self.time += SECONDS_PER_MOVE
                (model.moves.flag if mines[tile] else model.moves.reveal)(tile)
        return self

    def settle(self):
        model = self.app.model
        self._wait_while(
            lambda: (
                model.is_waiting
                or (model.prover.proof == "pending" and start_of(model.session.game))
            )
        )
        return self

    def reason(self, until=lambda step: False):
        """Follows the solution, and stops before such a step."""
        model = self.settle().app.model
        for step in penrose.solve(start_of(model.session.game)).steps:
            if until(step):
                break
            self.time += 5 * len(step.clues)
            for tile in step.mined.tolist():
                model.moves.flag(tile)
            for tile in step.safe.tolist():
                model.moves.reveal(tile)
        return self

    def pin(self):
        """Pins the clues of the next deduction."""
        game = self.app.model.session.game
        step = penrose.explain(game.tiling, game.view, game.totals, flags=game.flags)[0]
        for clue in step.clues[:3].tolist():
            self.app.board.flag(clue)
        return self

    def err(self):
        game = self.app.model.session.game
        odds = penrose.analyze(game.tiling, game.view, game.totals).probabilities
        self.app.model.moves.reveal(int(np.abs(odds - 0.5).argmin()))
        return self

    def _wait_while(self, is_busy):
        while is_busy():
            time.sleep(0.005)
            while self._posted:
                self._posted.pop(0)()

    def get_stuck(self, is_wanted=lambda step: len(step.clues) == 2):
        """Plays until it takes such a step to go on, flagging the mines proved along the way."""
        model = self.play(0).app.model
        session = model.session
        game = session.game
        while not session.is_over:
            steps = penrose.explain(game.tiling, game.view, game.mines)
            for tile in (tile for step in steps[:-1] for tile in step.mined.tolist()):
                if not game.flags[tile]:
                    model.moves.flag(tile)
            if is_wanted(steps[-1]) and (game.view >= 0).mean() > 0.25:
                break
            self.time += SECONDS_PER_MOVE
            model.moves.reveal(int(steps[-1].safe[0]))
        return self

    def lose(self):
        game, model = self.app.model.session.game, self.app.model
        hidden = (game.view < 0) & ~game.flags
        model.moves.flag(int(np.flatnonzero(hidden & ~game.board.mines)[0]))
        model.moves.reveal(int(np.flatnonzero(hidden & game.board.mines)[0]))
        return self

    def suppose(self):
        """Pencils along the frontier, and sets one flag too many."""
        game, board = self.app.model.session.game, self.app.board
        hidden = np.flatnonzero((game.view < 0) & ~game.flags)
        hidden = hidden[np.argsort(game.tiling.centers[hidden, 1])].tolist()
        frontier = [tile for tile in hidden if (game.view[game.tiling.neighbors(tile)] > 0).any()]
        for tile in frontier[-7:]:
            board.mark(tile, 2 if game.board.mines[tile] else 1)
        for pen, tile in enumerate(frontier[-9:-7], 3):
            board.mark(tile, pen)
        board.flag(next(tile for tile in frontier if not game.board.mines[tile]))
        return self.press("d")

    def hover(self, among=None):
        """Points at the roomy clue with the most hidden neighbors."""
        game = self.app.model.session.game
        hidden = (game.view < 0) & ~game.flags
        clues = np.flatnonzero((game.view > 1) & (game.tiling.kinds == 0))
        clues = clues if among is None else np.intersect1d(np.flatnonzero(game.view > 0), among)
        tile = max(clues, key=lambda clue: hidden[game.tiling.neighbors(clue)].sum())
        point = self.app.board.scene.camera.to_screen(*game.tiling.centers[tile])
        self.app.stack.on_pointer(Pointer(Phase.MOVE, *point))
        return self

    def press(self, *keys):
        for key in keys:
            self.app.on_key(key)
            self._wait_while(lambda: self.app.hints.is_thinking or self.app.odds.is_thinking)
            if hasattr(top := self.app.stack.layers[-1], "grader"):
                self._wait_while(lambda: top.grader.is_running or top.odds.is_thinking)
        return self

    def shoot(self):
        self.time += 2
        window = self.app.stack.window
        return self.paint(window[2:], self.app.theme, self.app.draw)

    def paint(self, size, theme, draw):
        size = tuple(round(length * self.scale) for length in size)
        self._window.projection = pyglet.math.Mat4.orthogonal_projection(
            0, size[0], 0, size[1], -1, 1
        )
        with self.canvas.painting(size, self.scale, theme.background):
            draw(self.canvas)
        pixels = (pyglet.gl.GLubyte * (4 * size[0] * size[1]))()
        pyglet.gl.glReadPixels(0, 0, *size, pyglet.gl.GL_RGBA, pyglet.gl.GL_UNSIGNED_BYTE, pixels)
        return Image.frombytes("RGBA", size, pixels, "raw", "RGBA", 0, -1).convert("RGB")


def gallery(studio, across=6, cell=(184, 220)):
    tilings = [entry for group in groups().values() for entry in group]
    tilings.remove(CATALOG["grid"])
    width, height = cell

    def draw(canvas):
        for i, entry in enumerate(tilings):
            area = Rect(12 + i % across * width, 12 + i // across * height, width, height)
            caption, picture = area.cut_bottom(46)
            scene = thumbnail(entry.name, 150)
            scene.camera.resize(picture.inset(8))
            canvas.scene(scene, DARK)
            title, rest = caption.cut_top(18)
            canvas.text(entry.title, title, STRONG, DARK.text, "center")
            canvas.text(entry.name, rest.cut_top(18)[0], BODY, DARK.muted, "center")

    rows = -(-len(tilings) // across)
    return studio.paint((across * width + 24, rows * height + 20), DARK, draw)


def contact_sheets(name, pictures):
    width, height = (length + 8 for length in pictures[0].size)
    for page, first in enumerate(range(0, len(pictures), 6), 1):
        sheet = Image.new("RGB", (3 * width, 2 * height), "gray")
        for i, picture in enumerate(pictures[first : first + 6]):
            sheet.paste(picture, (i % 3 * width + 4, i // 3 * height + 4))
        yield f"{name}-{page}", sheet


def for_the_docs(studio):
    yield "booklet", booklet_page()
    yield "page", web_page()
    yield "game", studio.start(level="expert").play(0.4).hover().shoot()
    light = studio.start(DEFAULT_SIZE, "light", tiling="ammann-beenker")
    yield "light", light.play(0.45).shoot()
    wide = studio.start((1228, 690), level="expert", shape=(2, 1), patch="random")
    yield "wide", wide.play(0.4).shoot()
    wrapped = studio.start((760, 620), tiling="grid", grid=(14, 9), wrap=True)
    yield "wrapped", wrapped.play(0.65).hover(among=range(14 * 8 + 3, 14 * 9 - 3)).shoot()
    yield "aids", studio.start((760, 620)).play(0.5).suppose().shoot()
    _, lesson, *_, calendar, _ = coming_back(studio, (760, 540), "dark")
    yield from (("lesson", lesson), ("calendar", calendar))
    yield "picker", studio.start(shape=(2, 1)).press("t", "h").shoot()
    _, pins, _, why, hint, *_ = puzzles(studio, (1080, 640), "dark")
    yield from (("puzzle", pins), ("why", why), ("hint", hint))
    yield "campaign", campaign(studio, (900, 700)).press("pageup").shoot()
    yield "replay", replay(studio, (860, 700)).shoot()
    _, _, times, games, *_ = history(studio, (680, 500), "dark")
    yield from (("times", times), ("history", games))
    yield "gallery", gallery(studio)


def situations(studio, size, theme):
    def start(**choices):
        return studio.start(size, theme, **choices)

    yield start().shoot()
    yield start().play(0.4).hover().shoot()
    yield studio.press("f10").shoot()
    yield studio.press("p").shoot()
    yield studio.press("p").lose().shoot()
    yield studio.press("u").shoot()
    yield start(level="beginner").play(1).shoot()
    yield studio.press("s").shoot()
    yield studio.press("escape", "r").play(1).press("ctrl+c").shoot()
    dense = penrose.Game(penrose.Tiling("3.12.12", 2000), 1000, seed=SEED, timeout=0.01)
    yield start(game=dense).play(1).shoot()
    yield start().press("t").shoot()
    yield studio.press("m", "backspace", "end").shoot()
    start().press("t", "d").app.stack.arrange()
    field = studio.app.stack.layers[-1].control("Tiles").rect.center
    for phase in (Phase.DOWN, Phase.UP):
        studio.app.stack.on_pointer(Pointer(phase, *field, finger=1))
    yield studio.shoot()
    yield start(level="expert", tiling="3.12.12").play(0.6).shoot()
    yield start().press("comma", "tab").shoot()
    yield start().play(0.5).suppose().shoot()
    for page in "123":
        yield start().press("f1", page).shoot()


def boards(studio, size, theme):
    yield studio.start(size, theme).press("t", "w", "n").shoot()
    yield studio.press("enter").play(0.4).shoot()
    yield studio.start(size, theme, tiling="p3-tenfold", shape=(3, 2), patch=7).press("t").shoot()
    yield studio.start(size, theme, tiling="grid").press("t", "3", "w").shoot()
    yield studio.press("enter").play(0.4).hover().shoot()
    won = studio.start(size, theme, tiling="ammann-beenker", shape=(2, 1), patch="random").play(1)
    yield won.press("s").shoot()


def hints(studio, size, theme):
    yield studio.start(size, theme).get_stuck().press("h").shoot()
    for keys in (["h"], ["end"], ["h"], ["escape", "o"]):
        yield studio.press(*keys).shoot()
    yield studio.lose().press("h").shoot()


def history(studio, size, theme):
    studio.start(size, theme, level="beginner", tiling="hat", no_guess=False)
    model = studio.app.model
    for number in range(14):
        model.session.start(model.session.next_spec.new_game(SEED + number))
        studio.play(0.3).time += 60 * 0.85**number + 9 * (number % 3)
        if number in (3, 8):
            model.session.mark_assisted("hint")
        studio.lose() if number in (5, 11) else studio.play(1)
    yield studio.shoot()
    yield studio.press("s").shoot()
    yield studio.press("tab", "enter").shoot()
    yield studio.press("escape", "h", "down").shoot()
    yield replay(studio, size, theme).shoot()
    yield studio.press("left", "o").shoot()
    yield studio.press("escape").shoot()
    yield studio.press("r").play(0.3).press("n").shoot()
    yield studio.press("f10").shoot()


def replay(studio, size=DEFAULT_SIZE, theme="dark"):
    """A lost game that was played by logic, but for a few gambles, stopped at the second."""
    model = studio.start(size, theme).play(0).app.model
    game = model.session.game
    for number in range(60):
        analysis = penrose.analyze(game.tiling, game.view, game.mines)
        unproved = np.flatnonzero((analysis.probabilities > 0) & ~game.board.mines)
        tiles = unproved if number in (14, 41) else analysis.safe
        studio.time += {8: 9, 30: 14, 50: 7}.get(number, SECONDS_PER_MOVE)
        distances = np.hypot(
            *(game.tiling.centers[tiles] - game.tiling.centers[game.board.start]).T
        )
        model.moves.reveal(int(tiles[distances.argmin()]))
        for tile in analysis.mined[~game.flags[analysis.mined]].tolist():
            studio.time += SECONDS_PER_MOVE / 2
            model.moves.flag(tile)
    return studio.lose().press("w", *["bracketright"] * 4)


def is_deep(step):
    return step.logic == "deep" and len(step.clues) > 2


def puzzles(studio, size, theme):
    choices = {"puzzle": True, "difficulty": "fiendish", "shape": (2, 1)}
    yield studio.start(size, theme, tiling="p2", **choices).settle().shoot()
    yield studio.reason(is_deep).pin().shoot()
    yield studio.press("escape", "k").err().shoot()
    yield studio.press("k", "k", "w").shoot()
    yield studio.press("escape", "h", "h").shoot()
    yield studio.press("escape", "o").shoot()
    yield studio.start(size, theme, tiling="heptagonal", **choices).reason().shoot()
    yield studio.press("w", "home", *["right"] * 12).shoot()
    yield studio.press("escape", "t").shoot()
    yield studio.press("o", "d").shoot()
    yield campaign(studio, size, theme).shoot()
    yield studio.press("enter").settle().shoot()


def campaign(studio, size=DEFAULT_SIZE, theme="dark"):
    app = studio.start(size, theme).app
    for number, entry in enumerate(entries()[6:16]):
        app.campaign.open(entry)
        (studio.settle().err() if number % 4 == 2 else studio).reason()
    return studio.press("f3")


def coming_back(studio, size, theme):
    today = date(2027, 3, 18)
    daily.today = lambda: today
    app = studio.start(size, theme).app
    app.lessons.is_offered = True
    yield studio.shoot()
    app.lessons.turn_to(3)
    yield studio.play(0).press("enter").shoot()
    yield studio.lose().shoot()
    for ago in (1, 2, 3, 4, 6, 7, 9, 13, 14):
        day = today - timedelta(ago)
        win = "INSERT INTO carried_wins VALUES (?, 1514, '', '', ?)"
        app._profile.database.execute(win, day.isoformat(), ago != 9)
    yield studio.press("escape", "ctrl+d").shoot()
    yield studio.press("enter").settle().shoot()
    yield studio.reason().shoot()
    yield studio.press("ctrl+d").shoot()
    yield studio.press("escape", "ctrl+h").shoot()


def for_review(studio):
    for theme in THEMES:
        for size in (MINIMUM_SIZE, DEFAULT_SIZE):
            yield from contact_sheets(f"{theme}-{size[0]}", list(situations(studio, size, theme)))
            yield from contact_sheets(f"{theme}-{size[0]}-hints", [*hints(studio, size, theme)])
            yield from contact_sheets(f"{theme}-{size[0]}-boards", [*boards(studio, size, theme)])
            yield from contact_sheets(f"{theme}-{size[0]}-history", [*history(studio, size, theme)])
            yield from contact_sheets(f"{theme}-{size[0]}-puzzles", [*puzzles(studio, size, theme)])
            pictures = [*coming_back(studio, size, theme)]
            yield from contact_sheets(f"{theme}-{size[0]}-daily", pictures)
        stages = {"playing": [], "lost": [], "won": []}
        for name in penrose.Tiling.names():
            stages["playing"].append(studio.start((640, 640), theme, tiling=name).play(0.5).shoot())
            stages["lost"].append(studio.lose().press("u").shoot())
            stages["won"].append(studio.start((640, 640), theme, tiling=name).play(1).shoot())
        for stage, pictures in stages.items():
            yield from contact_sheets(f"{theme}-{stage}", pictures)


def booklet_page():
    command = [sys.executable, "-m", "penrose", "booklet", f"--seed={SEED}", "-o", "-"]
    booklet = subprocess.check_output(command)
    page = subprocess.check_output(["pdftoppm", "-r", "90", "-f", "6", "-l", "6"], input=booklet)
    return ImageOps.expand(Image.open(io.BytesIO(page)), 1, "gray")


def web_page():
    sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
    from page.browser import Browser, chromium

    puzzle = penrose.puzzle(penrose.Tiling("p2", 64), 20, counter="kinds", reveals=True, seed=SEED)
    with chromium() as driver, tempfile.TemporaryDirectory() as folder:
        browser = Browser(driver, Path(folder))
        browser.emulate()
        browser.play(puzzle)
        browser.press("h")
        time.sleep(0.5)
        return Image.open(io.BytesIO(driver.get_screenshot_as_png())).convert("RGB")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--review", type=Path, metavar="DIR", help="write contact sheets here")
    review = parser.parse_args().review
    folder = review or IMAGES
    folder.mkdir(parents=True, exist_ok=True)
    for name, picture in for_review(Studio(1)) if review else for_the_docs(Studio(1.5)):
        if not review:
            picture = picture.quantize(256, Image.Quantize.MAXCOVERAGE, 2, dither=Image.Dither.NONE)
        picture.save(folder / f"{name}.png", optimize=not review)
        print(folder / f"{name}.png")


if __name__ == "__main__":
    main()
