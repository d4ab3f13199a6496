"""Guess-free boards from Simon Tatham's Mines (Debian: sgt-puzzles)."""

import hashlib
import os
import re
import shutil
import subprocess

import numpy as np

PROGRAM = shutil.which("sgt-mines", path=os.pathsep.join([*os.get_exec_path(), "/usr/games"]))


def generate(width, height, mines, count):
    command = [PROGRAM, "--generate", str(count), f"{width}x{height}n{mines}#1"]
    return subprocess.check_output(command, text=True, timeout=120).split()


def keystream(key, length):
    blocks = (hashlib.sha1(key.tobytes() + b"%d" % i).digest() for i in range(length // 20 + 1))
    return np.frombuffer(b"".join(blocks), np.uint8)[:length]


def decode(game_id):
    """The mine mask and the first click of a masked game ID."""
    *numbers, digits = re.fullmatch(r"(\d+)x(\d+):(\d+),(\d+),m(\w+)", game_id).groups()
    width, height, x, y = map(int, numbers)
    data = np.array(bytearray.fromhex(digits + "0" * (len(digits) % 2)), np.uint8)
    front, back = np.split(data, [len(data) // 2])
    back ^= keystream(front, len(back))
    back[-1] &= 0xFF << (-width * height % 8) & 0xFF
    front ^= keystream(back, len(front))
    return np.unpackbits(data, count=width * height).astype(bool), y * width + x
