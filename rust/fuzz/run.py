"""Seeds one target's corpus and fuzzes it: `run.py TARGET [libFuzzer options]`."""

import json
import os
import sys
import tempfile
from pathlib import Path

from penrose import Game, Tiling, deal

HERE = Path(__file__).resolve().parent
GRIDS = [Tiling.grid(5, 5), Tiling.grid(9, 7), Tiling.grid(2, 15)]
TILINGS = [*GRIDS, *(Tiling(name, 30, seed=1) for name in Tiling.names())]
#: A square, a wall with a T-junction on it, and triangles around a point.
DRAWINGS = [
    [[(0, 0), (1, 0), (1, 1), (0, 1)], [(1, 0), (2, 0), (2, 1), (1, 1)]],
    [[(0, 0), (4, 0), (4, 1), (0, 1)], [(0, 1), (2, 1), (2, 3)], [(2, 1), (5, 1), (2, 3)]],
    [[(0, 0), (4, 0), (2, 2)], [(4, 0), (4, 4), (2, 2)], [(4, 4), (0, 4), (2, 2)]],
]
#: A host with a hole, what fills that, an enclave, a sliver and an island.
PARTS = [
    [[(0, 0), (8, 0), (8, 8), (0, 8)], [(1, 1), (3, 1), (3, 3)]],
    [[(1, 1), (3, 1), (3, 3)]],
    [[(5, 5), (7, 5), (7, 7), (5, 7)]],
    [[(7.9, 0), (12, 0), (12, 8), (8, 8)]],
    [[(20, 0), (21, 0), (21, 1)]],
]
MAP = {"type": "MultiPolygon", "coordinates": PARTS}
SVG_BODIES = [
    '<g id="a" transform="rotate(9)"><rect width="4" height="4"/></g><use href="#a" x="4"/>',
    '<path d="M0 0H9C12 3 6 6 9 9H0zM9 0h9v9h-9c-3-3 3-6 0-9"/><circle cx="3" cy="3" r="2"/>',
    '<path fill-rule="evenodd" d="M0 0H9V9H0zM2 2H7V7zM9 0a5 5 0 0 1 0 9z"/>',
    "<style>g path{fill:none;stroke:red}</style>"
    '<g><path d="M0 0H8M0 4H8M0 8H8M0 0V8M4 0V8M8 0V8"/></g>',
    '<symbol id="s" viewBox="0 0 1 1"><polygon points="0,0 1,0 1,1" style="&e;"/></symbol>'
    '<use href="#s" width="4" height="4"/><use href="#s" x="4" width="4" height="4"/>',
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
        for tiling in [*TILINGS[:5], *map(Tiling.from_polygons, [*DRAWINGS, MAP])]:
            game = Game(tiling, len(tiling) // 5 or 1, seed=1, no_guess=False)
            for move in (game.flag, game.reveal, game.flag, game.chord, game.reveal):
                move(len(game.moves) * 7 % len(tiling))
                game.save(path)
                yield path.read_bytes()
            game.undo()
            game.save(path)
            yield path.read_bytes()


def drawings():
    """In the layout that targets/polygons.rs reads."""
    for polygons in DRAWINGS:
        data = [0, 0, 0]
        for polygon in polygons:
            data += [len(polygon) - 3, *(byte for x, y in polygon for byte in (x << 4 | y, 0, 0))]
        yield bytes(data)


def svgs():
    for body in SVG_BODIES:
        yield f'<!DOCTYPE svg [<!ENTITY e "fill:red">]><svg viewBox="0 0 9 9">{body}</svg>'
    yield deal(Tiling.grid(2, 4), 1, start=0, seed=1, no_guess=False).to_svg(solution=True)


def maps():
    for parts in [PARTS, *([[ring] for ring in drawing] for drawing in DRAWINGS)]:
        polygons = [{"type": "Polygon", "coordinates": part} for part in parts]
        features = [{"geometry": each, "properties": {"name": "a"}} for each in polygons]
        yield json.dumps({"type": "MultiPolygon", "coordinates": parts})
        yield json.dumps({"type": "GeometryCollection", "geometries": polygons})
        yield json.dumps({"type": "FeatureCollection", "features": features, "crs": "EPSG:4326"})


def positions():
    rows = ["001F?", "002??", "001??", "11111", "?1000"]
    yield "\n".join(["5x5x4", *rows]).replace("?", "H")
    yield "5x2x3\nxxxxx\n11211"
    for between in ("", " ", ",", "\t"):
        for zero in "0 .":
            text = "\r\n".join(between.join(row).replace("0", zero) for row in rows)
            yield from (text, f"Stuck:\n```\n{text}\n```")


#: Each target's seeds, and its longest input, which also bounds the tiles of a code.
TARGETS = {
    "code": (lambda: (board.code for board in boards(TILINGS)), 128),
    "game_id": (game_ids, 160),
    "chat": (chats, 160),
    "mbf": (lambda: (board.to_mbf() for board in boards(GRIDS)), 256),
    "save": (saves, 1024),
    "polygons": (drawings, 256),
    "svg": (svgs, 2000),
    "geojson": (maps, 1000),
    "position": (positions, 200),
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
    command = ["cargo", "+nightly", "fuzz", "run", "--fuzz-dir", HERE, "-s", "none"]
    command += ["--features", "fuzzing", target, "--"]
    limits = [f"-max_len={longest}", "-timeout=10", "-max_total_time=120"]
    os.execvp("cargo", [*command, f"-dict={dictionary}", *limits, *options])


if __name__ == "__main__":
    main(*sys.argv[1:])
