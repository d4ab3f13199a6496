import shutil

import pytest
from penrose._cli import _parser
from penrose._cli.play import choose_opening
from penrose.ui.store.profile import Profile

from .desktop import Desktop
from .headless import Player


@pytest.fixture
def new_desktop(tmp_path):
    """Makes `Desktop`s. The test fails if a game on one wrote to stderr."""
    missing = [tool for tool in ("Xvfb", "xdotool") if not shutil.which(tool)]
    if missing:
        pytest.skip(f"needs {' and '.join(missing)}")
    desktops = []

    def make(**options):
        desktops.append(Desktop(tmp_path / "data", **options))
        return desktops[-1]

    yield make
    assert "".join([desktop.close() for desktop in desktops]) == ""


@pytest.fixture
def desktop(new_desktop):
    return new_desktop()


@pytest.fixture(autouse=True)
def data_dir(tmp_path, monkeypatch):
    """Keeps every test away from the real player's files."""
    monkeypatch.setenv("PENROSE_DATA_DIR", str(tmp_path / "data"))
    return tmp_path / "data"


@pytest.fixture
def launch(data_dir):
    """Starts the game as the command would, short of the window."""
    data_dir.mkdir()
    players = []

    def start(words="", folder=data_dir):
        profile = Profile(folder)
        spec, game, attempt = choose_opening(
            _parser().parse_args(["play", *words.split()]), profile
        )
        players.append(Player(game, profile=profile, attempt=attempt, **spec.fields))
        players[-1].flush = profile.flush
        return players[-1]

    yield start
    for player in players:
        player.app.close()
