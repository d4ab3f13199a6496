"""A drawing's tiles are the regions that show in its picture, and those that look to touch are
neighbors. The judges are rsvg's picture and shapely."""

import io
import subprocess

import numpy as np
import pytest
import shapely
from PIL import Image
from scipy import ndimage
from shapely import affinity

from .maps import neighbor_lists, read

SIDE, ZOOM = 100, 5
CELLS = [(x, y) for y in range(0, 40, 10) for x in range(0, 40, 10)]
RULED = "".join(f"M{at} 0V40M0 {at}H40" for at in range(0, 41, 10))


@pytest.fixture
def path(tmp_path):
    return tmp_path / "drawing"


def svg(body, view="0 0 40 40"):
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{view}">{body}</svg>'


def each(element, cells=CELLS):
    return "".join(element.format(x=x, y=y) for x, y in cells)


def lines(data, color="black"):
    return f'<path fill="none" stroke="{color}" stroke-width=".2" d="{data}"/>'


def counts(tiling):
    return len(tiling), tiling.edge_index.shape[1] // 2


def pairs_of(tiling):
    return {(a, b) for a, b in tiling.edge_index.T.tolist() if a < b}


SQUARES = each('<rect x="{x}" y="{y}" width="10" height="10" fill="tan"/>')
SQUARE = '<rect x="{x}" y="{y}" width="10" height="10" %s/>'
# Each looks like four rows of four squares. The second item is in the warning, if there is one.
GRIDS = {
    "hairline": (each('<path d="M{x} {y}h.02h9.95v9.98h-9.97z"/>'), ""),
    "one short tile": (
        each('<path d="M{x} {y}h.02h9.98v10H{x}z"/>').replace("10 10h.02h9.98", "10 10h.02h9.96"),
        "",
    ),
    "gaps under strokes": (each('<path stroke="red" d="M{x} {y}h9.5v9.5h-9.5z"/>'), ""),
    "grout": (each('<rect x="{x}" y="{y}" width="9.4" height="9.4"/>'), "set the tolerance"),
    "wide grout": (each('<rect x="{x}" y="{y}" width="8" height="8" rx="1"/>'), "gaps"),
    "specks": (each('<path d="M{x} {y}h10v10h-10zM14 4h.1v.1h-.1z"/>'), ""),
    "speck alone": (SQUARES + '<path d="M4 4h.001v.001z"/>', "too small to see"),
    "one path": (f'<path d="{each("M{x} {y}h10v10h-10z")}M14 4h.1v.1h-.1z"/>', ""),
    "dots": (SQUARES + each('<circle cx="{x}" cy="{y}" r="1.2"/>', CELLS[5:7]), "2 shapes marking"),
    "markers and a letter": (
        SQUARES + each('<path d="M{x} {y}m3 3h3l-1 3z"/>') + '<path d="M7 1h2v1h-1v2h-1z"/>',
        "17 shapes marking",
    ),
    "lines and dots": (lines(RULED) + each('<circle cx="{x}" cy="{y}" r="1"/>'), ""),
    "lines and rings": (lines(RULED + each("M{x} {y}m4 5a1 1 0 0 0 2 0a1 1 0 0 0-2 0")), ""),
    "lines and a loop": (
        lines("M20 0V40M0 20H40M0 0H40V40H0zM10 10H30V30H10L10 10")
        + lines(each("M{x} {y}v10M{y} {x}h10", [(10, 0), (30, 0), (10, 30), (30, 30)])),
        "",
    ),
    "lines that stop short": (
        lines(each("M{x} {y}m.08 0h9.84M{x} {y}m0 .08v9.84") + "M40 0V40H0"),
        "",
    ),
    "lines of two colors": (lines(RULED) + lines("M2 2 7 7", "red"), "lines of 2 colors"),
    "a filled cell": (lines(RULED) + each(SQUARE % "", CELLS[:1]), "and not shapes"),
    "decorated tiles": (SQUARES + lines(each("M{x} {y}l10 10m-10 0 10-10")), ""),
    "a dot at the edge": (SQUARES + '<circle cx="5" cy=".5" r="1"/>', "1 shape marking"),
    "beyond the page": (SQUARES + each(SQUARE % "", [(40, 0), (50, 0)]), "2 shapes outside"),
    "clipped": (
        '<clipPath id="c"><rect width="40" height="40"/></clipPath><g transform="scale(.5)">'
        f'<g clip-path="url(#c)">{SQUARES}{each(SQUARE % "", [(40, 0)])}</g></g>',
        "1 shape outside",
    ),
    "light-dark": (each(SQUARE % 'fill="none" style="stroke: light-dark(#000, #fff)"'), ""),
    "var": ("<style>rect{fill:none;stroke:var(--c)}</style>" + each(SQUARE % ""), ""),
    "prefixes": (
        '<defs><rect id="t" width="10" height="10"/></defs>'
        + "".join(f'<g xmlns:n{n}="n"/>' for n in range(999))
        + each(
            '<use xmlns:p{x}{y}="http://www.w3.org/1999/xlink" p{x}{y}:href="#t" x="{x}" y="{y}"/>'
        ),
        "",
    ),
    "em": (each('<rect font-size="10" x="{x}" y="{y}" width="1em" height="1em"/>'), ""),
    "symbol": (
        '<symbol id="s" viewBox="0 0 1 1" width="10" height="10"><path d="M0 0H1V1H0z"/></symbol>'
        + each('<use href="#s" x="{x}" y="{y}"/>'),
        "",
    ),
    "use in a pattern": (
        '<pattern><rect id="t" width="10" height="10"/></pattern>'
        + each('<use href="#t" x="{x}" y="{y}"/>'),
        "",
    ),
    "no stroke": (SQUARES + '<path d="M1 1H9V9z" fill="none" stroke="red" stroke-width="0"/>', ""),
    "translate": (each('<path d="M0 0H10V10H0z" style="transform:translate({x}px,{y}px)"/>'), ""),
    "media": (
        "<style>@media screen{a{fill:red}path{display:none}}@media print{rect{display:none}}"
        f'text{{transform-box:fill-box}}</style>{SQUARES}<path d="M1 1H9V9z"/>',
        "",
    ),
}


@pytest.mark.parametrize("name", GRIDS)
def test_what_looks_like_a_grid_is_one(path, name):
    body, warning = GRIDS[name]
    tiling, warned = read(path, svg(body))
    assert counts(tiling) == (16, 42)
    assert warning in warned if warning else not warned


def test_percentages_are_of_a_page_in_any_unit(path):
    body = each('<rect x="{x}mm" y="{y}mm" width="25%" height="25%"/>')
    tiling, warned = read(path, f'<svg width="40mm" height="40mm">{body}</svg>')
    assert counts(tiling) == (16, 42) and not warned


def test_tiles_end_at_the_edge_of_the_page(path):
    tiling, _ = read(path, svg(SQUARES, "5 5 20 20"))
    assert counts(tiling) == (9, 20)
    assert np.ptp(tiling.vertices, axis=0) == pytest.approx([20, 20])


@pytest.mark.parametrize("style", ["transform-box:fill-box", "rotate:9deg", "transform:scaleX(2)"])
def test_css_that_is_not_read_is_named(path, style):
    with pytest.raises(ValueError, match=rf"CSS that is not read \({style.split(':')[0]}\)"):
        read(path, svg(f'<g style="{style}">{SQUARES}</g>'))


def test_a_tolerance_keeps_gaps_open(path):
    with pytest.raises(ValueError, match="15 shapes as islands"):
        read(path, svg(GRIDS["grout"][0]), tolerance=0.1)


def test_a_small_region_beside_huge_ones_is_a_tile(path):
    body = '<path d="M0 0H500V1000H0z"/><path d="M500 0H999V999H500z"/>'
    body += '<path d="M500 999h1v1h-1z"/><path d="M90 90h2l1 2h-2z"/>'
    tiling, warned = read(path, svg(body, "0 0 1000 1000"))
    assert neighbor_lists(tiling) == [[1, 2, 3], [0, 2], [0, 1], [0]] and not warned


def test_a_region_that_loses_a_large_part_is_named(path):
    body = SQUARES + '<path id="isles" d="M40 0h10v10h-10zM40 20h9v9h-9z"/>'
    tiling, warned = read(path, svg(body, "0 0 50 40"))
    assert counts(tiling) == (17, 44) and 'largest part of shape 16 ("isles")' in warned


def test_an_islet_just_off_the_shore_is_no_tile(path):
    tiling, warned = read(path, svg(SQUARES + '<path d="M40.055 4h.3v.3h-.3z"/>', "0 0 41 40"))
    assert counts(tiling) == (16, 42) and "as an island" in warned


def test_a_lake_may_lie_across_a_border(path):
    tiling, warned = read(path, svg(SQUARES + '<path d="M6 2h8v5H6z"/>'))
    assert tiling.neighbors(16).tolist() == [0, 1] and not warned


def test_shapes_that_fill_a_backdrop_are_no_marks(path):
    panels = '<path d="M-1-1H41V41H-1z"/><path d="M41-1H60V41H41z"/>'
    tiling, warned = read(path, svg(panels + SQUARES, "-1 -1 61 42"))
    assert len(tiling) == 18 and not warned


def test_cells_that_give_way_to_shapes_are_mentioned(path):
    tiling, warned = read(path, svg(lines(RULED) + each(SQUARE % "", CELLS[:8])))
    assert len(tiling) == 8 and "left out the 16 cells" in warned


def data_of(*polygons):
    rings = (shapely.get_coordinates(polygon)[:-1] for polygon in polygons)
    return "".join("M" + " ".join(f"{x:.3f},{y:.3f}" for x, y in ring) + "z" for ring in rings)


def roughened(rng, kind):
    """A drawing of Voronoi cells that run off the page, and the same without its dots."""
    spots = np.mgrid[-10:120:20, -10:120:20].reshape(2, -1).T + rng.uniform(-7, 7, (49, 2))
    cells = shapely.get_parts(shapely.voronoi_polygons(shapely.MultiPoint(spots)))
    cells = shapely.intersection(cells, shapely.box(-30, -30, 130, 130))
    if kind == "lines":
        cells = cells[shapely.within(cells, shapely.box(1, 1, SIDE - 1, SIDE - 1))]
        edges = shapely.get_parts(shapely.union_all(shapely.boundary(cells)))
        runs = (shapely.get_coordinates(edge) for edge in edges)
        runs = (run + rng.uniform(-0.07, 0.07, run.shape) for run in runs)
        body = lines("".join("M" + " ".join(f"{x},{y}" for x, y in run) for run in runs))
        body = body.replace('".2"', '".5"')
    elif kind == "batches":
        body = "".join(f'<path d="{data_of(*cells[first::3])}"/>' for first in range(3))
    elif kind == "grout":
        body = "".join(f'<path d="{data_of(cell.buffer(-0.3))}"/>' for cell in cells)
    else:
        moved = [affinity.translate(cell, *rng.uniform(-0.04, 0.04, 2)) for cell in cells]
        specks = (shapely.box(x, y, x + 0.05, y + 0.05) for x, y in rng.uniform(0, SIDE, (49, 2)))
        body = "".join(f'<path d="{data_of(*both)}"/>' for both in zip(moved, specks, strict=True))
    dots = each('<circle cx="{x}" cy="{y}" r=".6" fill="red"/>', rng.uniform(0, SIDE, (20, 2)))
    view = f"0 0 {SIDE} {SIDE}"
    return svg(body + dots, view), svg(body, view)


def regions_in_picture(drawing, is_line_art):
    """Each pixel's region from 1, or 0 on a border, in rsvg's picture with all outlines stroked."""
    style = "<style>path{fill:none;stroke:black;stroke-width:.7}</style></svg>"
    command = ["rsvg-convert", "-b", "white", "-w", str(SIDE * ZOOM)]
    text = drawing.replace("</svg>", style).encode()
    picture = subprocess.run(command, input=text, capture_output=True, check=True).stdout
    labels, _ = ndimage.label(np.asarray(Image.open(io.BytesIO(picture)).convert("L")) > 250)
    return np.maximum(labels - 1, 0) if is_line_art else labels


@pytest.mark.slow
@pytest.mark.linux_only  # It needs Debian's rsvg-convert.
@pytest.mark.parametrize("kind", ["hairlines", "grout", "batches", "lines"])
@pytest.mark.parametrize("seed", range(3))
def test_a_rough_drawing_has_the_regions_of_its_picture(path, seed, kind):
    drawing, plain = roughened(np.random.default_rng(seed), kind)
    tiling, _ = read(path, drawing)
    labels = regions_in_picture(plain, kind == "lines")
    columns, rows = (tiling.centers * [ZOOM, -ZOOM]).astype(int).T
    region_of, sizes = labels[rows, columns], np.bincount(labels.ravel())
    # Scraps of cells at the edge of the page are all but hidden by the strokes.
    clear = [tile for tile, region in enumerate(region_of) if region and sizes[region] > 300]
    assert sorted(region_of[clear]) == (1 + np.flatnonzero(sizes[1:] > 300)).tolist()
    assert len(clear) > 8 and all(
        shapely.Polygon(tiling.polygon(tile)).area < 30
        for tile in set(range(len(tiling))) - set(clear)
    )
    pairs = pairs_of(tiling)
    for a in clear:
        away = ndimage.distance_transform_edt(labels != region_of[a]) / ZOOM
        for b in clear[clear.index(a) + 1 :]:
            gap = away[labels == region_of[b]].min()
            assert (a, b) in pairs if gap < 1.2 else gap < 4.5 or (a, b) not in pairs
