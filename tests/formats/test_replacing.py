"""A file is written as a hidden draft, which then takes its place."""

import os
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from penrose import Boards, Tiling, deal_many
from penrose._files import replacing

WRITER = """
import sys
from penrose._files import replacing
with replacing(sys.argv[1]) as file:
    file.write(b"theirs")
    print(flush=True)
    input()
"""


@pytest.fixture
def target(tmp_path):
    (path := tmp_path / "b.npz").write_bytes(b"old")
    return path


def write(path, data=b"new"):
    with replacing(path) as file:
        file.write(data)


def beside(target):
    return {path.name: path.read_bytes() for path in target.parent.iterdir()}


def test_a_target_that_cannot_be_replaced_is_named_and_kept(target, monkeypatch):
    def refuse(draft, _):
        raise PermissionError(13, "Access is denied", str(draft))

    monkeypatch.setattr(os, "replace", refuse)
    with pytest.raises(PermissionError) as raised:
        write(target)
    assert raised.value.filename == str(target) and beside(target) == {target.name: b"old"}


def test_the_draft_is_on_the_disk_before_it_takes_the_place(target, monkeypatch):
    seen = []
    monkeypatch.setattr(os, "fsync", lambda _: seen.append(sorted(beside(target).values())))
    write(target)
    assert seen == [[b"new", b"old"]] and beside(target) == {target.name: b"new"}


def test_a_killed_writer_leaves_the_old_file_and_hinders_no_other(target):
    pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", WRITER, target], **pipes) as process:
        assert process.stdout.readline()
        process.kill()
    assert target.read_bytes() == b"old"
    write(target)
    assert target.read_bytes() == b"new"


@pytest.mark.posix_only
def test_many_writers_at_once_all_succeed(target):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(write, [target] * 100))
    assert beside(target) == {target.name: b"new"}


@pytest.mark.posix_only
def test_an_old_file_keeps_its_mode_and_a_new_one_follows_the_umask(target):
    target.chmod(0o604)
    usual = os.umask(0o027)
    try:
        for path in (target, target.with_name("fresh")):
            write(path)
    finally:
        os.umask(usual)
    modes = {path.name: stat.S_IMODE(path.stat().st_mode) for path in target.parent.iterdir()}
    assert modes == {target.name: 0o604, "fresh": 0o640}


@pytest.mark.posix_only
def test_a_link_is_followed_and_a_circle_of_links_is_an_os_error(target):
    (link := target.with_name("link")).symlink_to(target)
    write(link)
    assert link.is_symlink() and target.read_bytes() == b"new"
    (circle := target.with_name("circle")).symlink_to("circle")
    with pytest.raises(OSError, match="symbolic links"):
        write(circle)


@pytest.mark.posix_only
def test_a_pipe_and_a_device_are_written_in_place(target):
    boards = deal_many(Tiling("p3", 80), 9, 300, seed=1)
    os.mkfifo(pipe := target.with_name("pipe.npz"))
    with ThreadPoolExecutor() as pool:
        received = pool.submit(pipe.read_bytes)
        boards.save(pipe)
    target.write_bytes(received.result())
    assert pipe.is_fifo() and list(Boards.load(target)) == list(boards)
    (device := target.with_name("null.npz")).symlink_to(os.devnull)
    for count in (0, 1, 300):
        boards[:count].save(device)
    assert device.is_char_device()
