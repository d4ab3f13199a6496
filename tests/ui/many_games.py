"""A long history, made by copying one real game. The rows differ, as real ones would."""

import json
import random
import sqlite3
from contextlib import closing

from penrose import Tiling
from penrose.ui.store.profile import Profile

from .headless import Player
from .moves import win


def fill(folder, count):
    player = Player(level="expert", profile=Profile(folder))
    win(player, 200)
    player.app.close()
    rng, names = random.Random(1), Tiling.names()
    with closing(sqlite3.connect(folder / "history.sqlite")) as database, database:
        game = database.execute("SELECT * FROM games").fetchone()
        (save,) = database.execute("SELECT save FROM saves").fetchone()
        for number in range(2, count + 1):
            key = f"{number:032x}"
            kind = json.dumps(json.loads(game[4]) | {"tiling": rng.choice(names)})
            figures = (rng.uniform(100, 400), game[9], rng.randrange(200, 400))
            row = (
                number,
                key,
                key,
                game[3] - 9000 * number,
                kind,
                *game[5:8],
                *figures,
                *game[11:],
            )
            database.execute(f"INSERT INTO games VALUES ({', '.join('?' * len(row))})", row)
            database.execute("INSERT INTO saves VALUES (?, ?)", (key, save))
