"""A command whose output did not all arrive never says that it is done."""

import errno
import io
import os
import subprocess
import sys
from pathlib import Path

import pytest
from penrose._cli import main

CODE = "penrose1:p3:80:aaaaaaaacicaaiaaaaace:841ef87f"
TO_STDOUT = [
    "--help",
    "--version",
    "play --help",
    "list --names",
    "generate --seed 1 --count 3",
    f"solve {CODE}",
    f"render {CODE}",
]
TO_FILE = [
    *(f"generate --seed 1 --grid 9x9 -o b.{kind}" for kind in ("npz", "jsonl", "mbf")),
    f"render {CODE} -o b.svg",
]
# Help, lines of text and bytes each reach stdout in a way of their own.
each_way_to_stdout = pytest.mark.parametrize(
    ("words", "unbuffered"), [("--help", "1"), ("list --names", ""), (f"render {CODE}", "1")]
)


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def launch(words, unbuffered="", **options):
    return subprocess.Popen(
        [sys.executable, "-m", "penrose", *words.split()],
        env=os.environ | {"PYTHONUNBUFFERED": unbuffered},
        **dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE) | options,
    )


def ending(process):
    """The status, and all that was said but the seed."""
    with process:
        said = process.stderr.read().decode().splitlines()
    return process.returncode, [line for line in said if line != "penrose: seed 1"]


def file_size_limit(size):
    import resource

    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


@each_way_to_stdout
def test_a_pipe_that_nobody_reads(words, unbuffered):
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "wb") as pipe:
        assert ending(launch(words, unbuffered, stdout=pipe)) == (141, [])


@pytest.mark.parametrize(
    ("words", "unbuffered"),
    [("render --grid 99x99", "1"), ("generate --seed 1 --plain --grid 500x500", "")],
)
def test_a_pipe_that_closes_during_the_last_write(words, unbuffered):
    process = launch(words, unbuffered)
    assert process.stdout.read(1)
    process.stdout.close()
    assert ending(process) == (141, [])


@pytest.mark.parametrize(("name", "status"), [(None, 141), ("a?b.svg", 2)])
def test_windows_calls_a_closed_pipe_an_invalid_argument(name, status, monkeypatch):
    class Refusing(io.StringIO):
        def write(self, text):
            raise OSError(errno.EINVAL, "Invalid argument", name)

    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", Refusing())
        patch.setattr(sys, "platform", "win32")
        assert main(["list", "--names"]) == status


@pytest.mark.linux_only
@pytest.mark.parametrize("words", TO_STDOUT)
def test_stdout_on_a_full_disk(words):
    with Path("/dev/full").open("wb") as full:
        process = launch(words, stdout=full)
    assert ending(process) == (2, ["penrose: No space left on device"])


@pytest.mark.linux_only
@each_way_to_stdout
def test_stdout_with_room_for_all_but_the_last_byte(words, unbuffered):
    size = len(launch(words).communicate()[0])
    with Path("out").open("wb") as file:
        process = launch(words, unbuffered, stdout=file, preexec_fn=file_size_limit(size - 1))
    assert ending(process) == (2, ["penrose: File too large"])


@pytest.mark.linux_only
@pytest.mark.parametrize("words", ["play --help", f"render {CODE}"])
def test_no_stdout_at_all(words):
    process = launch(words, preexec_fn=lambda: os.close(1))
    assert ending(process) == (2, ["penrose: Bad file descriptor"])


@pytest.mark.linux_only
@pytest.mark.parametrize(("words", "status"), [("generate", 0), ("solve nonsense", 2)])
def test_a_full_stderr_changes_no_status(words, status):
    with Path("/dev/full").open("wb") as full, launch(words, stderr=full) as process:
        process.communicate()
    assert process.returncode == status


@pytest.mark.linux_only
@pytest.mark.parametrize("words", TO_FILE)
def test_a_file_on_a_full_disk(words, capfd):
    Path(name := words.split()[-1]).symlink_to("/dev/full")
    assert main(words.split()) == 2
    said = capfd.readouterr().err.removeprefix("penrose: seed 1\n")
    assert said == f"penrose: {name}: No space left on device\n"


@pytest.mark.linux_only
@pytest.mark.parametrize("words", TO_FILE)
def test_a_file_with_room_for_all_but_the_last_byte(words):
    assert main(words.split()) == 0
    size = Path(name := words.split()[-1]).stat().st_size
    Path(name).unlink()
    process = launch(words, preexec_fn=file_size_limit(size - 1))
    assert ending(process) == (2, [f"penrose: {name}: File too large"])
    assert not any(Path().iterdir())


@pytest.mark.slow
@pytest.mark.linux_only
def test_an_npz_file_may_fail_at_any_byte():
    script = """if True:
        import os, resource, penrose
        boards = penrose.deal_many(penrose.Tiling.grid(4, 4), 1, 2, seed=1)
        boards.save("b.npz")
        for size in range(0, os.path.getsize("b.npz"), 11):
            resource.setrlimit(resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))
            try:
                boards.save("cut.npz")
            except OSError as error:
                print(error.strerror)
    """
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (set(done.stdout.splitlines()), done.stderr) == ({"File too large"}, "")
    assert [path.name for path in Path().iterdir()] == ["b.npz"]
