"""Files that are dropped on the window."""

import json
import os
import re
import socket
import threading

import penrose
import pytest
from custom.shapes import box, bricks, squares
from penrose import Game, Tiling
from penrose.ui.session import files

from .dragging import URI_LIST, drag_onto
from .headless import Player
from .moves import deal, mined_tiles, settle, win
from .situations import pressed, shown, top
from .test_dealing import hopeless
from .test_storage import SAMPLES, warnings

BOARD = penrose.deal(Tiling.grid(9, 9), 10, seed=1)


def drop(player, *paths):
    player.app.on_drop([str(path) for path in paths])
    settle(player)
    return player


def written(path, content):
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


@pytest.fixture
def wall(tmp_path):
    return written(tmp_path / "wall.json", json.dumps(bricks(8, 8)))


def test_tiles_start_a_game_at_the_players_level_and_new_game_keeps_them(wall):
    player = drop(pressed(Player(level="expert", difficulty="easy"), "f1"), wall)
    tiling = Tiling.from_polygons(bricks(8, 8))
    assert top(player) is player.app.bar and warnings_of(player) == []
    for _ in range(2):
        assert (player.game.tiling, player.game.mines) == (tiling, tiling.mines_for("expert"))
        assert player.session.spec.difficulty == "easy" and win(player).is_counted
        player.press("n")


def test_a_drawing_is_played(tmp_path):
    path = written(tmp_path / "no suffix", penrose.deal(Tiling("hat", 60), 8, seed=1).to_svg())
    player = drop(Player(), path)
    assert player.game.tiling == Tiling.from_file(path) and len(player.game.tiling) == 60
    assert win(player).why_unranked == "the tiling is custom"


def test_what_is_left_out_of_a_map_is_named_until_the_next_game(tmp_path):
    rings = {f"Shire {i}": ring for i, ring in enumerate(squares(5, 5))}
    rings |= {"Atoll": box(9, 9, 1, 1), "Twice": rings["Shire 3"]}
    features = [
        {
            "type": "Feature",
            "properties": {"name": name},
            "geometry": {"type": "Polygon", "coordinates": [[*ring, ring[0]]]},
        }
        for name, ring in rings.items()
    ]
    text = json.dumps({"type": "FeatureCollection", "features": features})
    player = drop(Player(), path := written(tmp_path / "map.geojson", text))
    assert len(player.game.tiling) == 25 and "Left out" in shown(player)
    told = warnings_of(player)
    assert len(told) == 2 and all(name in " ".join(told) for name in ("Atoll", "Twice"))
    assert warnings_of(pressed(drop(player, path), "n")) == []


def warnings_of(player):
    player.flush = lambda: None
    return warnings(player)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", ["code.txt", "id", "one.jsonl"])
def test_a_file_with_a_code_is_played_as_if_pasted(tmp_path, name, encoding):
    texts = {
        "code.txt": f"[10:15] Try this:\r\n{BOARD.code}\r\n",
        "id": "4x4:0,0,u0021",
        "one.jsonl": json.dumps({"code": BOARD.code}),
    }
    player = drop(Player(), written(tmp_path / name, texts[name].encode(encoding)))
    assert player.game.board == penrose.Board.from_code(texts[name])
    assert player.session.attempt.unranked == "shared"


def test_an_mbf_file_is_played(tmp_path):
    player = drop(Player(), written(tmp_path / "board.MBF", BOARD.to_mbf()))
    assert (player.game.board.mines == BOARD.mines).all() and player.game.status == "playing"


def test_a_saved_game_goes_on_or_if_it_is_over_begins_again(tmp_path):
    game, path = Game.from_board(BOARD), tmp_path / "save.json"
    game.flag(mined_tiles(game)[0])
    game.save(path)
    player = drop(Player(), path)
    assert player.game.moves == game.moves and not win(player).is_ranked
    game.reveal(mined_tiles(game)[1])
    game.save(path)
    assert drop(player, path).game.moves == game.moves[:1]
    Game(BOARD.tiling, 10, seed=1).save(path)
    assert deal(drop(player, path)).model.prover.proof == "proven"


@pytest.mark.parametrize("path", sorted(SAMPLES.glob("*game*.json")), ids=lambda path: path.name)
def test_every_sample_of_a_save_is_played_or_refused_for_having_no_tiles(path):
    player, saved = drop(Player(), path), Game.load(path)
    if saved.tiling.name == "graph":
        assert "bare graph" in player.app.messages.current
    else:
        assert (player.game.tiling, player.game.board) == (saved.tiling, saved.board)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("gone.svg", None, "no such file"),
        ("empty.svg", " \n", "it is empty"),
        ("photo.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "give SVG, GeoJSON"),
        ("notes.txt", "Buy milk", "give SVG, GeoJSON"),
        ("cut.json", "[[[0, 0], [1, 0]", "line 1"),
        ("apart.json", json.dumps([*squares(3, 3), [[8, 8], [9, 8], [9, 9]]]), "piece"),
        ("short.mbf", b"\x09", "MBF"),
        ("newer.json", '{"format": "penrose-game", "version": 99}', "version"),
        ("two.txt", f"{BOARD.code}\n4x4:0,0,u0021", "two different"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 12 else "",
)
def test_a_bad_file_is_named_with_its_fault_and_the_game_goes_on(tmp_path, name, content, cause):
    player, path = deal(Player()), tmp_path / name
    game = player.game
    drop(player, path if content is None else written(path, content))
    said = player.app.messages.current
    assert said.startswith(f"Cannot open {name}: ") and str(tmp_path) not in said
    # Windows and Wine each have words of their own for a missing file.
    assert cause in re.sub("the system cannot find the file|file not found", "no such file", said)
    assert player.game is game and player.model.moves.are_allowed


def test_a_folder_several_files_and_no_file_each_get_a_notice(tmp_path, wall):
    player = Player()
    game = player.game
    assert "it is a folder" in shown(drop(player, tmp_path))
    assert "one file at a time, not 2" in shown(drop(player, wall, wall))
    assert "Only a file" in shown(drop(player))
    assert player.game is game
    assert warnings_of(drop(player, wall)) == []


@pytest.mark.linux_only
def test_a_pipe_is_not_waited_for_and_any_name_can_be_shown(tmp_path):
    path = tmp_path / os.fsdecode(b"pi\xffpe\x07")
    os.mkfifo(path)
    assert "Cannot open pi?pe?: it is not an ordinary file" in shown(drop(Player(), path))


def test_a_slow_file_is_announced_and_can_be_canceled(wall, monkeypatch):
    ended = threading.Event()

    def read_forever(*_):
        try:
            hopeless(timeout=20).reveal(7)
        finally:
            ended.set()

    monkeypatch.setattr(files, "read_tiling", read_forever)
    player = Player()
    game = player.game
    player.app.on_drop([str(wall)])
    player.host.advance(1)
    assert "Reading the file…" in shown(player)
    player.click("Cancel")
    assert ended.wait(5)
    player.host.run_posted()
    assert player.game is game and warnings_of(player) == []


@pytest.mark.linux_only
def test_the_names_in_a_drop_are_read_as_file_managers_write_them():
    from penrose.ui.gl.xdnd import paths_in

    lines = {
        b"file:///a%20b/%C3%A9%23%3F%25.svg": ["/a b/é#?%.svg"],
        b"file:///raw #1?.svg\0": ["/raw #1?.svg"],
        b"file:///latin-%E9": [os.fsdecode(b"/latin-\xe9")],
        b"file:/one\r\n# a comment\r\nfile://localhost/two\r\n": ["/one", "/two"],
        f"file://{socket.gethostname()}/here".encode(): ["/here"],
        b"file://elsewhere.invalid/there\r\nhttps://example.invalid/map.svg": [],
    }
    assert {line: paths_in(line) for line in lines} == lines


def test_files_are_dropped_through_a_real_x_server(desktop, tmp_path):
    window = desktop.play("--level", "beginner")
    many = ["text/plain", "UTF8_STRING", "STRING", "TEXT", URI_LIST]
    for side, name, types in [(6, b"a wall #1 \xc3\xa9", [URI_LIST]), (7, b"latin \xe9", many)]:
        path = written(tmp_path / os.fsdecode(name), json.dumps(squares(side, side)))
        assert drag_onto(window, f"{path.as_uri()}\r\n".encode(), types)
        window.wait_for_title(f"Custom tiling, {side * side} tiles - Ready")
    assert not drag_onto(window, b"words", ["text/plain"])
    assert not drag_onto(window, b"https://example.invalid/map.svg")
    assert not drag_onto(window, None)
    assert drag_onto(window, (tmp_path / os.fsdecode(b"gone \xff")).as_uri().encode())
    window.click(window.points(Tiling.grid(7, 7))[24])
    window.wait_for_title("49 tiles - ")
    window.press("t", "Down", "3", "Return")
    window.wait_for_title("Large - Ready")
