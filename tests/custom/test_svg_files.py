"""Drawings as tilings."""

import gzip
import math
import random
import re
from pathlib import Path

import numpy as np
import pytest
import shapely
from penrose import Game, Tiling, deal, puzzle
from pynrose import Grid, Vector, cli
from pynrose import Tiling as Pentagrid

from .maps import counties, intersecting, largest, neighbor_lists, read

PAIR = '<rect width="10" height="10"/><rect x="10" width="10" height="10"/>'
INKSCAPE = """<?xml version="1.0" encoding="UTF-8" standalone="no"?>
<!-- Créé -->
<svg width="210mm" height="297mm" viewBox="0 0 210 297" xmlns="http://www.w3.org/2000/svg"
   xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape"
   xmlns:sodipodi="http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd"
   xmlns:xlink="http://www.w3.org/1999/xlink">
  <sodipodi:namedview units="mm"><inkscape:grid type="xygrid"/></sodipodi:namedview>
  <defs>
    <linearGradient id="dusk"><stop offset="0" style="stop-color:#f80"/></linearGradient>
    <marker id="arrow"><path d="M 0,0 5,-5 -12,0 5,5 Z"/></marker>
    <filter id="blur"><feGaussianBlur stdDeviation="1"/></filter>
    <style>.off { display: none } @media print { rect { display: none } }</style>
  </defs>
  <g inkscape:groupmode="layer" inkscape:label="Sketch" style="display:none">
    <rect x="15" y="25" width="20" height="20"/>
  </g>
  <g inkscape:groupmode="layer" inkscape:label="Tiles" transform="translate(10,20)">
    <rect style="fill:#eee" x="-5" y="-5" width="60" height="50" ry="3"/>
    <rect style="fill:none;stroke:#000" x="-2" y="-2" width="54" height="44"/>
    <path id="first" style="fill:url(#dusk);filter:url(#blur);marker-end:url(#arrow)"
       d="m 0,0 h 10 v 10.0001 h -10 l 0.0001,-10 z" sodipodi:nodetypes="ccccc"/>
    <use xlink:href="#first" transform="rotate(90,10,10)"/>
    <g transform="matrix(2,0,0,2,20,0)"><use xlink:href="#first" transform="scale(0.5)"/></g>
    <path style="fill:none;stroke:#000" d="m 0,10 a 5,5 0 0 0 10,0 H 0"/>
    <circle cx="35" cy="5" r="5"/>
    <rect class="off" width="15" height="15"/>
    <rect style="fill:none;stroke:none" width="15" height="15"/>
    <rect style="opacity:0" width="15" height="15"/>
    <path style="fill:none;stroke:red" d="M 0,0 C 5,9 9,9 20,0"/>
    <text x="3" y="8"><tspan sodipodi:role="line">Hello</tspan></text>
    <image width="9" height="9" xlink:href="other.svg"/>
  </g>
</svg>
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "drawing"


def svg(body):
    return f'<svg xmlns="http://www.w3.org/2000/svg">{body}</svg>'


def data_of(ring, digits=3):
    """Relative and rounded, so that the errors add up along the path."""
    steps = np.diff(ring.coords, axis=0, prepend=0).round(digits)
    return "m " + " ".join(f"{x:g},{y:g}" for x, y in steps) + " z"


@pytest.mark.parametrize("name", Tiling.names())
def test_our_own_pictures_read_back(path, name):
    tiling = Tiling(name, 480, seed=1)
    board = deal(tiling, 60, seed=1, no_guess=False)
    for picture in (tiling.to_svg(), board.to_svg(solution=True)):
        again, warned = read(path, picture)
        assert neighbor_lists(again) == neighbor_lists(tiling) and not warned
        assert again.sources.tolist() == list(range(480))
    # Upright, and not mirrored.
    for axis in (0, 1):
        assert np.corrcoef(again.centers[:, axis], tiling.centers[:, axis])[0, 1] > 0.99


def test_games_puzzles_and_grids_read_back(path):
    tiling = Tiling.grid(9, 7)
    game = Game(tiling, 9, seed=1)
    game.reveal(0)
    sheet = puzzle(tiling, 9, seed=1)
    played = game.board.to_svg(view=game.view)
    for picture in (played, sheet.to_svg(), sheet.to_svg(solution=True)):
        assert neighbor_lists(read(path, picture)[0]) == neighbor_lists(tiling)


def test_a_picture_from_the_first_release_reads_back():
    tiling = Tiling.from_file(Path(__file__).parents[1] / "samples" / "solution-v1.svg")
    assert neighbor_lists(tiling) == neighbor_lists(Tiling("p3", 30))


def test_an_inkscape_drawing(path):
    (path.parent / "other.svg").write_text(svg('<rect width="9" height="9"/>'))
    tiling, warned = read(path, INKSCAPE)
    assert neighbor_lists(tiling) == [[1, 3], [0, 2, 3], [1, 4], [0, 1], [2]] and not warned
    wanted = [(15, -25), (25, -25), (35, -25), (15, -32.1), (45, -25)]
    assert tiling.centers == pytest.approx(np.array(wanted), abs=0.1)


@pytest.mark.parametrize(
    "encode",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("UTF-8", "UTF-16").encode("utf-16"),
        lambda text: text.replace("UTF-8", "ISO-8859-1").encode("latin-1"),
        lambda text: text.replace("UTF-8", "no-such-thing").encode(),
        lambda text: ("\n" + text).replace("\n", "\r\n").encode(),
    ],
)
def test_encodings_and_line_endings_make_no_difference(path, encode):
    wanted, _ = read(path, INKSCAPE)
    path.write_bytes(encode(INKSCAPE.replace("first", "é").replace("dusk", "è")))
    assert Tiling.from_file(path) == wanted


@pytest.mark.parametrize("has_box", [False, True])
def test_pynroses_rhombs_and_its_lines(path, capsys, has_box):
    def drawn(generate):
        cell = Grid(Vector(0, 0), Vector(12, 9))
        generate(Pentagrid(rnd=random.Random(3)), cell, 1, 1, 2, 2, has_box)
        return capsys.readouterr().out

    picture = drawn(cli.generate_svg)
    rhombs = [
        shapely.Polygon([[float(value) for value in point.split(",")] for point in data.split()])
        for data in re.findall(r'd="M (.*) z"', picture)
    ]
    tiling, warned = read(path, picture)
    assert neighbor_lists(tiling) == intersecting(rhombs) and not warned
    outlined, _ = read(path, drawn(cli.generate_svgline))
    same = [np.hypot(*(tiling.centers - center).T).argmin() for center in outlined.centers]
    assert sorted(same) == list(range(len(rhombs)))
    for tile, around in enumerate(neighbor_lists(outlined)):
        assert sorted(same[near] for near in around) == tiling.neighbors(same[tile]).tolist()


def test_ruled_lines_in_a_box_make_cells(path):
    lines = "".join(f'<path d="M{at} 0.001V29.999M0 {at}H30"/>' for at in (10, 20))
    tiling, _ = read(path, svg(f'<g fill="none" stroke="red">{lines}<path d="M0 0H30V30H0z"/></g>'))
    assert sorted(map(len, neighbor_lists(tiling))) == [3] * 4 + [5] * 4 + [8]


@pytest.mark.parametrize("seed", range(4))
def test_an_untidy_drawing_has_shapelys_neighbors(path, seed):
    parts = [shapely.transform(largest(each), lambda at: at * 100) for each in counties(seed)]
    paths = [" ".join(data_of(ring, 4) for ring in shapely.get_rings(part)) for part in parts]
    body = "".join(f'<path d="{data.replace("m", "M0 0m")}"/>' for data in paths)
    tiling, warned = read(path, svg(f'<g fill-rule="evenodd" transform="rotate(9)">{body}</g>'))
    assert not warned
    for found, sure, near in zip(
        neighbor_lists(tiling),
        intersecting(parts),
        intersecting(shapely.buffer(parts, 0.1)),
        strict=True,
    ):
        assert set(sure) <= set(found) <= set(near)


@pytest.mark.parametrize("name", ["p3", "hat", "pinwheel", "3.12.12", "cairo"])
@pytest.mark.parametrize("offset", [0, 50_000])
def test_rounded_coordinates_still_weld(path, name, offset):
    tiling = Tiling(name, 120)
    rings = [shapely.LinearRing(tiling.polygon(tile) * 12) for tile in range(120)]
    body = "".join(f'<path d="{data_of(ring)}"/>' for ring in rings)
    again, _ = read(path, svg(f'<g transform="translate({offset}) rotate(7)">{body}</g>'))
    assert neighbor_lists(again) == neighbor_lists(tiling)
    assert len(again.vertices) == len(tiling.vertices)


@pytest.mark.parametrize(
    ("down", "up"),
    [
        ("C 17,3 4,6 10,10", "C 4,6 17,3 10,0"),
        ("Q 15,2 10,10", "Q 15,2 10,0"),
        ("A 6,7 20 0 1 10,10", "A 6,7 20 0 0 10,0"),
        ("a 5,5 0 0 1 0,10", "a 5,5 0 0 0 0,-10"),
    ],
)
def test_a_shared_curve_has_the_same_points_both_ways(path, down, up):
    body = f'<path d="M0,0 H10 {down} H0 z"/><path d="M20,0 V10 H10 {up} z"/>'
    tiling, _ = read(path, svg(body), tolerance=1e-5)
    left, right = (tiling.polygon(tile) for tile in (0, 1))
    assert len(left) == len(right) == len(tiling.vertices) - 2 > 10
    assert shapely.area([shapely.Polygon(left), shapely.Polygon(right)]).sum() == pytest.approx(200)


def test_corners_that_lie_on_a_neighbors_arc(path):
    def sector(inner, first, count):
        def at(radius, turn):
            return f"{radius * math.cos(turn):.3f},{radius * math.sin(turn):.3f}"

        a, b, outer = math.tau * first / count, math.tau * (first + 1) / count, inner + 10
        arcs = f"A{outer} {outer} 0 0 1 {at(outer, b)}L{at(inner, b)}A{inner} {inner} 0 0 0"
        return f'<path d="M{at(outer, a)}{arcs} {at(inner, a)}z"/>'

    body = '<circle r="10"/>' + "".join(
        sector(inner, first, count)
        for inner, count in ((10, 5), (20, 15))
        for first in range(count)
    )
    tiling, _ = read(path, svg(body))
    assert [len(around) for around in neighbor_lists(tiling)] == [5, *[8] * 5, *[4, 3, 4] * 5]


@pytest.mark.parametrize(
    ("style", "inner", "tiles"),
    [
        ('fill-rule="evenodd"', "M2 2H8V8H2z", 2),
        ('fill-rule="nonzero"', "M2 2V8H8V2z", 2),
        ('fill-rule="nonzero"', "M2 2H8V8H2z", 3),
        ('fill="none" stroke="red"', "M2 2V8H8V2z", 3),
    ],
)
def test_a_subpath_is_a_tile_unless_it_is_a_hole(path, style, inner, tiles):
    tiling, _ = read(path, svg(f'<path {style} d="M0 0H10V10H0z M10 0H20V10H10z {inner}"/>'))
    assert len(tiling) == tiles
    assert not shapely.contains_xy(shapely.box(2, -8, 8, -2), *tiling.centers[0])


def test_symbols_entities_and_names(path):
    tiling, warned = read(
        path,
        '<!DOCTYPE svg [<!ENTITY paint "fill:red">]>'
        + svg(
            '<symbol id="s" viewBox="0 0 1 1"><rect width="1" height="1" style="&paint;"/></symbol>'
            '<circle id="moon" cx="70" r="3"/>'
            + "".join(f'<use href="#s" x="{x}" width="10" height="10"/>' for x in (0, 10, 0, 20))
        ),
    )
    assert tiling.sources.tolist() == [1, 2, 4]
    assert tiling.centers.tolist() == [[5, -5], [15, -5], [25, -5]]
    assert "duplicate: shape 3" in warned and 'shape 0 ("moon")' in warned


@pytest.mark.parametrize(
    ("content", "named"),
    [
        (svg(""), "there are none"),
        (
            svg('<g transform="scale(1e20)"><path transform="scale(1e20)" d="M0 0H1V1z"/></g>'),
            "far",
        ),
        (svg(PAIR)[:-3], "well-formed"),
        ("<html><svg/></html>", "<html>"),
        (svg(PAIR + '<path id="p" d="M0 0 L 1 x"/>'), '<path> "p"'),
        (svg(PAIR + '<g id="g"><use href="#g"/></g>'), "uses itself"),
        (svg(PAIR + '<use href="other.svg#a"/>'), "nothing outside the file"),
        ('<!DOCTYPE svg [<!ENTITY a SYSTEM "other.svg">]>' + svg("&a;"), "entity"),
        (svg(PAIR + '<rect id="r" x="5" y="5" width="10" height="10"/>'), '"r".* overlaps'),
    ],
)
def test_a_bad_drawing_is_refused_with_its_cause(path, content, named):
    (path.parent / "other.svg").write_text(svg(f'<g id="a">{PAIR}</g>'))
    with pytest.raises(ValueError, match=f"drawing: .*{named}"):
        read(path, content)


@pytest.mark.parametrize(
    "head",
    [
        b"\x89PNG\r\n\x1a\n\0\0",
        b"%PDF-1.7\n",
        b"PK\3\4",
        b"\0\0'\n",
        gzip.compress(b"<svg/>", mtime=0),
    ],
)
def test_a_binary_file_is_told_what_is_read(path, head):
    path.write_bytes(head)
    with pytest.raises(ValueError, match=r"must hold an SVG.*GeoJSON.*list"):
        Tiling.from_file(path)
