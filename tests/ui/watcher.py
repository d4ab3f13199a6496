"""Starts watched_game.py, and asks it things."""

import json
import subprocess
import sys
import threading
import time
from pathlib import Path

from .desktop import PATIENCE, wait_for

QUIET_SECONDS = 0.5


class Watcher:
    def __init__(self, *arguments, env=None):
        command = [sys.executable, Path(__file__).with_name("watched_game.py"), *arguments]
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        self.process = subprocess.Popen(list(map(str, command)), env=env, encoding="utf-8", **pipes)
        self._deadline = threading.Timer(4 * PATIENCE, self.process.kill)
        self._deadline.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._deadline.cancel()
        self.process.kill()
        complaints = self.process.communicate(timeout=PATIENCE)[1]
        assert not complaints, complaints

    def tell(self, expression):
        print(expression, file=self.process.stdin, flush=True)

    def ask(self, expression):
        self.tell(expression)
        line = self.process.stdout.readline()
        assert line, "the game has ended"
        return json.loads(line)

    def wait_for(self, expression):
        return wait_for(lambda: self.ask(expression), lambda: expression)

    def wait_for_title(self, text):
        self.wait_for(f"{text!r} in game.native.caption")

    def wait_until_idle(self):
        def is_idle():
            frames = self.ask("seen.frames")
            time.sleep(QUIET_SECONDS)
            return 0 < frames == self.ask("seen.frames")

        self.ask("None")  # The game's start does not count.
        wait_for(is_idle, lambda: "the game to stop drawing")

    def check_that_a_posted_timer_rings(self):
        """As when a slow deal, proof or hint comes back and asks for a frame."""
        self.wait_until_idle()
        self.ask("post_a_timer()")
        self.wait_for("seen.timer_rang")

    def status_after(self, expression):
        self.tell(expression)
        return self.process.wait(PATIENCE)
