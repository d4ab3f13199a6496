"""Seeds one target's corpus and fuzzes it: `run.py TARGET [libFuzzer options]`."""

import os
import sys
import tempfile
from pathlib import Path

from penrose import Game, Tiling, deal, deal_many

HERE = Path(__file__).resolve().parent
GRIDS = [Tiling.grid(5, 5), Tiling.grid(9, 7), Tiling.grid(2, 15)]
TILINGS = [*GRIDS, *(Tiling(name, 30, seed=1) for name in Tiling.names())]
#: A square, a wall with a T-junction on it, and triangles around a point.
DRAWINGS = [
    [[(0, 0), (1, 0), (1, 1), (0, 1)], [(1, 0), (2, 0), (2, 1), (1, 1)]],
    [[(0, 0), (4, 0), (4, 1), (0, 1)], [(0, 1), (2, 1), (2, 3)], [(2, 1), (5, 1), (2, 3)]],
    [[(0, 0), (4, 0), (2, 2)], [(4, 0), (4, 4), (2, 2)], [(4, 4), (0, 4), (2, 2)]],
]
WORDS = [
    *Tiling.names(),
    *("penrose1:", "grid", "custom", ",m", ",u", "\ufeff", "“", "4294967295", str(2**64 - 1)),
    *("null", "true", "1e308", "single", "pair", "deep", '"seed":1,', '"window":{},'),
    *(f'["{action}",1],' for action in ("reveal", "flag", "chord")),
]


def boards(tilings):
    return [deal(tiling, 5, seed=1, no_guess=False) for tiling in tilings]


def game_ids():
    for board in boards(GRIDS):
        width, height = board.to_mbf()[:2]
        bits = "".join(str(int(mine)) for mine in board.mines) + "0" * (-len(board.mines) % 4)
        digits = f"{int(bits, 2):0{len(bits) // 4}x}"
        for mask in "mu":
            yield f"{width}x{height}:{board.start % width},{board.start // width},{mask}{digits}"
        yield f"{width}x{height}:{digits}"


def chats():
    """Codes among words, in lists, and in a save of Mines."""
    for code in [*(board.code for board in boards(TILINGS[:6])), *game_ids()]:
        yield f"Try **{code}**!"
        yield f"> {code[:9]}\n> {code[9:]}\nmines.html#{code.replace(':', '%3A')}"
    yield "SAVEFILE:1:S\nGAME    :5:Mines\nCPARAMS :5:4x4n1\nDESC    :9:0,0,u0001\n"


def saves():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "game.json")
        for tiling in [*TILINGS[:5], *map(Tiling.from_polygons, DRAWINGS)]:
            game = Game(tiling, len(tiling) // 5 or 1, seed=1, no_guess=False)
            for move in (game.flag, game.reveal, game.flag, game.chord, game.reveal):
                move(len(game.moves) * 7 % len(tiling))
                game.save(path)
                yield path.read_bytes()
            game.undo()
            game.save(path)
            yield path.read_bytes()


def archives():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "boards.npz")
        for tiling in [GRIDS[0], TILINGS[-1], Tiling.from_polygons(DRAWINGS[1])]:
            deal_many(tiling, 1, 2, seed=1, no_guess=False, opening=False).save(path)
            yield path.read_bytes()


def drawings():
    """In the layout that targets/polygons.rs reads."""
    for polygons in DRAWINGS:
        data = [0, 0, 0]
        for polygon in polygons:
            data += [len(polygon) - 3, *(byte for x, y in polygon for byte in (x << 4 | y, 0, 0))]
        yield bytes(data)


#: Each target's seeds, and its longest input, which also bounds the tiles of a code.
TARGETS = {
    "code": (lambda: (board.code for board in boards(TILINGS)), 128),
    "game_id": (game_ids, 160),
    "chat": (chats, 160),
    "mbf": (lambda: (board.to_mbf() for board in boards(GRIDS)), 256),
    "save": (saves, 1024),
    "npz": (archives, 12_000),
    "polygons": (drawings, 256),
}


def main(target=None, *options):
    if target not in TARGETS:
        sys.exit(f"{__doc__} TARGET is one of {', '.join(TARGETS)}.")
    seeds, longest = TARGETS[target]
    corpus = HERE / "corpus" / target
    corpus.mkdir(parents=True, exist_ok=True)
    for index, seed in enumerate(seeds()):
        (corpus / f"seed-{index}").write_bytes(seed.encode() if isinstance(seed, str) else seed)
    dictionary = HERE / "corpus" / "words.dict"
    escaped = ("".join(f"\\x{byte:02x}" for byte in word.encode()) for word in WORDS)
    dictionary.write_text("".join(f'"{word}"\n' for word in escaped))
    # The core has no unsafe code for a sanitizer to check.
    command = ["cargo", "+nightly", "fuzz", "run", "--fuzz-dir", HERE, "-s", "none", target, "--"]
    limits = [f"-max_len={longest}", "-timeout=10", "-max_total_time=120"]
    os.execvp("cargo", [*command, f"-dict={dictionary}", *limits, *options])


if __name__ == "__main__":
    main(*sys.argv[1:])
