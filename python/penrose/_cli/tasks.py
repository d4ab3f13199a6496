"""`penrose tasks`."""

import argparse
import json
import sys
from contextlib import closing, nullcontext
from functools import partial

from penrose import tasks
from penrose._arguments import seed_or_fresh
from penrose._files import replacing
from penrose._memory import rows_per_slice, thread_count
from penrose._reasoning import LOGIC_LEVELS
from penrose._spec import DEFAULT
from penrose._tasks import solutions_of

from .options import add_examples, add_tiling, add_timeout, chosen_tiling, suffix_of
from .streams import add_stream, chosen_indices, in_chunks

HELP = "write tasks for language models, with proven answers, as JSON Lines"

_EXAMPLES = """examples:
  penrose tasks --grid 8x8 --mines 12 --count 10000 --seed 1 -o train.jsonl
  penrose tasks --tiling hat --tiles 64 --ask puzzle --logic deep --count 100 -o test.jsonl"""

_VERSION = 1
# A task's texts take about as much memory as so many boards.
_BOARDS_PER_TASK = 32


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add_tiling(parser, f" (default: {DEFAULT.tiling})")
    add_stream(parser, "tasks")
    asks = "every tile that is certainly safe, or every mine of a puzzle (default: position)"
    add("--ask", choices=["position", "puzzle"], default="position", help=asks)
    levels = "the lowest level that finds the whole answer (default: pair)"
    add("--logic", choices=LOGIC_LEVELS, default="pair", help=levels)
    add_timeout(parser, "each task")
    outputs = "a .jsonl file, or - for stdout (default)"
    add("-o", "--output", default="-", metavar="FILE", help=outputs)
    add_examples(parser, _EXAMPLES)


def run(arguments: argparse.Namespace) -> int:
    output, indices = arguments.output, chosen_indices(arguments)
    suffix_of(output, "a file of tasks", ".jsonl")
    tiling = chosen_tiling(arguments, seed := seed_or_fresh(arguments.seed))
    if (mines := arguments.mines) is None:
        mines = tiling.mines_for(arguments.level or DEFAULT.level)
    threads = thread_count(arguments.threads, len(tiling))
    kind = {"ask": arguments.ask, "logic": arguments.logic}
    options = {"seed": seed, "threads": threads, "timeout": arguments.timeout, **kind}
    make = partial(tasks, tiling, mines, **options)
    make(count=0)  # This checks every argument.
    shared = {"version": _VERSION, "tiling": tiling.name, "tiles": len(tiling), "mines": mines}
    sizes = range(threads, rows_per_slice(_BOARDS_PER_TASK * len(tiling)))
    numbers = iter(indices)
    with (
        nullcontext(sys.stdout.buffer) if output == "-" else replacing(output) as file,
        closing(in_chunks(make, indices, sizes, unit="tasks", seed=seed, output=output)) as chunks,
    ):
        for chunk in chunks:
            for task, solution in zip(chunk, solutions_of(chunk, threads), strict=True):
                # Each field keeps one type, and no number is too large for a data frame.
                record = {"id": f"{seed}/{next(numbers)}", **shared, **kind}
                record |= {"question": task.question, "answer": task.answer, "solution": solution}
                file.write(json.dumps(record).encode() + b"\n")
            file.flush()
    return 0
