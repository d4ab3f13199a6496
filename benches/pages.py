"""A page's size, and how quickly headless Chromium answers on it. It needs the tests' packages."""

import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import penrose

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from page.browser import Browser, chromium

# Does something before each of many frames, and gives the milliseconds from one to the next.
FRAMES = """
const [kind, safe, done] = arguments, tiles = document.querySelectorAll("[data-tile]");
const stage = document.querySelector(".stage"), times = [];
const send = (to, Type, name, more) => to.dispatchEvent(new Type(name, {bubbles: true, ...more}));
const key = (n) => ({key: n % 20 < 10 ? "ArrowLeft" : "ArrowRight", shiftKey: true});
const act = {
    point: (n) => send(tiles[n * 7], PointerEvent, "pointermove"),
    reveal: (n) => send(tiles[safe[n]], MouseEvent, "click"),
    zoom: () => send(stage, WheelEvent, "wheel", {deltaY: -10, clientX: 500, clientY: 350}),
    pan: (n) => send(stage, KeyboardEvent, "keydown", key(n)),
}[kind];
(function frame() {
    times.push(performance.now());
    if (times.length > 60) return done(times.slice(1).map((time, n) => time - times[n]));
    act(times.length);
    requestAnimationFrame(frame);
})();
"""


def main() -> None:
    print(
        "| Tiles | File | Made in | Opens in | Point | Reveal | Zoom | Pan |\n" + "|---" * 8 + "|"
    )
    with chromium() as driver, tempfile.TemporaryDirectory() as folder:
        browser = Browser(driver, Path(folder))
        browser.emulate()
        for tiles in (480, 10_000, 20_000):
            tiling = penrose.Tiling("p3", tiles)
            board = penrose.deal(tiling, tiling.mines_for("expert"), seed=1)
            began = time.perf_counter()
            page = str(penrose.page(board))
            made = time.perf_counter()
            browser.open(page)
            driver.get_screenshot_as_png()
            opened = time.perf_counter()
            hidden = penrose.Game.from_board(board).view == penrose.HIDDEN
            safe = np.flatnonzero(hidden & ~board.mines & (board.clues > 0))[:70].tolist()
            cells = [f"{tiles:,}", f"{len(page.encode()) / 1000:,.0f} KB"]
            cells += [f"{made - began:.2f} s", f"{opened - made:.1f} s"]
            for kind in ("point", "reveal", "zoom", "pan"):
                frames = driver.execute_async_script(FRAMES, kind, safe)
                cells.append(f"{np.median(frames):.0f} ({np.percentile(frames, 95):.0f}) ms")
            print("|", " | ".join(cells), "|")


if __name__ == "__main__":
    main()
