"""How fast the game window opens and answers, and what it costs while nothing happens.

Runs the real command on a private Xvfb, so it needs Linux and the tools that the tests need.
"""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

SETTLE_SECONDS = 0.03


def cpu_seconds(process):
    threads = Path(f"/proc/{process.pid}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


def inside_the_game(job, options):
    """Runs `penrose play`, with `job` in place of the event loop."""
    import pyglet
    from penrose._cli import main

    def run(interval):
        from penrose.ui.gl.window import GameWindow

        (native,) = pyglet.app.windows
        type(native)._enable_event_queue = False
        handlers = (frame.get("on_draw") for frame in native._event_stack)
        owners = (handler().__self__ for handler in handlers if handler)
        print(json.dumps(job(next(o for o in owners if isinstance(o, GameWindow)))))

    pyglet.app.run = run
    main(["play", *options])


def first_frame(window):
    from pyglet import gl

    window.native.draw(0)
    gl.glFinish()
    return time.time()


def history_list(window):
    """The seconds from a key to its finished frame: on the clock, and of the window's thread."""
    first_frame(window)
    seconds = {}
    for name, key in {"History": "ctrl+h", "Its last page": "end", "Statistics": "s"}.items():
        if key == "s":
            window.app.on_key("escape")
        began, own = time.time(), time.thread_time()
        window.app.on_key(key)
        seconds[name] = first_frame(window) - began, time.thread_time() - own
    return seconds


def moves(window):
    """The CPU seconds of each kind of move, with whatever it leaves for later, such as saving."""
    import numpy as np
    import pyglet
    from pyglet.window import mouse

    model, native = window.app.model, window.native
    session = model.session
    tiling, random = session.game.tiling, np.random.default_rng(0)
    native.draw = lambda _: None
    costs = {}

    def settle(seconds=SETTLE_SECONDS):
        end = time.perf_counter() + seconds
        while (left := end - time.perf_counter()) > 0:
            wait = pyglet.app.event_loop.idle()
            pyglet.app.platform_event_loop.step(left if wait is None else min(wait, left))

    def act(kind, tile, button=None):
        x, y = window.app.board.scene.camera.to_screen(*tiling.centers[tile])
        point = (x - 0.5, native.height - y - 0.5)
        began = time.thread_time(), time.process_time()
        if button:
            native.dispatch_event("on_mouse_press", *point, button, 0)
            native.dispatch_event("on_mouse_release", *point, button, 0)
        else:
            native.dispatch_event("on_mouse_motion", *point, 0, 0)
        settle()
        spent = (time.thread_time() - began[0], time.process_time() - began[1])
        costs.setdefault(kind, []).append(spent)

    act("deal", tiling.center_tile, mouse.LEFT)
    while model.dealer.is_running:
        settle()
    settle(1)
    del costs["deal"]
    mines = session.game.board.mines
    for _ in range(60):
        safe, flagged = random.choice(np.flatnonzero((session.game.view < 0) & ~mines), 2)
        act("Hover", safe)
        act("Reveal", safe, mouse.LEFT)
        act("Flag", flagged, mouse.RIGHT)
        act("Flag", flagged, mouse.RIGHT)
    for mine in random.choice(np.flatnonzero(mines), 20):
        act("Losing click", mine, mouse.LEFT)
        assert session.game.status == "lost"
        model.moves.undo()
        settle()
    return costs


def ask(desktop, job, *options):
    command = [sys.executable, __file__, "--inside", job, *map(str, options)]
    return json.loads(subprocess.check_output(command, env=desktop.env))


def opening_seconds(desktop, *options):
    began = time.time()
    return ask(desktop, "first_frame", *options) - began


def idle_shares(desktop, tiles, seconds):
    """The share of a core before the first click, and after it with the timer running."""
    from ui.desktop import wait_for

    window = desktop.play("play", "--tiles", tiles, "--seed", 1)

    def share():
        time.sleep(3)
        began = cpu_seconds(window.process)
        time.sleep(seconds)
        return (cpu_seconds(window.process) - began) / seconds

    before = share()
    window.press("space", "space")
    window.wait_for_title("mines left")
    during = share()
    window.process.kill()
    wait_for(lambda: not desktop._windows(), lambda: "the window to close")
    return before, during


def report_history(desktop, games=10_000):
    """The two folders take turns, so that a busy moment falls on both alike."""
    from ui.many_games import fill

    with tempfile.TemporaryDirectory() as folder:
        openings = {count: [] for count in (1, games)}
        for count in openings:
            fill(Path(folder, str(count)), count)
        for count in [*openings] * 7:
            desktop.env["PENROSE_DATA_DIR"] = str(Path(folder, str(count)))
            openings[count].append(opening_seconds(desktop, "--tiles", 256))
        runs = [ask(desktop, "history_list", "--tiles", 256) for _ in range(7)]
    for count, times in openings.items():
        middle, worst = statistics.median(times), max(times)
        print(
            f"| Command to first frame | {count:,} | median {middle:.2f} s, worst {worst:.2f} s |"
        )
    for name in runs[0]:
        whole, own = ([1000 * run[name][column] for run in runs] for column in (0, 1))
        print(
            f"| {name}, key to frame | {games:,} | median {statistics.median(whole):.0f} ms,",
            f"worst {max(whole):.0f} ms; the window's thread {statistics.median(own):.0f} ms |",
        )


def main():
    from ui.desktop import Desktop

    parts = ("opening", "moves", "idle", "history")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=parts, default=parts)
    parser.add_argument("--tiles", type=int, default=100_000, help="the large board's size")
    parser.add_argument("--seconds", type=float, default=10, help="how long to watch it idle")
    arguments = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        desktop = Desktop(folder)
        try:
            report(desktop, arguments)
        finally:
            sys.stderr.write(desktop.close())


def report(desktop, arguments):
    large = arguments.tiles
    if {*arguments.parts} - {"history"}:
        print("| Measure | Tiles | Result |\n|---|---|---|")
    for tiles in (256, large) if "opening" in arguments.parts else ():
        times = [opening_seconds(desktop, "--tiles", tiles) for _ in range(5)]
        middle, worst = statistics.median(times), max(times)
        print(
            f"| Command to first frame | {tiles:,} | median {middle:.2f} s, worst {worst:.2f} s |"
        )
    if "moves" in arguments.parts:
        for kind, costs in ask(desktop, "moves", "--tiles", large, "--seed", 1).items():
            own, whole = ([1000 * cost for cost in column] for column in zip(*costs, strict=True))
            print(
                f"| {kind} | {large:,} | median {statistics.median(own):.2f} ms,",
                f"worst {max(own):.2f} ms; all threads {statistics.median(whole):.2f} ms |",
            )
    for tiles in (256, large) if "idle" in arguments.parts else ():
        before, during = idle_shares(desktop, tiles, arguments.seconds)
        print(f"| Idle | {tiles:,} | {before:.2%} of a core, {during:.2%} with the timer running |")
    if "history" in arguments.parts:
        print("\n| Measure | Games in the history | Result |\n|---|---|---|")
        report_history(desktop)


if __name__ == "__main__":
    if sys.argv[1:2] == ["--inside"]:
        jobs = {"first_frame": first_frame, "moves": moves, "history_list": history_list}
        inside_the_game(jobs[sys.argv[2]], sys.argv[3:])
    else:
        main()
