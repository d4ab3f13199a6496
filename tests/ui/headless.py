"""The whole game without a window: a host with a clock that only the test moves."""

import queue

from penrose._cli import _parser
from penrose._cli.play import choose_opening
from penrose._spec import GameSpec
from penrose.ui.shell.app import App
from penrose.ui.store.profile import Profile
from penrose.ui.toolkit.input.events import Phase, Pointer, PointerButton


class FakeHost:
    def __init__(self):
        self.time = 0.0
        self.title = ""
        self.clipboard = ""
        self.redraws = 0
        self.is_full_screen = False
        self._timers = []
        self._posted = queue.Queue()

    def now(self):
        return self.time

    def redraw(self):
        self.redraws += 1

    def call_later(self, delay, action):
        self._timers.append((self.time + delay, action))

    def post(self, action):
        self._posted.put(action)

    def set_title(self, title):
        self.title = title

    def switch_full_screen(self):
        self.is_full_screen = not self.is_full_screen

    def read_clipboard(self, then, fail):
        then(self.clipboard)

    def set_clipboard(self, text):
        self.clipboard = text

    def text_width(self, text, font):
        # About as wide as DejaVu Sans, the widest font that the game may get.
        return len(text) * font.size * (0.64 if font.bold else 0.56)

    def advance(self, seconds):
        end = self.time + seconds
        while due := [timer for timer in self._timers if timer[0] <= end]:
            timer = min(due, key=lambda timer: timer[0])
            self._timers.remove(timer)
            self.time = timer[0]
            timer[1]()
        self.time = end

    def run_posted(self):
        """Waits for a worker thread to hand something back, and runs it."""
        self._posted.get(timeout=30)()


class Player:
    def __init__(self, game=None, size=(1000, 800), seed=1, profile=None, attempt=None, **spec):
        self.host = FakeHost()
        spec = GameSpec(**spec)
        self.app = App(self.host, spec, game or spec.new_game(seed), profile, attempt)
        self.app.resize(*size)
        self.model = self.app.model
        self.session = self.model.session

    @property
    def game(self):
        return self.session.game

    @property
    def scene(self):
        return self.app.board.scene

    def layer(self, kind):
        return next(each for each in self.app.stack.layers if isinstance(each, kind))

    def point(self, where):
        """A tile's center, the middle of the control with this name, or the point given."""
        if isinstance(where, tuple):
            return where
        if not isinstance(where, str):
            return self.scene.camera.to_screen(*self.scene.measures.centers[where])
        self.app.stack.arrange()
        sheets = reversed(self.app.stack.layers[1:])
        return next(found for sheet in sheets if (found := sheet.control(where))).rect.center

    def send(self, phase, where, button=PointerButton.LEFT):
        self.app.stack.on_pointer(Pointer(phase, *self.point(where), button, self.host.time))

    def click(self, where, button=PointerButton.LEFT):
        point = self.point(where)
        for phase in (Phase.MOVE, Phase.DOWN, Phase.UP):
            self.send(phase, point, button)

    def press(self, *keys):
        for key in keys:
            self.app.on_key(key)

    def begin(self):
        """Clicks the middle tile and waits for the deal."""
        self.click(self.game.tiling.center_tile)
        self.host.run_posted()
        self.host.advance(1)
        return self


def launched(folder, words=""):
    """Starts the game as the command would, short of the window."""
    profile = Profile(folder)
    spec, game, attempt = choose_opening(_parser().parse_args(["play", *words.split()]), profile)
    player = Player(game, profile=profile, attempt=attempt, **spec.fields)
    player.flush = profile.flush
    return player
