"""X11 desktops with few fonts, and the launcher."""

import shutil
import sys
from pathlib import Path

from penrose._cli import launcher

from .test_window import begin, shows
from .watcher import Watcher


def use_fonts(desktop, folder, files):
    for file in files:
        shutil.copy(file, folder)
    settings = folder / "fonts.conf"
    settings.write_text(
        f"<fontconfig><dir>{folder}</dir><cachedir>{folder}</cachedir></fontconfig>"
    )
    desktop.env["FONTCONFIG_FILE"] = str(settings)


def test_with_no_font_at_all_the_board_can_still_be_played(desktop, tmp_path):
    use_fonts(desktop, tmp_path, [])
    window, twin, points = begin(desktop)
    window.wait_for_picture(shows(twin, points))
    window.press("F1", "Escape", "n")
    window.wait_for_title("Ready")
    window.process.terminate()
    (line,) = window.process.communicate()[1].splitlines()
    assert "no font" in line


def test_a_font_that_the_game_does_not_know_is_used_if_there_is_no_other(desktop, tmp_path):
    use_fonts(desktop, tmp_path, Path("/usr/share/fonts").rglob("DejaVuSerif.ttf"))
    with Watcher(env=desktop.env) as game:
        game.wait_until_idle()
        assert game.ask("len(game._canvas._text._kept)") > 0


def test_with_a_terminal_the_launcher_is_penrose_play(monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["penrose-game", "--tiling", "nonesuch"])
    assert launcher.main() == 2
    assert "nonesuch" in capsys.readouterr().err
