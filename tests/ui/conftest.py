import shutil

import pytest

from .desktop import Desktop
from .headless import launched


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
        players.append(launched(folder, words))
        return players[-1]

    yield start
    for player in players:
        player.app.close()
