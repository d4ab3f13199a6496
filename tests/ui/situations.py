"""Ways to bring a headless game to each thing that the window can show."""

import numpy as np
import penrose
from penrose.ui.session.category import Category
from penrose.ui.store.finished_game import kind_of
from penrose.ui.toolkit.input.events import Phase, Pointer

from .headless import Player
from .moves import mined_tiles, settle, win
from .sight import Recorder


def top(player):
    player.app.stack.arrange()
    return player.app.stack.layers[-1]


def shown(player):
    return Recorder(player).words


def enter(player, text):
    player.press(*text)


def touch(player, where):
    point = player.point(where)
    for phase in (Phase.DOWN, Phase.UP):
        player.app.stack.on_pointer(Pointer(phase, *point, finger=1))
    return player


def pressed(player, *keys):
    player.press(*keys)
    return player


def won(player, seconds=754.25):
    player.host.advance(seconds)
    for tile in np.flatnonzero(~player.game.board.mines).tolist():
        player.model.moves.reveal(tile)
    return player


def lost(player):
    player.model.moves.reveal(int(player.game.board.mines.argmax()))
    return player


def failed(**options):
    game = penrose.Game(penrose.Tiling("3.12.12", 2000), 1000, seed=1, timeout=0.01)
    return Player(game, **options).begin()


def dealing(player):
    player.click(player.game.tiling.center_tile)
    player.host.advance(1)
    return player


def veteran(player):
    categories = [Category(name, "intermediate", False) for name in penrose.Tiling.names()]
    cutouts = [("ammann-beenker", "2:1", "random"), ("4.6.12", "32:31", None)]
    categories[:0] = [Category(name, "expert", shape=s, patch=p) for name, s, p in cutouts]
    record = "INSERT INTO carried_records VALUES (?, 2345, 1234, 3725.5, 12.345, 3, 120, 0, 0)"
    for category in reversed(categories):
        player.app._profile.database.execute(record, kind_of(category))
    return player


def warned(player):
    player.app.messages.remark("The game cannot be saved, since the disk is full. " * 3)
    return player


def thought(player, *keys):
    """Presses keys, and waits after each for whatever reasoning it set off."""
    for key in keys or [None]:
        if key:
            player.press(key)
        player.host.advance(0)
        while player.app.hints.is_thinking or player.app.odds.is_thinking:
            player.host.run_posted()
        player.app.stack.arrange()
    return player


def misled(player):
    """Chords on a number whose flags are all on safe tiles."""
    game = player.game
    for clue in np.flatnonzero(game.view > 0).tolist():
        around = game.tiling.neighbors(clue)
        safe = around[(game.view[around] < 0) & ~game.board.mines[around]].tolist()
        if len(safe) >= game.view[clue]:
            for tile in safe[: game.view[clue]]:
                player.model.moves.flag(tile)
            player.model.moves.chord(clue)
            break
    assert game.status == "lost"
    return player


def won_again(player, *keys):
    """Far behind the best time."""
    won(player, 100).model.builder.new_game()
    return won(thought(settled(player).begin(), *keys), 3000)


def watched(player):
    viewer = pressed(player, "w", "end").app.stack.layers[-1]
    while viewer.grader.is_running:
        player.host.run_posted()
    return player


def settled(player):
    settle(player)
    return player


def typed(player, text):
    enter(player, text)
    return player


def _widest(**options):
    return Player(tiling="4.6.12", **options)


def _puzzle(**options):
    return settled(Player(tiling="heptagonal", puzzle=True, difficulty="fiendish", **options))


def mistaken(player):
    player.model.moves.reveal(mined_tiles(player.game)[0])
    return player


def solved(player):
    win(player, 754.25)
    return player


def bricks(rows=6, columns=7):
    corners = ((0, 0), (2, 0), (2, 1), (0, 1))
    return penrose.Tiling.from_polygons(
        [
            [(2 * column + row % 2 + x, row + y) for x, y in corners]
            for row in range(rows)
            for column in range(columns)
        ]
    )


SITUATIONS = {
    "ready": _widest,
    "flag mode": lambda **o: pressed(_widest(**o), "m"),
    "dealing": lambda **o: dealing(_widest(**o)),
    "failed": failed,
    "impossible": lambda **o: Player(penrose.Game(penrose.Tiling("triakis", 480), 39), **o).begin(),
    "zoomed": lambda **o: pressed(_widest(**o).begin(), "plus"),
    "large": lambda **o: _widest(tiles=20_000, no_guess=False, **o).begin(),
    "paused": lambda **o: pressed(_widest(**o).begin(), "p"),
    "lost": lambda **o: lost(_widest(**o).begin()),
    "won": lambda **o: won(_widest(level="expert", **o).begin()),
    "unranked": lambda **o: won(pressed(_widest(level="expert", **o).begin(), "r")),
    "behind": lambda **o: won_again(_widest(level="expert", **o).begin()),
    "behind, unranked": lambda **o: won_again(_widest(level="expert", **o).begin(), "o"),
    "pencil": lambda **o: pressed(_widest(**o).begin(), "d"),
    "message": lambda **o: warned(lost(_widest(**o).begin())),
    "first hint": lambda **o: pressed(_widest(**o), "h"),
    "odds to come": lambda **o: pressed(_widest(**o), "o"),
    "odds": lambda **o: thought(_widest(**o).begin(), "o"),
    "verdict": lambda **o: thought(lost(_widest(**o).begin())),
    "review": lambda **o: thought(lost(_widest(**o).begin()), "h"),
    "wrong flag": lambda **o: thought(misled(_widest(**o).begin()), "h"),
    "take back": lambda **o: pressed(_widest(**o).begin(), "r"),
    "history": lambda **o: pressed(won_again(_widest(level="expert", **o).begin()), "ctrl+h"),
    "chart": lambda **o: pressed(won_again(_widest(**o).begin()), "s", "tab", "enter"),
    "viewer": lambda **o: watched(lost(_widest(**o).begin())),
    "menu": lambda **o: pressed(_widest(**o).begin(), "f10"),
    "picker": lambda **o: pressed(Player(**o), "t"),
    "picker's end": lambda **o: pressed(_widest(**o), "t", "end"),
    "picker's error": lambda **o: pressed(Player(**o), "t", "t", "backspace"),
    "patches": lambda **o: pressed(Player(tiling="p3-tenfold", **o), "t", "w", "n"),
    "given patch": lambda **o: pressed(Player(shape=(32, 31), patch=2**32, **o), "t"),
    "grid picker": lambda **o: pressed(Player(tiling="grid", **o), "t", "w"),
    "grid's error": lambda **o: typed(pressed(Player(tiling="grid", **o), "t"), "x3y3"),
    "wrapped": lambda **o: Player(tiling="grid", grid=(1000, 4), wrap=True, **o),
    "odd count": lambda **o: typed(pressed(Player(tiling="triakis", **o), "t"), "m39"),
    "keypad": lambda **o: touch(pressed(Player(**o), "t", "d"), "Tiles"),
    "rules": lambda **o: pressed(Player(**o), "f1"),
    "controls": lambda **o: pressed(Player(**o), "f1", "2"),
    "tilings": lambda **o: pressed(Player(**o), "f1", "3"),
    "no statistics": lambda **o: pressed(Player(**o), "s"),
    "statistics": lambda **o: pressed(veteran(Player(**o)), "s"),
    "calendar": lambda **o: pressed(Player(**o), "ctrl+d", "pageup"),
    "lesson": lambda **o: settled(pressed(Player(**o), "f2")),
    "puzzle picker": lambda **o: pressed(Player(**o), "t", "p", "d"),
    "own tiles": lambda **o: pressed(Player(penrose.Game(bricks(), 5), **o), "t"),
    "puzzle": _puzzle,
    "mistake": lambda **o: mistaken(_puzzle(**o)),
    "why": lambda **o: thought(mistaken(_puzzle(**o)), "w"),
    "puzzle's hint": lambda **o: thought(_puzzle(**o), "h", "h"),
    "clean": lambda **o: solved(_puzzle(**o)),
    "not clean": lambda **o: solved(mistaken(_puzzle(**o))),
    "given up": lambda **o: pressed(thought(lost(_widest(**o).begin())), "u"),
    "campaign": lambda **o: pressed(Player(**o), "f3"),
    "campaign's end": lambda **o: pressed(Player(**o), "f3", "end"),
    "settings": lambda **o: pressed(Player(**o), "comma"),
}
