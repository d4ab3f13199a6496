"""How quickly tasks are made, and that they cannot be gamed. It needs the tests' packages."""

import argparse
import sys
import time
from collections import Counter
from itertools import product
from pathlib import Path

import penrose

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from oracles import questions

TILINGS = {
    "8×8": penrose.Tiling.grid(8, 8),
    "`p3`": penrose.Tiling("p3", 64),
    "`hat`": penrose.Tiling("hat", 64),
}
MINES, LEVELS = 12, ("single", "pair", "deep")


def row(tiling: penrose.Tiling, ask: str, logic: str, count: int) -> list[str]:
    def make(seed: int, first: int = 0) -> list[penrose.Task]:
        options = {"ask": ask, "logic": logic, "seed": seed, "first": first, "threads": 1}
        return penrose.tasks(tiling, MINES, count, **options)

    began = time.process_time()
    tasks = make(1)
    asked = [task.question for task in tasks]
    made = time.process_time()
    solutions = [task.solution for task in tasks]
    solved = time.process_time()
    assert all(map(penrose.Task.score, tasks, solutions))
    texts = asked + [task.question for task in (*make(2), *make(1, count))]
    by_sat, by_lower, by_rule = 0, 0, Counter[str]()
    for task, question in zip(tasks, map(questions.read, asked), strict=True):
        answer = {task.names[tile] for tile in task.tiles}
        by_sat += questions.by_sat(question) == answer
        by_lower += (
            logic != "single" and questions.by_logic(question, LEVELS.index(logic)) == answer
        )
        by_rule.update({rule: it == answer for rule, it in questions.guesses(question).items()})
    return [
        f"{count / (made - began):,.0f}",
        f"{count / (solved - began):,.0f}",
        f"{by_sat / count:.1%}",
        "" if logic == "single" else f"{by_lower / count:.1%}",
        f"{max(by_rule.values()) / count:.1%}",
        str(len(texts) - len(set(texts))),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=1000)
    count = parser.parse_args().count
    titles = ["Tiling", "Ask", "Level", "Tasks/s", "With solutions", "SAT", "One level lower"]
    print("|", " | ".join([*titles, "Best blind rule", "Repeats"]), "|\n" + "|---" * 9 + "|")
    for (name, tiling), ask, logic in product(TILINGS.items(), ("position", "puzzle"), LEVELS):
        print("|", " | ".join([name, ask, logic, *row(tiling, ask, logic, count)]), "|", flush=True)


if __name__ == "__main__":
    main()
