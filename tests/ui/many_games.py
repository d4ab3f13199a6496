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
    with closing(sqlite3.connect(folder / "games.sqlite")) as database, database:
        database.row_factory = sqlite3.Row
        game = dict(database.execute("SELECT * FROM games").fetchone())
        (save,) = database.execute("SELECT save FROM saves").fetchone()
        for number in range(2, count + 1):
            key = f"{number:032x}"
            row = game | {"number": number, "key": key, "game_id": key, "board": key}
            row["kind"] = json.dumps(json.loads(game["kind"]) | {"tiling": rng.choice(names)})
            row["finished"] -= 9000 * number
            row["seconds"], row["clicks"] = rng.uniform(100, 400), rng.randrange(200, 400)
            database.execute(f"INSERT INTO games VALUES (:{', :'.join(row)})", row)
            database.execute("INSERT INTO saves VALUES (?, ?)", (key, save))
