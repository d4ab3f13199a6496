"""Files read the same however an editor saved them."""

import io
import json
import os
import subprocess
import sys

import pytest
from penrose import Boards, Game, Tiling, deal_many
from penrose._cli import main
from penrose._files import read_all_text, read_lines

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
    "utf-16, big-endian": lambda text: f"\ufeff{text}".encode("utf-16-be"),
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


@pytest.mark.parametrize("name", ["boards.jsonl", "game.json", "tiles.json"])
@pytest.mark.parametrize("ending", [b"\n", b"\r\n", b"\r"])
def test_a_stray_byte_between_json_values_is_reported_with_its_line(name, ending, folder, capsys):
    first, *rest = (folder / name).read_bytes().splitlines()
    (folder / name).write_bytes(ending.join([first, b"", b"\xe9", *rest]))
    assert main([*COMMANDS[name], str(folder / name)]) == 2
    assert "line 3" in capsys.readouterr().err


@pytest.mark.parametrize("word", [b"caf\xe9", "caf\ufffd".encode()], ids=["latin-1", "U+FFFD"])
@pytest.mark.parametrize("name", ["codes.txt", "boards.jsonl", "game.json"])
def test_a_stray_byte_spoils_only_its_word(name, word, folder, capsys):
    path = folder / name
    assert main([*COMMANDS[name], str(path)]) == 0
    picture, clean = capsys.readouterr().out, path.read_bytes()
    noted = clean.replace(b"{", b'{"note": "%s", ' % word, 1)
    path.write_bytes(word + b" " + clean if name == "codes.txt" else noted)
    assert main([*COMMANDS[name], str(path)]) == 0
    assert capsys.readouterr().out == picture


class SlowPipe(io.BytesIO):
    def read1(self, size):
        return super().read1(1)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_text_may_arrive_a_byte_at_a_time(encoding):
    data = "\ufeffé\r\n\r\n \U0001f4a3\rlast".encode(encoding)
    assert read_all_text(SlowPipe(data)) == "é\n\n \U0001f4a3\nlast"
    assert list(read_lines(SlowPipe(data))) == [(1, "é"), (3, "\U0001f4a3"), (4, "last")]


def test_a_repeated_key_takes_its_last_value(folder):
    path = folder / "boards.jsonl"
    path.write_text(f'{{"code": "{BOARDS[0].code}", "code": "{BOARDS[1].code}"}}')
    assert list(Boards.load(path)) == [BOARDS[1]]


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


@pytest.mark.parametrize(
    "data",
    [b"\x89PNG\r\n\x1a\n\0\0", b"PK\x03\x04\x1b[2J" + bytes(9999), "[1]".encode("utf-32")],
    ids=["png", "zip", "utf-32"],
)
@pytest.mark.parametrize(
    ("words", "name", "cause"),
    [
        ("solve", "file", "is not a board code"),
        ("solve", "file.jsonl", "must be a JSON object"),
        ("analyze", "file", "this is not text"),
        ("render --polygons", "file", "must hold an SVG"),
    ],
)
def test_a_binary_file_gets_one_short_line(tmp_path, capsys, data, words, name, cause):
    (path := tmp_path / name).write_bytes(data)
    assert main([*words.split(), str(path)]) == 2
    said = capsys.readouterr().err.removeprefix(f"penrose: {path}: ").removesuffix("\n")
    assert cause in said and said.isprintable() and len(said) < 300


@pytest.mark.parametrize(
    "command", ["solve", "analyze", "render --polygons", "generate -o", "list"]
)
def test_a_files_name_cannot_drive_the_terminal(capsys, command):
    assert main([*command.split(), "a\x1b[2J\x9b\u202e/b.npz"]) == 2
    said = capsys.readouterr().err
    assert r"a\x1b[2J\x9b\u202e" in said and said[:-1].isprintable()


@pytest.mark.posix_only
def test_nor_can_it_through_an_exception(tmp_path):
    (path := tmp_path / "a\x1b[2J.json").write_text("{")
    with pytest.raises(ValueError, match=r"a\\x1b\[2J\.json: "):
        Game.load(path)
