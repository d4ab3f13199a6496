"""The stalls of a Classic game on each tiling. With --write, this is the picker's table."""

import argparse
from pathlib import Path

import penrose
from measuring import positive, print_heading, print_row
from penrose._reasoning import stalls_of
from penrose._spec import deal_for
from penrose.ui.session.settings import Setup

TABLE = Path(__file__).parents[1] / "python" / "penrose" / "ui" / "model" / "measured_stalls.py"
HEAD = '''"""Written by `benches/toughness.py --write`, from {boards:,} boards of each tiling."""

#: The mean stalls of an Intermediate board, at the Classic difficulty and from the middle.
MEAN_STALLS = {{
'''


def mean_stalls(name, boards):
    setup, total = Setup(name, "intermediate"), 0
    tiling = setup.new_tiling(0)
    for seed in range(boards):
        if tiling.seed is not None:  # It is new every game.
            tiling = setup.new_tiling(seed)
        game = penrose.Game(tiling, tiling.mines_for(setup.level), seed=seed, timeout=None)
        total += sum(stalls_of(deal_for(game, tiling.center_tile, is_preset=True), 60))
    return total / boards


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--boards", type=positive(int), default=2000, help="(default: 2000)")
    parser.add_argument("--write", action="store_true", help=f"rewrite {TABLE.name}")
    arguments = parser.parse_args()
    means = {
        name: mean_stalls(name, arguments.boards) for name in [*penrose.Tiling.names(), "grid"]
    }
    ranked = sorted(means.items(), key=lambda pair: pair[1])
    print_heading("Tiling", "Mean stalls")
    for name, mean in ranked:
        print_row(f"`{name}`", f"{mean:.2f}")
    if arguments.write:
        rows = "".join(f'    "{name}": {round(mean, 2)},\n' for name, mean in ranked)
        TABLE.write_text(HEAD.format(boards=arguments.boards) + rows + "}\n")


if __name__ == "__main__":
    main()
