"""A real browser with a page in it, and the page's boards as its labels tell them."""

import re
import shutil
import warnings
from itertools import count

import numpy as np
import penrose
import pytest
from selenium import webdriver
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.pointer_input import PointerInput
from ui.desktop import wait_for

DESKTOP, PHONE = (1100, 760), (390, 740)
LEFT, MIDDLE, RIGHT = range(3)


def program(name):
    return shutil.which(name) or pytest.skip(f"needs {name}")


def chromium():
    options = webdriver.ChromeOptions()
    options.binary_location = program("chromium")
    for switch in ("headless=new", "no-sandbox", "disable-gpu", "disable-dev-shm-usage"):
        options.add_argument(f"--{switch}")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    return webdriver.Chrome(options, webdriver.ChromeService(program("chromedriver")))


def webkit(environment):
    service = webdriver.WebKitGTKService(program("WebKitWebDriver"), env=environment)
    # Selenium calls itself in a way that it has deprecated.
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)


class Browser:
    def __init__(self, driver, folder):
        self.driver, self.run = driver, driver.execute_script
        self._paths = (folder / f"{number}.html" for number in count())

    def emulate(self, size=DESKTOP, theme="dark"):
        is_phone, tell = size == PHONE, self.driver.execute_cdp_cmd
        metrics = {"width": size[0], "height": size[1], "deviceScaleFactor": 1 + is_phone}
        tell("Emulation.setDeviceMetricsOverride", metrics | {"mobile": is_phone})
        tell("Emulation.setTouchEmulationEnabled", {"enabled": is_phone, "maxTouchPoints": 2})
        scheme = {"name": "prefers-color-scheme", "value": theme}
        tell("Emulation.setEmulatedMedia", {"features": [scheme]})

    def open(self, page):
        """With no progress kept. Returns its boards."""
        self.run("try { localStorage.clear(); Storage.prototype.setItem = null } catch {}")
        path = next(self._paths)
        path.write_text(str(page), "utf-8")
        self.driver.get(path.as_uri())
        return self.boards()

    def play(self, item):
        (board,) = self.open(penrose.page(item))
        return board

    def boards(self):
        roots = self.driver.find_elements("css selector", "[data-status]")
        return [PageBoard(self, root) for root in roots]

    def errors(self):
        return [it["message"] for it in self.driver.get_log("browser") if it["level"] == "SEVERE"]

    def press(self, *keys):
        webdriver.ActionChains(self.driver, duration=0).send_keys(*keys).perform()

    def mouse(self, *points, button=LEFT):
        """Presses at the first point, and lets go at the last. With no button, only moves."""
        actions = ActionBuilder(self.driver, PointerInput("mouse", "mouse"), duration=0)
        pointer = actions.pointer_action.move_to_location(*map(round, points[0]))
        if button is not None:
            pointer.pointer_down(button)
            for point in points[1:]:
                pointer.move_to_location(*map(round, point))
            pointer.pointer_up(button)
        actions.perform()

    def fingers(self, phase, *points):
        touches = [{"x": x, "y": y, "id": at} for at, (x, y) in enumerate(points)]
        event = {"type": f"touch{phase}", "touchPoints": touches}
        self.driver.execute_cdp_cmd("Input.dispatchTouchEvent", event)

    def tap(self, point):
        self.fingers("Start", point)
        self.fingers("End")


class BrowserOnX11(Browser):
    """With the server's own mouse, since WebKit's driver never lets go of the right button."""

    def __init__(self, driver, folder, desktop):
        super().__init__(driver, folder)
        self.xdotool, self._origin = desktop.xdotool, None

    def open(self, page):
        boards = super().open(page)
        self.run("""
            window.releases = 0;
            onmouseup = () => releases++;
            onmousemove = (e) => (window.corner = [e.screenX - e.clientX, e.screenY - e.clientY]);
        """)

        def found_corner():
            self.xdotool("mousemove", 300, 300, "mousemove", 310, 310)
            return self.run("return window.corner")

        self._origin = wait_for(found_corner, lambda: "the pointer")
        return boards

    def mouse(self, point, button):
        before = self.run("return releases")
        self.xdotool("mousemove", *map(round, point + self._origin), "click", button + 1)
        wait_for(lambda: self.run("return releases") > before, lambda: "the click")


class PageBoard:
    def __init__(self, browser, root):
        self.browser, self.root = browser, root

    def each(self, selector, value):
        script = f"return [...arguments[0].querySelectorAll('{selector}')].map(it => {value})"
        return self.browser.run(script, self.root)

    def text(self, selector):
        return " ".join(self.each(selector, "it.textContent"))

    def part(self, selector):
        return self.root.find_element("css selector", selector)

    @property
    def status(self):
        return self.root.get_attribute("data-status")

    @property
    def labels(self):
        return self.each("[data-tile]", "it.getAttribute('aria-label')")

    @property
    def cursor(self):
        return int(self.browser.run("return document.activeElement.dataset.tile"))

    def point(self, tile):
        """The pixel at a tile's center, where its sign is drawn."""
        script = """
            const shapes = [...arguments[0].querySelector(".shapes").children];
            const at = shapes.findIndex(it => it.dataset.tile == arguments[1]);
            const box = shapes[at].getBoundingClientRect(), own = shapes[at].getBBox();
            const [x, y] = shapes[at].getAttribute("d").slice(1).split("m")[0].split(",");
            const scale = box.width / own.width;
            return [box.x + box.width / 2 + (x - own.x - own.width / 2) * scale,
                    box.y + box.height / 2 + (y - own.y - own.height / 2) * scale];
        """
        return np.array(self.browser.run(script, self.root, int(tile)))

    def click(self, tile, button=LEFT):
        self.browser.mouse(self.point(tile), button=button)

    def state(self):
        """The status, the view, the flags and the mines that were hit."""
        states = [label.split(": ")[1] for label in self.labels]
        clues = (re.match(r"(\d+) mines? around$", state) for state in states)
        view = [
            int(clue[1]) if clue else penrose.MUTE if state.startswith("open") else penrose.HIDDEN
            for clue, state in zip(clues, states, strict=True)
        ]
        having = [[at for at, it in enumerate(states) if word in it] for word in ("flag", "explod")]
        return self.status, view, *having


def state_of(game):
    flags = np.flatnonzero(game.flags).tolist()
    return game.status, game.view.tolist(), flags, sorted(game.exploded)
