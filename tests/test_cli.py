"""`penrose list`, `generate`, `solve` and `render`."""

import contextlib
import json
import os
import re
import shlex
import signal
import subprocess
import sys
import textwrap
from pathlib import Path

import numpy as np
import pytest
from penrose import Board, Boards, Game, Tiling, deal, deal_many
from penrose._cli import main, play

SAMPLES = Path(__file__).parent / "samples"
COMMAND = [sys.executable, "-m", "penrose"]
EASY = deal(Tiling("p3", 200), 20, seed=1, logic="single")
COIN_TOSS = Board(Tiling.grid(2, 2), [0, 0, 0, 1], 0)


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def run(capsys):
    return lambda words: (main(shlex.split(words)), *capsys.readouterr())


def launch(words, **options):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
    return subprocess.Popen(COMMAND + words.split(), text=True, **pipes)


def folder():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


def test_list_has_every_tiling(run):
    rows = {line.split()[0]: line.split()[1:5] for line in run("list")[1].splitlines()[1:]}
    assert list(rows) == run("list --names")[1].split() == Tiling.names()
    assert rows["4.4.4.4"] == ["8.00", "10", "40", "99"]


@pytest.mark.parametrize("name", ["b.npz", "b.jsonl"])
def test_the_reported_seed_repeats_the_boards_and_the_tiling(run, name):
    status, out, err = run(
        f"generate --tiling voronoi --level beginner --count 50 --first 9 --start random -o {name}"
    )
    assert (status, out) == (0, "")
    seed = int(err.removeprefix("penrose: seed "))
    tiling = Tiling("voronoi", 80, seed=seed)
    same = deal_many(tiling, tiling.mines_for("beginner"), 50, first=9, seed=seed, start="random")
    assert list(Boards.load(name)) == list(same)


@pytest.mark.parametrize(
    ("words", "options"),
    [
        ("--plain", {"no_guess": False}),
        ("--logic pair --start 3", {"logic": "pair", "start": 3}),
        ("--method uniform --timeout none", {"method": "uniform"}),
    ],
)
def test_options_reach_the_dealer(run, words, options):
    out = run(f"generate --grid 9x8 --mines 15 --count 9 --seed 4 {words}")[1]
    codes = [board.code for board in deal_many(Tiling.grid(9, 8), 15, 9, seed=4, **options)]
    assert [json.loads(line)["code"] for line in out.splitlines()] == codes


@pytest.mark.parametrize(
    ("words", "named"),
    [
        ("generate --tiling p4", "p4"),
        ("generate --grid 9", "30x16"),
        ("generate --count -1", "-1"),
        ("generate --start 999", "999"),
        ("generate --threads 0", "threads"),
        ("generate --timeout nan", "nan"),
        ("generate --plain --logic deep", "--plain"),
        ("generate -o b.csv", "b.csv"),
        ("generate -o missing/b.npz", "missing"),
        ("generate --count 1000000000000 -o b.npz", "GiB"),
        ("generate --count 1000000000000 -o b.jsonl", "GiB"),
        ("generate -o b.mbf", "grid"),
        ("generate --grid 9x9 --count 2 -o b.mbf", "one board"),
        ("solve missing.npz", "missing.npz"),
        ("solve nonsense", "nonsense"),
        ("solve 30x16n99#1", "layout"),
        ("render", "--tiling"),
        ("render --tiling p3 --solution", "--solution"),
        ("render --tiling p3 -o b.png", ".svg"),
        (f"render {COIN_TOSS.code} --index 1 -o b.svg", "0 to 0"),
    ],
)
def test_bad_input_is_one_line_and_leaves_nothing(run, words, named):
    status, out, err = run(words)
    assert (status, out, err.count("\n"), folder()) == (2, "", 1, {})
    assert named in err


def test_a_timeout_names_the_board(run):
    Path("b.npz").write_bytes(b"old")
    hopeless = "--grid 30x16 --mines 200 --method uniform --timeout 0.01"
    status, _, err = run(f"generate {hopeless} --first 70 -o b.npz")
    assert (status, "board 70" in err, folder()) == (3, True, {"b.npz": b"old"})


@pytest.mark.linux_only
@pytest.mark.parametrize(("name", "stop"), [("b.npz", signal.SIGTERM), ("b.jsonl", signal.SIGINT)])
def test_a_signal_leaves_the_old_file(name, stop):
    Path(name).write_bytes(b"old")
    with launch(
        f"generate --tiles 30 --count 1000000 --logic deep -o {name}",
        preexec_fn=lambda: signal.signal(stop, signal.SIG_DFL),
    ) as process:
        assert "seed" in process.stderr.readline()
        process.send_signal(stop)
        assert (process.wait(20), process.stderr.read()) == (128 + stop, "")
    assert folder() == {name: b"old"}


@pytest.mark.linux_only
@pytest.mark.parametrize("name", ["b.npz", "b.jsonl"])
def test_a_failed_write_leaves_the_old_file(name):
    import resource

    Path(name).write_bytes(b"old")
    with launch(
        f"generate --count 2000 -o {name}",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000)),
    ) as process:
        assert process.stderr.readlines()[1:] == [f"penrose: {name}: File too large\n"]
    assert (process.returncode, folder()) == (2, {name: b"old"})


@pytest.mark.system
def test_an_endless_stream_ends_quietly_with_its_pipe():
    with launch("generate --count 1000000000000 --seed 1") as process:
        assert json.loads(process.stdout.readline())["index"] == 0
        process.stdout.close()
        assert (process.wait(20), process.stderr.read()) == (141, "penrose: seed 1\n")


@pytest.mark.linux_only
def test_progress_shows_on_a_terminal():
    import termios

    screen, terminal = os.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    with launch("generate --count 25 -o b.npz", stderr=terminal):
        os.close(terminal)
        shown = b""
        with contextlib.suppress(OSError):
            while data := os.read(screen, 4096):
                shown += data
    os.close(screen)
    assert b"25/25" in shown


@pytest.mark.system
def test_solve_reads_a_list_with_wrapped_codes_from_a_pipe():
    text = f"\ufeff{textwrap.fill(EASY.code, 20)}\r\n\n '{COIN_TOSS.code}'\n4x4:0,0,u0001\n"
    with launch("solve -", stdin=subprocess.PIPE, encoding="utf-8") as process:
        assert process.communicate(text)[0].splitlines() == [
            "board 0: guess-free, by single logic",
            "board 1: needs a guess, after 1 of 3 safe tiles",
            "board 2: guess-free, by single logic",
        ]
    assert process.returncode == 1


def test_a_stray_line_is_blamed_and_not_the_code_before_it(run):
    Path("codes.txt").write_text(f"{EASY.code}\n\n{EASY.code[20:]}\n")
    status, out, err = run("solve codes.txt")
    assert (status, out.count("\n"), "codes.txt: line 3:" in err) == (2, 1, True)


def test_solve_reads_every_kind_of_file(run):
    Game.from_board(EASY).save("game.json")
    Path("tidy.json").write_text(json.dumps(json.loads(Path("game.json").read_text()), indent=2))
    for name in ("b.npz", "b.jsonl", "b.mbf", "B.ABF"):
        run(f"generate --grid 9x9 --mines 10 --seed 1 -o {name}")
    for source in (EASY.code, *folder()):
        status, out, _ = run(f"solve {source}")
        assert (status, out.split(",")[0]) == (0, "board 0: guess-free"), source


def test_render_draws_what_was_asked_for(run):
    assert run(f"render {EASY.code}") == (0, EASY.to_svg(), "")
    assert run("render --tiling p2 --tiles 40")[1] == Tiling("p2", 40).to_svg()
    path = SAMPLES / "boards-v1.npz"
    assert run(f"render '{path}' --index 2 --solution -o b.svg") == (0, "", "")
    assert folder() == {"b.svg": Boards.load(path)[2].to_svg(solution=True).encode()}


def test_a_jsonl_file_is_never_taken_for_a_list_of_codes(run):
    Path("b.jsonl").write_text("// mine\n" + (SAMPLES / "boards-v1.jsonl").read_text())
    assert "b.jsonl: line 1: each line must be a JSON object" in run("solve b.jsonl")[2]


@pytest.fixture
def opened(monkeypatch):
    """The games that `play` would show."""
    games, choose = [], play.choose_opening

    def stop_before_the_window(*arguments):
        games.append(choose(*arguments).game)
        raise KeyboardInterrupt

    monkeypatch.setenv("PENROSE_DATA_DIR", str(Path("data").resolve()))
    monkeypatch.setattr(play, "choose_opening", stop_before_the_window)
    return games


@pytest.mark.parametrize("name", Tiling.names())
def test_every_command_takes_every_tiling(run, opened, name):
    options = f"--tiling {name} --level beginner --seed 1"
    tiling = Tiling(name, 80, seed=1)
    board = deal(tiling, tiling.mines_for("beginner"), seed=1)
    assert json.loads(run(f"generate {options}")[1])["code"] == board.code
    assert run(f"render {options}")[:2] == (0, tiling.to_svg())
    Path("codes.txt").write_text(f"Try it:\n> {board.code}.")
    for kind in ("npz", "jsonl"):
        run(f"generate {options} -o {name}.{kind}")
    chat = f"'Try/see **{board.code}**.'"
    for source in (board.code, chat, "codes.txt", f"{name}.npz", f"{name}.jsonl"):
        assert run(f"solve {source}")[0] == 0
        assert run(f"render {source}") == (0, board.to_svg(), "")
    assert "cut short" in run(f"solve {board.code[:-1]}")[2]
    for words in (options, f"--code {board.code}", f"--code {chat}"):
        run(f"play {words}")
    assert [game.board for game in opened[1:]] == [board, board]
    assert opened[0].tiling.name == name


@pytest.mark.parametrize("command", ["solve", "render", "play --code"])
def test_two_codes_in_one_argument_are_refused(run, opened, command):
    status, _, err = run(f"{command} '{EASY.code} or {COIN_TOSS.code}.'")
    assert (status, "two different" in err) == (2, True)


@pytest.mark.parametrize("command", ["solve", "render", "analyze", "render --polygons"])
@pytest.mark.parametrize("name", ["a.avf", "a.EVF", "a.rmv", "a.mvf", "a.rawvf", "raw.txt"])
def test_a_replay_is_told_that_replays_are_not_read(run, command, name):
    raw = b"RawVF_Version: Rev6\nTimestamp: 2027-01-01T10:00:00\n"
    Path(name).write_bytes(raw if "raw" in name else b"\xff\xfeA\0")
    status, _, err = run(f"{command} {name}")
    assert status == 2 and f"{name}: replays are not read" in err


@pytest.mark.slow
@pytest.mark.parametrize("command", ["play", "generate", "render", "solve"])
def test_no_message_gives_python_advice(run, opened, command):
    values = ["grid", "custom", "penrose", "-1", "0", "79", "9" * 30, "nan", "", "1x1", "a.json"]
    Path("a.json").write_text("[[[0, 0], [1, 0], [0, 1]], [[5, 5], [6, 5], [5, 6]]]")
    run("generate --tiles 40 -o b.npz")
    with np.load("b.npz") as arrays:
        np.savez("edges.npz", **dict(arrays, edge_index=arrays["edge_index"][:, 2:]))
    usage = subprocess.run([*COMMAND, command, "--help"], capture_output=True, text=True).stdout
    options = re.findall(r"^  (--[\w-]+) ", usage, re.MULTILINE)
    tries = [f"{option}={value}" for option in options for value in values]
    tries += ["edges.npz", "a.json", "--plain --logic deep", "--polygons a.json -o b.jsonl"]
    first = {"solve": f"solve {EASY.code}", "generate": "generate --timeout 0.05"}.get(command)
    errors = [run(f"{first if first and '-' in words else command} {words}")[2] for words in tries]
    advice = re.compile(
        r"Tiling[.(]|Boards?\.|\bNone\b|\bTrue\b|\b[a-z]+_[a-z]+ ?[=(:]|\b[a-z]+=(?!\S)"
    )
    assert len(set(errors)) > 5 and not list(filter(advice.search, errors))
