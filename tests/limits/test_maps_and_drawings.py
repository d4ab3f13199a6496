"""An SVG or GeoJSON past a limit is refused quickly, with 2 GiB and a small stack."""

import json
import math
import re

import pytest

from .test_oversized import run_capped
from .test_stated_limits import PAGE

pytestmark = pytest.mark.linux_only  # It uses Linux's memory limit.

# A thread's stack on macOS, where the window reads files on a worker.
READ = """
import threading
threading.stack_size(512 * 1024)
def read():
    try:
        print(len(Tiling.from_file("file")), "tiles")
    except ValueError as error:
        print(error)
threading.Thread(target=read).start()
"""
PAIR = '<rect width="1" height="1"/><rect x="1" width="1" height="1"/>'


def svg(body, entities=None):
    return f"{f'<!DOCTYPE svg [{entities}]>' if entities else ''}<svg>{body}</svg>"


def uses(first, levels, times):
    groups = (f'<g id="a{n + 1}">' + f'<use href="#a{n}"/>' * times + "</g>" for n in range(levels))
    return svg(f'<g id="a0">{first}</g>' + "".join(groups))


def scribble(count):
    return [[math.cos(3 * turn), math.sin(3 * turn)] for turn in range(count)]


def features(items):
    return f'{{"type": "FeatureCollection", "features": [{items}]}}'


def markers():
    path = '<path d="M0 0H1H2H3H4H5H6H7H8H9" stroke="red" marker-mid="url(#m{})"/>'
    nested = "".join(f'<marker id="m{n}">{path.format(n + 1)}</marker>' for n in range(30))
    return svg(nested + PAIR + path.format(0))


FILES = {
    "size": (lambda: svg(" " * 2**25), "33,554,432 bytes"),
    "elements": (lambda: svg("<g/>" * 500_000), "500,000 elements"),
    "depth": (lambda: svg("<g>" * 200_000 + "</g>" * 200_000), "64 levels"),
    "deepest": (lambda: svg('<g opacity=".9">' * 62 + PAIR + "</g>" * 62), "^2 tiles"),
    "chain of uses": (lambda: uses(PAIR, 50_000, 1), "64 levels"),
    "longest chain": (lambda: uses(PAIR, 30, 1), "^2 tiles"),
    "tree of uses": (lambda: uses(PAIR, 12, 10), "500,000 elements once"),
    "long path used": (lambda: uses(f'<path d="M0 0{" " * 10**6}"/>', 2, 99), "bytes once"),
    "points": (lambda: svg(f'<path d="M0 0{"h1" * 4_000_001}"/>'), "4,000,000 points"),
    "vast arc": (lambda: svg('<path d="M0 0A1e60 1e60 0 1 1 1e29 0"/>'), "4,000,000 points"),
    "vast circles": (lambda: svg('<circle r="1e38"/>' * 99), "4,000,000 points"),
    "curves": (
        lambda: svg(PAIR * 2 + f'<path d="M0 0{"c999 0 999 999 0 1" * 30_000}"/>'),
        "once its curves are flattened",
    ),
    "nested entities": (lambda: svg("&b;", '<!ENTITY a "x"><!ENTITY b "&a;&a;">'), "other entit"),
    "long entity": (lambda: svg("&a;" * 10**5, f'<!ENTITY a "{"x" * 10**6}">'), "are expanded"),
    "entities": (lambda: svg("", '<!ENTITY a "x">' * 1001), "1,000 entities"),
    "attributes": (
        lambda: svg("<g " + " ".join(f'a{n}=""' for n in range(60_000)) + "/>"),
        "200 attributes",
    ),
    "namespaces": (
        lambda: svg("".join(f'<g xmlns:n{n}="n">' for n in range(60_000))),
        "200 namespace",
    ),
    "rules": (lambda: svg(f"<style>{'a{fill:red}' * 9999}</style>{PAIR * 9999}"), "style rule"),
    "selector": (
        lambda: svg(f"<style>a {'g ' * 20}{{fill:red}}</style>{'<g>' * 60}{'</g>' * 60}"),
        "style rule",
    ),
    "markers": (markers, "^2 tiles"),
    "positions": (lambda: features("[0,0]," * 8_000_000), "8,000,000 positions"),
    "objects": (lambda: features("{}," * 2_000_000), "2,000,000 objects"),
    "features": (lambda: features("null," * 500_000 + "null"), "500,000 features"),
    "keys": (lambda: json.dumps(dict.fromkeys(range(100_001))), 'no "type"'),
    "nesting": (lambda: features("[" * 100_000), "not valid JSON.* line 1"),
    "collections": (
        lambda: '{"type": "GeometryCollection", "geometries": [' * 40 + "]}" * 40,
        "8 deep",
    ),
    "scribble": (
        lambda: json.dumps({"type": "Polygon", "coordinates": [scribble(20_000)]}),
        "crosses itself too often",
    ),
}


@pytest.mark.parametrize("name", FILES)
def test_a_demanding_file_is_answered_promptly(tmp_path, name):
    make, answer = FILES[name]
    (tmp_path / "file").write_text(make())
    done = run_capped(READ, tmp_path)
    assert done.returncode == 0 and re.search(answer, done.stdout), done
    if limit := re.search(r"at most ([\d,]+)", done.stdout):
        assert limit[1].replace("33,554,432", "32 MiB") in PAGE


CAPPED = """
held = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (held + {} * 2**20, 2**31))
try:
    print(len(Tiling.from_file("file")), "tiles")
except MemoryError:
    print("no room")
"""


@pytest.mark.slow
@pytest.mark.parametrize("spare_mib", [100, 500])
@pytest.mark.parametrize("kind", ["drawing", "map"])
def test_a_large_file_is_read_or_refused_when_memory_is_short(tmp_path, kind, spare_mib):
    cells = [(x, y) for x in range(690) for y in range(690)]
    if kind == "drawing":
        text = svg("".join(f'<rect x="{x}" y="{y}" width="1" height="1"/>' for x, y in cells))
    else:
        rings = (f"[[{x},{y}],[{x + 1},{y}],[{x + 1},{y + 1}],[{x},{y + 1}]]" for x, y in cells)
        text = features(",".join(f'{{"type":"Polygon","coordinates":[{it}]}}' for it in rings))
    (tmp_path / "file").write_text(text)
    done = run_capped(CAPPED.format(spare_mib), tmp_path, seconds=60)
    assert done.returncode == 0 and done.stdout in ("476100 tiles\n", "no room\n"), done
