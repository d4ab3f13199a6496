"""Runs the benchmarks, and writes their figures into docs/performance.md and the README.

scripts/figures sets up what it needs, and starts it. A pair of comments in the page names a
benchmark's command and holds its output. The closing one has a checksum, so a test finds any figure
that was changed by hand.
"""

import argparse
import os
import platform
import re
import shlex
import subprocess
import sys
import textwrap
import zlib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PAGE, README = ROOT / "docs" / "performance.md", ROOT / "README.md"
BLOCK = re.compile(r"<!-- run (.+?) -->\n(.*?)<!-- end (\w*) -->", re.DOTALL)
HEADLINES = re.compile(r"(?<=<!-- figures -->\n).*?(?=\n<!-- end -->)", re.DOTALL)


def checksum(command: str, text: str) -> str:
    return f"{zlib.crc32(f'{command} {text}'.encode()):08x}"


def cell(page: str, *first_cells: str, column: int) -> str:
    """Of the first row that begins so, without its error or range."""
    row = re.search(rf"^\| {re.escape(' | '.join(first_cells))} \|.*", page, re.MULTILINE)
    if not row:
        raise SystemExit(f"the page has no row for {first_cells}")
    return row[0].split("|")[1 + column].split()[0].removesuffix("×")


def headlines(page: str) -> str:
    dealing = cell(page, "30×16, 99", column=4)
    steps = float(cell(page, "penrose, guess-free", column=2))
    corner, opening = (
        float(cell(page, "Expert", click, column=2))
        for click in ("Safe corner", "Opening at (3, 3)")
    )
    return textwrap.fill(
        f"On one thread it deals guess-free Expert boards {dealing} times as fast as the faster of "
        "Simon Tatham's Mines and ms-toollib. Its Gymnasium vector environment, on guess-free "
        f"boards, makes {steps:.0f} times the steps of the faster of Jumanji and EnvPool. "
        f"`best_move` wins {corner:.1f}% of plain Expert games from a safe corner, and "
        f"{opening:.1f}% from an opening.",
        100,
    )


def machine() -> str:
    about = Path("/proc/cpuinfo").read_text()
    model = re.search(r"model name\s*: (.*)", about)
    vectors = "AVX-512" if "avx512vbmi" in about else "AVX2" if "avx2" in about else "no AVX2"
    rust = subprocess.check_output(["rustc", "--version"], text=True).split()[1]
    return (
        f"{os.cpu_count()} cores of {model[1] if model else platform.machine()} with {vectors}, "
        f"Rust {rust}, Python {platform.python_version()}"
    )


def measured(command: str, peers: argparse.Namespace) -> str:
    script, *words = shlex.split(command)
    python = peers.environments if script == "environments.py" else sys.executable
    words += ["--peer", peers.puzzles] if script == "dense_puzzles.py" else []
    output = subprocess.check_output([python, ROOT / "benches" / script, *words], text=True)
    return f"\n{output.strip()}\n\n<sub>`{command}`, on {machine()}</sub>\n\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="*", help="renews the commands that begin with any of these")
    parser.add_argument("--environments", required=True, help="a Python with Jumanji and EnvPool")
    parser.add_argument("--puzzles", required=True, help="a Python with minesweepervariants")
    arguments = parser.parse_args()
    commands = [block[1] for block in BLOCK.finditer(PAGE.read_text("utf-8"))]
    if not (chosen := [it for it in commands if it.startswith(tuple(arguments.only) or "")]):
        parser.error(f"the page runs none of those, but {commands}")
    for command in chosen:
        print(command, file=sys.stderr)
        text, page = measured(command, arguments), PAGE.read_text("utf-8")
        old = next(block for block in BLOCK.finditer(page) if block[1] == command)
        new = f"<!-- run {command} -->\n{text}<!-- end {checksum(command, text)} -->"
        PAGE.write_text(page[: old.start()] + new + page[old.end() :], "utf-8")
    subprocess.check_call([sys.executable, ROOT / "benches" / "chart.py"])
    words = headlines(PAGE.read_text("utf-8"))
    README.write_text(HEADLINES.sub(words, README.read_text("utf-8")), "utf-8")


if __name__ == "__main__":
    main()
