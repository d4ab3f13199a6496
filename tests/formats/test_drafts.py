"""A file is written as a hidden draft, which then takes its place."""

import ctypes
import errno
import os
import stat
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from penrose._files import replacing

WRITER = """
import sys
from penrose._internal import replacing
with replacing(sys.argv[1]) as file:
    file.write(b"theirs")
    print(flush=True)
    input()
"""


@pytest.fixture
def target(tmp_path):
    (path := tmp_path / "b[1].npz").write_bytes(b"old")
    return path


@pytest.fixture
def reader(target, monkeypatch):
    """Has the target open. Elsewhere than on Windows, that system's rules are put in force."""
    replace, unlink = os.replace, os.unlink

    def refuse(path, is_open=False):
        if is_open or not path.stat().st_mode & stat.S_IWRITE:
            raise PermissionError(errno.EACCES, "Access is denied")

    with target.open("rb") as file:
        if sys.platform != "win32":
            monkeypatch.setattr(
                os, "replace", lambda old, new: refuse(new, not file.closed) or replace(old, new)
            )
            monkeypatch.setattr(os, "unlink", lambda path: refuse(path) or unlink(path))
        elif hasattr(ctypes.cdll.ntdll, "wine_get_version"):  # Wine replaces a read-only file.
            monkeypatch.setattr(os, "replace", lambda old, new: refuse(new) or replace(old, new))
        yield file


def write(path, data=b"new"):
    with replacing(path) as file:
        file.write(data)


def beside(target):
    return {path.name: path.read_bytes() for path in target.parent.iterdir()}


def another_writer(target):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    process = subprocess.Popen([sys.executable, "-c", WRITER, target], **pipes)
    assert process.stdout.readline()
    return process


def test_a_target_that_is_open_for_a_moment_is_waited_for(target, reader, monkeypatch):
    monkeypatch.setattr(time, "sleep", lambda seconds: reader.close())
    write(target)
    assert reader.closed and beside(target) == {target.name: b"new"}


def test_a_target_that_stays_open_is_named_and_kept(target, reader):
    with pytest.raises(PermissionError) as raised:
        write(target)
    assert raised.value.filename == str(target) and beside(target) == {target.name: b"old"}


def test_a_read_only_target_leaves_no_draft(target, reader):
    reader.close()
    target.chmod(stat.S_IREAD)
    with pytest.raises(PermissionError):
        write(target)
    target.chmod(stat.S_IREAD | stat.S_IWRITE)
    assert beside(target) == {target.name: b"old"}


def test_a_read_only_draft_of_an_earlier_run_is_removed(target, reader):
    reader.close()
    target.with_name(f".{target.name}.0badf00d.tmp").touch(stat.S_IREAD)
    write(target)
    assert beside(target) == {target.name: b"new"}


def test_the_next_run_removes_a_killed_runs_draft_and_nothing_else(target):
    others = {f".{target.name}.notes.tmp": b"mine", ".other.0badf00d.tmp": b"mine"}
    for name, data in others.items():
        target.with_name(name).write_bytes(data)
    with another_writer(target) as process:
        process.kill()
    assert len(list(target.parent.iterdir())) > 3
    write(target)
    assert beside(target) == {target.name: b"new", **others}


def test_the_draft_of_a_run_that_is_still_writing_stays(target):
    with another_writer(target) as process:
        write(target)
        assert target.read_bytes() == b"new"
        assert process.communicate(b"\n")[1] == b""
    assert beside(target) == {target.name: b"theirs"}


def test_a_draft_that_waits_for_its_target_stays(target, reader, monkeypatch):
    def overtake(seconds):
        reader.close()
        write(target, b"first")

    monkeypatch.setattr(time, "sleep", overtake)
    write(target, b"last")
    assert reader.closed and beside(target) == {target.name: b"last"}


@pytest.mark.posix_only
def test_a_draft_that_is_swept_before_it_is_locked_is_made_again(target, monkeypatch):
    import fcntl

    def overtake(*arguments):
        monkeypatch.undo()
        write(target, b"first")
        fcntl.flock(*arguments)

    monkeypatch.setattr(fcntl, "flock", overtake)
    write(target, b"last")
    assert beside(target) == {target.name: b"last"}


def test_many_writers_at_once_all_succeed(target):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(write, [target] * 100))
    assert beside(target) == {target.name: b"new"}
