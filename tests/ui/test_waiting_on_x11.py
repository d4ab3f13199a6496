"""Slow work in the real command: it is announced, and it really stops."""

import re
from pathlib import Path

from penrose._theme import DARK

from .desktop import wait_for
from .test_dialogs_on_x11 import smallest
from .test_window import near
from .watcher import Watcher


def test_a_slow_deal_offers_to_cancel_while_the_mouse_is_still(desktop):
    window = smallest(desktop, "--tiling", "3.12.12", "--tiles", 2000, "--mines", 1000)
    banner = (slice(150, 500), slice(430, 480))
    before = window.wait_for_picture(lambda p: near(p[banner], DARK.surface).any())[banner]
    window.mouse((320, 240), "sleep", 0.15, "click", 1)

    def has_changed(picture):
        # Once the search has failed, the banner changes whether or not this works.
        assert "No board found" not in window.title
        return (picture[banner] != before).any()

    window.wait_for_picture(has_changed)
    window.press("Escape")
    window.wait_for_title("Ready")


def test_canceled_builds_end_and_one_does_not_hold_up_the_exit(desktop):
    window = smallest(desktop, "--tiling", "spectre")

    def ask_for_a_million():
        window.press("t", "t", *"1000000", "Return")
        window.wait_for_title("Building")

    for _ in range(6):
        ask_for_a_million()
        window.press("Escape")
        window.wait_for_title("Ready")
    ask_for_a_million()
    status, peaks = Path(f"/proc/{window.process.pid}/status"), []

    def has_exited():
        peaks.extend(re.findall(r"VmHWM:\s*(\d+) kB", status.read_text()))
        return window.process.poll() is not None

    has_exited()
    window.ask_to_close()
    wait_for(has_exited, lambda: "the game to exit")
    assert window.process.returncode == 0
    # Even one build that ran to its end would take more.
    assert max(map(int, peaks)) < 650_000


def test_a_timer_never_rings_early(desktop):
    with Watcher(env=desktop.env) as game:
        game.wait_until_idle()
        game.ask("time_a_timer(0.3, busy=0.1)")
        assert game.wait_for("seen.waits")[0] >= 0.299
