"""The bar and the dialogs of the real command, under a real X server."""

import numpy as np
from penrose._theme import DARK, LIGHT


def mostly(color, share=0.4):
    return lambda picture: (np.abs(picture - color[:3]) < 0.01).all(axis=-1).mean() > share


def smallest(desktop, *options):
    """Waits for the first frame, since input that comes before it can be lost."""
    window = desktop.play("play", *options)
    window.resize(640, 480)
    window.wait_for_picture(mostly(DARK.background, 0.2))
    return window


def test_a_custom_game_is_typed_in(desktop):
    window = smallest(desktop, "--tiling", "6.6.6", "--plain")
    window.press("t", "t", "3", "0", "0", *["Tab"] * 4, "shift+Tab", "4", "7", "Return")
    window.wait_for_title("Custom - Ready")
    window.click((window.geometry.width // 2, window.geometry.height // 2))
    window.wait_for_title("47 mines left")
    window.press("p")
    window.wait_for_title("Paused")


def test_the_picker_is_scrolled_and_clicked_and_help_and_settings_open_by_key(desktop):
    window = smallest(desktop, "--tiling", "p3")
    window.click((60, 20))
    window.wait_for_picture(mostly(DARK.surface))
    window.click((200, 300), 5, times=30)
    window.click((80, 340), times=2)
    window.wait_for_title("Pinwheel, Medium")
    window.wait_for_picture(lambda picture: not mostly(DARK.surface)(picture))
    window.press("question")
    window.wait_for_picture(mostly(DARK.surface))
    window.press("Escape", "comma", "l", "Escape", "F1")
    window.wait_for_picture(mostly(LIGHT.surface))
