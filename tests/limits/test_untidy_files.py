"""Files read the same however an editor saved them, and ambiguous ones name the line."""

import json
import os
import subprocess
import sys

import pytest
from penrose import Boards, Game, Tiling, deal_many
from penrose._cli import main
from penrose._files import read_json

BOARDS = deal_many(Tiling("p3", 80), 9, 2, seed=1)
POLYGONS = [[[0, 0], [1, 0], [1, 1], [0, 1]], [[1, 0], [2, 0], [2, 1]]]
COMMANDS = {
    "codes.txt": ["render", "--index", "1"],
    "boards.jsonl": ["render", "--index", "1"],
    "game.json": ["render"],
    "tiles.json": ["render", "--polygons"],
}
HABITS = {
    "mark": lambda text: text.encode("utf-8-sig"),
    "two marks": lambda text: f"\ufeff{text}".encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-32": lambda text: text.encode("utf-32"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "blanks": lambda text: f"\n{text}".replace("\n", " \t\n\n  ").encode(),
}


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "mes données"
    folder.mkdir()
    BOARDS.save(folder / "boards.jsonl")
    Game.from_board(BOARDS[0]).save(folder / "game.json")
    save = json.loads((folder / "game.json").read_text())
    (folder / "game.json").write_text(json.dumps(save, indent=1))
    (folder / "codes.txt").write_text("".join(f"{board.code}\n" for board in BOARDS))
    (folder / "tiles.json").write_text(json.dumps(POLYGONS, indent=1))
    return folder


@pytest.mark.parametrize("name", COMMANDS)
@pytest.mark.parametrize("habit", HABITS)
def test_an_untidy_file_gives_the_same_picture(name, habit, folder, capsys):
    path = folder / name
    assert main([*COMMANDS[name], str(path)]) == 0
    picture = capsys.readouterr().out
    path.write_bytes(HABITS[habit](path.read_text()))
    assert main([*COMMANDS[name], str(path)]) == 0
    assert capsys.readouterr().out == picture
    if name == "game.json":
        assert Game.load(path).board == BOARDS[0]


@pytest.mark.parametrize("name", COMMANDS)
def test_an_accented_path_works_in_an_ascii_locale(name, folder):
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    words = [*COMMANDS[name], folder / name, "-o", folder / "é.svg"]
    subprocess.run(
        [sys.executable, "-m", "penrose", *words], env=os.environ | ascii_only, check=True
    )
    assert (folder / "é.svg").read_text().startswith("<svg")


@pytest.mark.parametrize("name", COMMANDS)
@pytest.mark.parametrize("ending", [b"\n", b"\r\n", b"\r"])
def test_a_stray_byte_is_reported_with_its_line(name, ending, folder, capsys):
    first, *rest = (folder / name).read_bytes().splitlines()
    (folder / name).write_bytes(ending.join([first, b"", b"\xe9", *rest]))
    assert main([*COMMANDS[name], str(folder / name)]) == 2
    assert "line 3 is not UTF-8" in capsys.readouterr().err


def test_a_repeated_key_is_ambiguous(folder):
    path = folder / "boards.jsonl"
    path.write_text(f'\n{{"code": "{BOARDS[0].code}", "code": "{BOARDS[1].code}"}}')
    with pytest.raises(ValueError, match="line 2: the key 'code' is given more than once"):
        Boards.load(path)


def test_many_game_ids_with_options_are_read(tmp_path, capsys):
    (tmp_path / "ids.txt").write_text("4x4n1a:0,0,u0001\n" * 1500)
    assert main(["solve", str(tmp_path / "ids.txt")]) == 0
    assert capsys.readouterr().out.count("guess-free") == 1500


def test_an_empty_batch_is_saved_only_where_it_can_be_loaded(tmp_path):
    with pytest.raises(ValueError, match=r"no boards.*\.npz"):
        BOARDS[:0].save(tmp_path / "none.jsonl")
    assert not any(tmp_path.iterdir())
    BOARDS[:0].save(tmp_path / "none.npz")
    assert Boards.load(tmp_path / "none.npz").mines.shape == (0, 80)


def test_only_real_nesting_counts_toward_the_limit(tmp_path):
    value = '\\"' + "[" * 500 + "\\"
    for _ in range(100):
        value = ["]\\", value]
    path = tmp_path / "deep.json"
    path.write_text(json.dumps(value))
    assert read_json(path) == value
    path.write_text(json.dumps([value]))
    with pytest.raises(ValueError, match="nested too deeply"):
        read_json(path)


@pytest.mark.parametrize(
    "data", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", b"PK\x03\x04\x14\0", b"%PDF-1.4\n%\xe2\xe3\n"]
)
@pytest.mark.parametrize(
    ("read", "wanted"),
    [(Tiling.from_file, "polygons"), (Game.load, "a saved game"), (Boards.load, "JSON Lines")],
)
def test_every_text_reader_says_what_it_reads_in_place_of_a_binary_file(
    tmp_path, data, read, wanted
):
    (path := tmp_path / "file.jsonl").write_bytes(data)
    with pytest.raises(ValueError, match=f"this kind of file is not read.*; give .*{wanted}"):
        read(path)
