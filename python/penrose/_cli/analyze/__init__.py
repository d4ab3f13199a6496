"""`penrose analyze`."""

import argparse
import json
import os
import re
import sys
from contextlib import nullcontext

import numpy as np

from penrose import read_position
from penrose._arguments import whole_between
from penrose._cli.exits import remark
from penrose._cli.options import add_examples, add_timeout, suffix_of
from penrose._files import naming, read_all_text, read_text, replacing
from penrose._game import game_on, parse_save, view_before_last_move
from penrose._puzzle import from_code

from .findings import Findings, Problem, examine
from .report import paragraphs

HELP = "show the safe tiles in a position and why, or else the best guess"

_KINDS = "a .mine file, a typed position, a code or a saved game"
_CODE = re.compile(r"penrose\d+:", re.IGNORECASE)
_EXAMPLES = r"""examples:
  penrose analyze stuck.mine -o why.svg
  printf '????\n1121\n0000\n' | penrose analyze - --mines 2

typed positions have a row to a line:
  a clue is 1 to 8, a zero is 0 or a space, a hidden tile is ? # H or x, and a flag is F or *;
  a . is hidden unless another sign already is, and then it is a zero;
  labels, frames, emoji, printed lists and arrays, and this command's own output are read too"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", metavar="CODE|FILE", help=f"{_KINDS}, or - for standard input")
    parser.add_argument(
        "--mines", type=int, metavar="M", help="the board's total, flagged mines included"
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument("-o", "--output", metavar="FILE", help="also draw it, in an .svg file")
    add_timeout(parser, "each of the verdicts, the proof, the odds and the best move")
    add_examples(parser, _EXAMPLES)


def run(arguments: argparse.Namespace) -> int:
    source, output = arguments.source, arguments.output
    if output == "-":
        raise ValueError("-o needs a file, since the findings go to standard output")
    if output is not None:
        suffix_of(output, "a picture", ".svg")
    is_code = bool(_CODE.search(source)) and not os.path.lexists(source)
    with nullcontext() if is_code else naming("standard input" if source == "-" else source):
        problem = _problem(source if is_code else _text(source), arguments.mines)
        # A program gets a proof that stands without the flags.
        found = examine(problem, arguments.timeout, builds_on_flags=not arguments.json)
    if output is not None:
        with replacing(output) as file:
            file.write(_picture(problem, found).encode())
    if arguments.json:
        for shortfall in found.shortfalls:
            remark(shortfall)
        print(json.dumps(_record(problem, found)))
    else:
        print("\n\n".join(paragraphs(problem, found)))
    return 0


def _text(source: str) -> str:
    if source != "-":
        return read_text(source)
    if sys.stdin is None:
        raise ValueError("it is closed")
    return read_all_text(sys.stdin.buffer)


def _problem(text: str, mines: int | None) -> Problem:
    if "\0" in text:  # Such as a screenshot.
        raise ValueError(f"this is not text: give {_KINDS}")
    if text.lstrip().startswith("{"):
        game = parse_save(text)[0]
    elif _CODE.search(text):
        game = game_on(from_code(text))
    else:
        return Problem(*read_position(text, mines=mines))
    total = game.totals if mines is None else whole_between("mines", mines, 0, len(game.tiling))
    if game.status != "lost":
        return Problem(game.tiling, game.view, total, game.flags)
    remark("this game is lost, so this is the position before its last move")
    return Problem(game.tiling, view_before_last_move(game), total, game.flags)


def _picture(problem: Problem, found: Findings) -> str:
    if (odds := found.probabilities) is None:
        odds = np.full(len(problem.tiling), np.nan)
        odds[found.safe], odds[found.mined] = 0, 1
    return problem.tiling.to_svg(
        view=problem.view,
        flags=problem.flags,
        odds=odds,
        step=found.steps[-1] if found.steps else None,
        labels=problem.tiling.grid_size is None,  # The text calls those tiles by their numbers.
    )


def _record(problem: Problem, found: Findings) -> dict[str, object]:
    steps = [
        {
            "safe": step.safe.tolist(),
            "mined": step.mined.tolist(),
            "clues": step.clues.tolist(),
            "uses_counter": step.uses_counter,
            "totals": step.totals,
            "logic": step.logic,
            "text": step.describe(problem.name),
        }
        for step in found.steps
    ]
    return {
        "grid": problem.tiling.grid_size,
        "mines": problem.mines,
        "safe": found.safe,
        "mined": found.mined,
        "wrong_flags": found.wrong_flags,
        "complete": found.is_complete,
        "probabilities": None if found.probabilities is None else found.probabilities.tolist(),
        "best": found.best,
        "steps": steps,
    }
