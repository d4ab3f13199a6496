import numpy as np
import penrose
import pytest
import shapely
from penrose._tiling import measure
from penrose.ui.scene.camera import MAX_ZOOM, Camera
from penrose.ui.scene.picking import TileIndex
from penrose.ui.toolkit.graphics.rect import Rect

AREA = Rect(10, 60, 800, 600)


@pytest.fixture(params=[*penrose.Tiling.names(), "grid"])
def tiling(request):
    if request.param == "grid":
        return penrose.Tiling.grid(30, 4)
    return penrose.Tiling(request.param, 120, seed=1)


def polygons(tiling):
    return np.array([shapely.Polygon(tiling.polygon(i)) for i in range(len(tiling))])


def test_picking_agrees_with_shapely(tiling):
    measures, shapes = measure(tiling), polygons(tiling)
    index = TileIndex(measures)
    for x, y in np.random.default_rng(0).uniform(measures.low - 1, measures.high + 1, (300, 2)):
        holders = np.flatnonzero(shapely.contains_xy(shapes, x, y))
        assert index.tile_at(x, y) == (holders[0] if len(holders) else None)


def test_the_room_for_a_clue_is_the_distance_to_the_outline(tiling):
    outlines = shapely.boundary(polygons(tiling))
    expected = shapely.distance(outlines, shapely.points(tiling.centers))
    np.testing.assert_allclose(measure(tiling).room, expected)


def test_a_fitted_board_is_centered_and_fills_its_area(tiling):
    x, y = Camera(measure(tiling), AREA).to_screen(*tiling.vertices.T)
    assert ((x.min() + x.max()) / 2, (y.min() + y.max()) / 2) == pytest.approx(AREA.center)
    assert max(np.ptp(x) / AREA.width, np.ptp(y) / AREA.height) == pytest.approx(1)


@pytest.fixture
def camera():
    return Camera(measure(penrose.Tiling.grid(20, 20)), AREA)


def test_zoom_holds_the_point_under_the_pointer(camera):
    before, zoom = camera.to_board(300, 200), camera.zoom
    camera.zoom_about(3, 300, 200)
    assert camera.zoom == pytest.approx(3 * zoom)
    assert camera.to_board(300, 200) == pytest.approx(before)


def test_the_board_cannot_be_lost(camera):
    camera.zoom_about(1e9, 300, 200)
    assert camera.zoom == MAX_ZOOM
    camera.pan(1e9, -1e9)
    corners = penrose.Tiling.grid(20, 20).vertices
    assert any(AREA.contains(*camera.to_screen(*corner)) for corner in corners)
    camera.zoom_about(1e-9, 300, 200)
    assert (camera.is_fitted, camera.zoom) == (True, 30)


def test_resizing_refits_only_a_fitted_board(camera):
    camera.resize(Rect(0, 0, 400, 400))
    assert camera.zoom == 20
    camera.zoom_about(5, 200, 200)
    camera.resize(AREA)
    assert camera.zoom == 100
