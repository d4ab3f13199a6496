import os
import pkgutil
import subprocess
import sys

import penrose.ui
import pytest
from penrose._cli import main


@pytest.mark.parametrize(
    ("words", "named"),
    [
        ("play --tiling nonesuch", "nonesuch"),
        ("--level hard", "hard"),
        ("--tiles 3", "3"),
        ("--tiles many", "many"),
        ("--tiles 100 --mines 100", "100"),
        ("--mines -1", "-1"),
        ("--seed -5", "-5"),
        ("--plain --no-guess", "--plain"),
        ("--logic pair", "--logic"),
        ("--difficulty deep", "deep"),
        ("--difficulty hard --plain", "--difficulty hard cannot be used with --plain"),
        ("--difficulty hard --code x", "--difficulty"),
        ("--grid 9", "30x16"),
        ("--grid 1x9", "width must be from 2"),
        ("--grid 3x9 --wrap", "wrapped grid's width must be from 4"),
        ("--grid 9x9 --mines 81", "81"),
        ("--grid 9x9 --tiling p3", "--grid"),
        ("--grid 9x9 --tiles 81", "--tiles cannot be used with --grid"),
        ("--grid 9x9 --shape wide", "--shape cannot be used with --grid"),
        ("--grid 9x9 --patch 1", "--patch cannot be used with --grid"),
        ("--grid 9x9 --code x", "--grid"),
        ("--tiling grid", "--grid 30x16"),
        ("--tiling graph", "unknown tiling"),
        ("--wrap", "--wrap can only be used with --grid"),
        ("--wrap --polygons x", "--wrap"),
        ("--shape wide --polygons x", "--shape"),
        ("--shape oval", "oval"),
        ("--shape 99:1", "99:1"),
        ("--patch -1", "-1"),
        ("--patch random --tiling 6.6.6", "repeats"),
        ("--patch 2 --tiling voronoi", "new every game"),
        ("--patch 2 --tiling nonesuch", "unknown"),
        ("--color", "--color"),
        ("dance", "dance"),
    ],
)
def test_bad_input_is_one_line_and_exit_2(capsys, words, named):
    assert main(words.split()) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert named in err


@pytest.mark.linux_only  # Only X11 can be left without a display.
def test_without_a_display_it_says_so(tmp_path):
    env = {name: value for name, value in os.environ.items() if name != "DISPLAY"}
    env["PENROSE_DATA_DIR"] = str(tmp_path)
    command = [sys.executable, "-m", "penrose"]
    done = subprocess.run(command, env=env, capture_output=True, text=True, timeout=30)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "display" in done.stderr


def test_only_the_gl_package_imports_pyglet():
    found = [module.name for module in pkgutil.walk_packages(penrose.ui.__path__, "penrose.ui.")]
    modules = [name for name in found if not name.startswith("penrose.ui.gl.")]
    assert "penrose.ui.board.gestures.mouse" in modules
    script = f"import sys, penrose._cli, {', '.join(modules)}; sys.exit('pyglet' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
