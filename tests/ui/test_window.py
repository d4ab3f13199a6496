"""The real command, under a real X server."""

import signal

import numpy as np
import penrose
from penrose._theme import DARK, LIGHT

from .desktop import LEFT, MIDDLE, RIGHT, WHEEL_UP
from .moves import open_as_preset


def begin(desktop, name="p3", level="beginner", tiles=80):
    """Starts a game and makes the first click. `twin` is the same game, played in this process."""
    window = desktop.play("play", "--tiling", name, "--level", level, "--seed", 7)
    tiling = penrose.Tiling(name, tiles, seed=7)
    twin = penrose.Game(tiling, tiling.mines_for(level), seed=7)
    points = window.points(tiling)
    window.click(points[tiling.center_tile])
    open_as_preset(twin, tiling.center_tile)
    window.wait_for_title(f"{twin.mines} mines left")
    window.mouse((1, 300))
    return window, twin, points


def near(pixels, color, tolerance=0.02):
    return (np.abs(pixels - color[:3]) < tolerance).all(axis=-1)


def shows(twin, points, theme=DARK):
    """Whether the tiles that look blank are exactly those with a clue of 0."""

    def condition(picture):
        patches = np.array([picture[x - 4 : x + 5, y - 4 : y + 5] for x, y in points])
        return (near(patches, theme.revealed).all(axis=(1, 2)) == (twin.view == 0)).all()

    return condition


def test_a_whole_game_is_won_with_the_mouse_at_a_fractional_scale(new_desktop):
    window, twin, points = begin(new_desktop(dpi=120.5, size=(1400, 1100)), "voronoi")
    assert "Penrose" in window.title
    window.wait_for_picture(shows(twin, points))
    while twin.status == "playing":
        tile = np.flatnonzero((twin.view < 0) & ~twin.board.mines)[0]
        twin.reveal(tile)
        window.click(points[tile])
    window.wait_for_title("Cleared")


def test_a_game_is_won_with_flags_and_each_kind_of_chord_at_double_scale(new_desktop):
    window, twin, points = begin(new_desktop(dpi=192, size=(1400, 1100)))
    chords = 0
    for mine in np.flatnonzero(twin.board.mines):
        twin.flag(mine)
        window.click(points[mine], RIGHT)
    window.wait_for_title("- 0 mines left")
    while twin.status == "playing":
        tile = next(tile for tile in np.flatnonzero(twin.view > 0) if len(twin.chord(tile)))
        how, chords = ("middle", "both", "double")[chords % 3], chords + 1
        if how == "both":
            both = ("mousedown", RIGHT, "mousedown", LEFT, "mouseup", RIGHT, "mouseup", LEFT)
            window.mouse(points[tile], *both)
        else:
            window.click(points[tile], *((MIDDLE, 1) if how == "middle" else (LEFT, 2)))
    window.wait_for_title("Cleared")
    assert chords >= 3


def test_zooming_fitting_resizing_the_light_theme_and_a_loss(desktop):
    window, twin, points = begin(desktop)
    fitted, size = shows(twin, points), window.geometry[2:]
    window.wait_for_picture(fitted)
    window.click((1, 300), WHEEL_UP, times=5)
    window.wait_for_picture(lambda picture: not fitted(picture))
    window.press("0")
    window.wait_for_picture(fitted)
    window.resize(640, 480)
    window.press("l")
    window.wait_for_picture(shows(twin, window.points(twin.tiling), LIGHT))

    window.resize(*size)
    window.press("l")
    window.wait_for_picture(fitted)
    hit, *others = np.flatnonzero(twin.board.mines)
    window.click(points[hit])
    window.wait_for_title("Mine hit")
    window.mouse((1, 300))
    window.press("u")
    window.wait_for_picture(
        lambda picture: (
            near(picture[*points[hit]], DARK.exploded, 0.1)
            and near(picture[*points[others].T], DARK.on_mined).all()
        )
    )
    window.press("Escape", "n")
    window.wait_for_title("Ready")


def test_the_bare_command_plays_and_the_picker_changes_the_game(desktop):
    window = desktop.play()
    window.wait_for_title("Medium - Ready")
    before = window.title.split(",")[0]
    window.press("t", "Right", "Right", "3", "Return")
    window.wait_for_title("Large - Ready")
    assert window.title.split(",")[0] != before
    window.process.send_signal(signal.SIGINT)
    assert window.process.wait(10) == 130


def test_without_opengl_it_says_so(new_desktop):
    process = new_desktop(options=["-extension", "GLX"]).start()
    message = process.communicate(timeout=30)[1]
    assert (process.returncode, message.count("\n")) == (1, 1)
    assert "OpenGL 3.3" in message


def test_with_an_old_opengl_it_says_so(desktop):
    desktop.env["MESA_GL_VERSION_OVERRIDE"] = "2.1"
    message = desktop.start().communicate(timeout=30)[1]
    assert message.count("\n") == 1
    assert "OpenGL 3.3" in message
