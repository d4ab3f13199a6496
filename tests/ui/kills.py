"""Kills windows at random moments, three at once on one folder, and checks what they leave.

    PYTHONPATH=tests python -m ui.kills 1000

Each window is the real App in a process of its own. It tells of every ending before the moves that
make it, and again once it is written. The folder is then read with plain SQLite.
"""

import argparse
import json
import multiprocessing
import random
import shutil
import sqlite3
import tempfile
import time
from collections import Counter
from contextlib import closing
from datetime import date, timedelta
from multiprocessing.connection import wait
from pathlib import Path

from penrose.ui.features.daily import schedule
from penrose.ui.store import shelf

from . import moves
from .headless import launched

SAMPLES = Path(__file__).parents[1] / "samples"
#: The folders that the windows start on, and the games and wins that each has.
STARTS = {None: (0, 0), "folder-2a636e1": (111, 84), "folder-05462d2": (117, 89)}
WINDOWS, WAVES = 3, 4
# A fork saves each window the imports.
PROCESSES = multiprocessing.get_context(
    "fork" if "fork" in multiprocessing.get_all_start_methods() else "spawn"
)


def rows(folder, query):
    if not (path := folder / "games.sqlite").exists():
        return []
    with closing(sqlite3.connect(path, timeout=30)) as database:
        return database.execute(query).fetchall()


def window(folder, seed, pipe):
    rng = random.Random(seed)
    shelf.MOST_GAMES = 1000  # So that a game that is gone is a fault.
    monday = date(2027, 3, 8) + timedelta(7 * rng.randrange(3))  # Its boards are the quickest.
    schedule.today = lambda: monday
    ended = {game_id for (game_id,) in rows(folder, "SELECT game_id FROM games")}
    pipe.send(("starting",))
    player = launched(folder, rng.choice(["", "", "", "--level beginner", "--daily"]))
    player.app.messages.warn = lambda sentence: pipe.send(("fault", sentence))
    if player.app.messages.current:
        pipe.send(("fault", player.app.messages.current))
    if player.session.attempt.id in ended and player.session.attempt.unranked is None:
        pipe.send(("fault", "a game was resumed after its ending"))
    while True:
        play(player, rng, pipe)
        player.press(rng.choice("nnb"))
        moves.settle(player)


def play(player, rng, pipe):
    """Plays to the end, or stops short of it. A loss may be undone."""
    if player.session.is_over:
        return
    if player.game.board is None:
        moves.deal(player)
    game, game_id, reveal = player.game, player.session.attempt.id, player.model.moves.reveal
    player.host.advance(rng.uniform(1, 4))
    if rng.random() < 0.3 and shelf.is_worth_keeping(game, player.session.attempt):
        player.flush()
        pipe.send(("saved", game_id))
    if rng.random() < 0.15:
        return
    while game.status == "playing":
        wins = rng.random() < 0.5
        tiles = moves.safe_tiles(game) if wins else [rng.choice(unflagged_mines(game))]
        pipe.send(("ending", game_id, wins))
        for tile in tiles:
            reveal(tile)
        if rng.random() < 0.6:
            player.flush()
            pipe.send(("written", game_id, wins))
        if not wins and rng.random() < 0.4:
            player.model.moves.undo()


def unflagged_mines(game):
    return [tile for tile in moves.mined_tiles(game) if not game.flags[tile]]


def wave(folder, rng, count, is_first):
    """Runs so many windows until each is killed. Returns what they told, and the last of each."""
    windows, told, last = {}, [], {}
    for _ in range(count):
        ours, theirs = PROCESSES.Pipe(duplex=False)
        process = PROCESSES.Process(target=window, args=(folder, rng.random(), theirs))
        process.start()
        theirs.close()
        # The kill comes a while after this word has been heard so many times.
        word = "starting" if rng.random() < (0.9 if is_first else 0.2) else "ending"
        times = 1 if word == "starting" else rng.randint(1, 3)
        windows[ours] = {"process": process, "word": word, "times": times, "due": None}
    while windows:
        dues = [each["due"] - time.monotonic() for each in windows.values() if each["due"]]
        for pipe in wait(list(windows), max(min(dues), 0) if dues else None):
            each = windows[pipe]
            try:
                told.append(message := pipe.recv())
            except (EOFError, OSError):
                assert each["times"] <= 0 and not each["due"], "a window ended by itself"
                windows.pop(pipe)["process"].join()
                pipe.close()
                continue
            last[id(each["process"])] = message[0]
            each["times"] -= message[0] == each["word"]
            if message[0] == each["word"] and each["times"] == 0:
                longest = rng.choice([0.01, 0.03, 0.1, 0.3])
                each["due"] = time.monotonic() + rng.uniform(0, longest)
        for each in windows.values():
            if each["due"] and each["due"] <= time.monotonic():
                each["process"].kill()
                each["due"] = None
    return told, list(last.values())


def shown(folder, pipe):
    """What the next window would show."""
    player = launched(folder)
    player.app.close()
    records, days = player.app.scoreboard.statistics, player.app.dailies.days.by_date
    counts = sum(each.played for each in records), sum(each.won for each in records)
    won_days = {day.isoformat() for day, done in days.items() if done.win}
    pipe.send((counts, won_days, moves.warnings(player)))


def last_start(folder):
    ours, theirs = PROCESSES.Pipe(duplex=False)
    process = PROCESSES.Process(target=shown, args=(folder, theirs))
    process.start()
    theirs.close()
    process.join()
    with ours:
        return ours.recv()


def check(folder, start, told, old_keys):
    assert not [message for message in told if message[0] == "fault"], told
    saved = folder / "game.json"
    in_play = {json.loads(saved.read_text())["window"]["id"]} if saved.exists() else set()
    counts, won_days, warnings = last_start(folder)
    assert warnings == [] and not list(folder.glob("*damaged*"))
    assert not {"statistics.json", "history.sqlite"} & {path.name for path in folder.iterdir()}
    assert rows(folder, "PRAGMA integrity_check") in ([], [("ok",)])
    assert not rows(folder, "SELECT key FROM games EXCEPT SELECT key FROM saves")
    games = rows(folder, "SELECT key, game_id, won, counted, day, code FROM games ORDER BY number")
    assert old_keys <= {key for key, *_ in games}
    new = [game[1:] for game in games if game[0] not in old_keys]
    kept = Counter((game_id, bool(won)) for game_id, won, *_ in new)
    heard = {
        word: Counter(message[1:] for message in told if message[0] == word)
        for word in ("ending", "written", "saved")
    }
    assert heard["written"].keys() <= kept.keys(), "an ending was lost"
    assert not kept - heard["ending"], "an ending is there twice"
    shelved = {game_id for (game_id,) in rows(folder, "SELECT game_id FROM unfinished")}
    known = {game[1] for game in games} | shelved | in_play
    assert {game_id for (game_id,) in heard["saved"]} <= known, "an unfinished game was lost"
    # A game counts at its first ending, unless it is a daily or an earlier release counted it.
    had_ending = {game[1] for game in games if game[0] in old_keys}
    if start:
        had_ending |= set(json.loads((SAMPLES / start / "statistics.json").read_text())["counted"])
    played, wins = STARTS[start]
    boards = set()  # Windows that resume one undealt game get the same board, which counts once.
    for game_id, won, counted, day, code in new:
        is_first = game_id not in had_ending and code not in boards
        assert counted == (is_first and day is None), "a game counts twice, or not at all"
        had_ending.add(game_id)
        boards.add(code)
        played, wins = played + counted, wins + (counted and won)
    assert counts == (played, wins), f"the statistics show {counts}, not {(played, wins)}"
    assert {day for _, won, _, day, _ in new if day and won} <= won_days
    return len(new)


def keys_of(start, scratch):
    if start is None:
        return set()
    profile_folder = shutil.copytree(SAMPLES / start, scratch / start)
    last_start(profile_folder)
    return {key for (key,) in rows(profile_folder, "SELECT key FROM games")}


def run(kills, seed, scratch):
    rng, figures = random.Random(seed), Counter()
    old_keys = {start: keys_of(start, scratch) for start in STARTS}
    while figures["kills"] < kills:
        start, folder, told = list(STARTS)[-1 - figures["folders"] % 3], scratch / "data", []
        if start:
            shutil.copytree(SAMPLES / start, folder)
        else:
            folder.mkdir()
            (folder / "settings.json").write_text('{"version": 1, "level": "beginner"}')
        for turn in range(WAVES):
            if count := min(WINDOWS, kills - figures["kills"]):
                is_migrating = (folder / "statistics.json").exists()
                news, last_words = wave(folder, rng, count, turn == 0)
                told += news
                figures["kills"] += count
                figures["kills of a window that found old files"] += count * is_migrating
                figures["kills while an ending was unconfirmed"] += last_words.count("ending")
                figures["waves that left old files"] += (folder / "statistics.json").exists()
                figures["waves that left a journal"] += (folder / "games.sqlite-journal").exists()
        figures["endings kept"] += check(folder, start, told, old_keys[start])
        figures["folders"] += 1
        shutil.rmtree(folder)
    return figures


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kills", type=int)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for name, count in run(arguments.kills, arguments.seed, Path(scratch)).items():
            print(f"{name}: {count}")
