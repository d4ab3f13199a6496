"""A long history, made by copying one real game."""

import sqlite3
from contextlib import closing

from penrose.ui.storage.profile import Profile

from .headless import Player
from .moves import win


def fill(folder, count):
    player = Player(level="expert", profile=Profile(folder))
    win(player, 200)
    player.app.close()
    with closing(sqlite3.connect(folder / "history.sqlite")) as database, database:
        game = database.execute("SELECT * FROM games").fetchone()
        (save,) = database.execute("SELECT save FROM saves").fetchone()
        for number in range(2, count + 1):
            key = f"{number:032x}"
            row = (number, key, key, game[3] - 600 * number, *game[4:])
            database.execute(f"INSERT INTO games VALUES ({', '.join('?' * len(row))})", row)
            database.execute("INSERT INTO saves VALUES (?, ?)", (key, save))
