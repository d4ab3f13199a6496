"""A process that loses one game after another, and prints the code of each once it is written."""

import sys
from pathlib import Path

from penrose.ui.store.profile import Profile

from .headless import Player
from .moves import lose

if __name__ == "__main__":
    profile = Profile(Path(sys.argv[1]))
    player = Player(level="beginner", seed=None, profile=profile)
    for _ in range(int(sys.argv[2])):
        lose(player)
        profile.flush()
        print(player.session.code, flush=True)
        player.press("n")
    player.app.close()
