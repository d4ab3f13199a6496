"""The page in a real browser, against `Game`."""

import json
import time

import numpy as np
import penrose
import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.actions.wheel_input import ScrollOrigin
from ui.desktop import wait_for

from .browser import LEFT, MIDDLE, PHONE, RIGHT, BrowserOnX11, state_of, webkit
from .items import MAKERS, game_on, item


def random_move(game, mines, rng):
    """Mostly a right one, so that games get far."""
    hidden = game.view == penrose.HIDDEN
    choices = [
        ("reveal", hidden & ~mines, 5),
        ("flag", hidden & mines & ~game.flags, 4),
        ("chord", game.view > 0, 4),
        *((action, np.ones_like(mines), 1) for action in ("reveal", "flag", "chord", "undo")),
    ]
    weights = np.array([weight * among.any() for _, among, weight in choices])
    action, among, _ = choices[rng.choice(len(choices), p=weights / weights.sum())]
    return "undo" if game.status == "lost" else action, int(rng.choice(np.flatnonzero(among)))


def play_at_random(board, start, moves, seed):
    game, rng = game_on(start), np.random.default_rng(seed)
    for _ in range(moves):
        assert board.state() == state_of(game)
        action, tile = random_move(game, start.mines, rng)
        if action == "undo":
            game.undo()
            board.browser.press("z")
            continue
        board.click(tile, {"reveal": LEFT, "flag": RIGHT, "chord": MIDDLE}[action])
        getattr(game, "chord" if action == "reveal" and game.view[tile] >= 0 else action)(tile)
    assert board.state() == state_of(game)
    return game


def safe_tiles(game, start):
    return np.flatnonzero((game.view == penrose.HIDDEN) & ~start.mines)


@pytest.mark.parametrize("name", MAKERS)
def test_random_moves_leave_the_page_and_a_game_alike(browser, name):
    board = browser.play(item(name))
    game = play_at_random(board, item(name), 50, seed=len(name))
    assert {action for action, _ in game.moves} >= {"reveal", "flag"}
    totals, counters = game.totals, board.each(".total b:not(.clock)", "it.textContent")
    kinds = np.array(game.tiling.kind_names)[game.tiling.kinds[game.flags]].tolist()
    left = [] if totals is None else [game.mines_left]
    if isinstance(totals, dict):
        left += [mines - kinds.count(kind) for kind, mines in totals.items()]
    assert [int(it.replace("−", "-")) for it in counters] == left or game.status == "won"


def test_webkit_plays_it_too(new_desktop, tmp_path):
    desktop = new_desktop()
    with webkit(desktop.env | {"WEBKIT_FORCE_SANDBOX": "0"}) as driver:
        browser = BrowserOnX11(driver, tmp_path, desktop)
        board = browser.play(item("p3"))
        game = play_at_random(board, item("p3"), 25, seed=3)
        assert game.status == "playing"
        browser.press("h")
        assert board.part(".hint p").text


def test_a_game_is_won_and_then_takes_no_move(browser):
    start = item("triakis")
    board, game = browser.play(start), game_on(start)
    while len(safe := safe_tiles(game, start)):
        game.reveal(safe[0])
        board.click(safe[0])
    board.click(start.mines.argmax())
    assert board.state() == state_of(game) and board.status == "won"
    assert board.text(".ending").startswith("Cleared in 0:")
    browser.press("z")
    assert game.undo() and board.state() == state_of(game)


def test_a_phone_taps_holds_pinches_and_drags(browser):
    browser.emulate(PHONE)
    start = item("p3")
    board, game = browser.play(start), game_on(start)
    assert browser.run("return document.documentElement.scrollWidth") == PHONE[0]
    assert min(board.each(".bar button", "it.offsetHeight")) >= 40

    safe, (mine, other) = safe_tiles(game, start)[0], np.flatnonzero(start.mines)[:2]
    browser.tap(board.point(safe))
    browser.fingers("Start", board.point(mine))
    wait_for(lambda: "flagged" in board.labels[mine], lambda: "the flag")
    time.sleep(0.7)  # Past the browser's own long press.
    browser.fingers("End")
    board.part("[data-key=m]").click()
    browser.tap(board.point(other))
    game.reveal(safe), game.flag(mine), game.flag(other)
    assert board.state() == state_of(game)

    middle, way = board.point(start.start), np.array([20, 0])
    span = board.point(mine) - board.point(safe)
    browser.fingers("Start", middle - way, middle + way)
    for spread in (1.5, 2, 2.5, 3):
        browser.fingers("Move", middle - spread * way, middle + spread * way)
    browser.fingers("End")
    assert board.point(mine) - board.point(safe) == pytest.approx(3 * span, abs=4)
    before = board.point(start.start)
    browser.fingers("Start", before)
    for step in (1, 2, 3):
        browser.fingers("Move", before + step * way)
    browser.fingers("End")
    assert board.point(start.start) == pytest.approx(before + 3 * way, abs=2)
    assert board.state() == state_of(game)


def test_the_wheel_zooms_about_the_pointer_and_a_drag_opens_nothing(browser):
    start = item("p3")
    board, mine = browser.play(start), int(start.mines.argmax())
    at, other = board.point(start.start), board.point(mine)
    for _ in range(2):
        origin = ScrollOrigin.from_viewport(*map(round, at))
        ActionChains(browser.driver).scroll_from_origin(origin, 0, -120).perform()
    wait_for(lambda: np.hypot(*(board.point(mine) - other)) > 100, lambda: "the zoom")
    assert board.point(start.start)[1] == pytest.approx(at[1], abs=2)
    browser.mouse(at, at + 20, at + 40)
    assert board.point(start.start)[1] == pytest.approx(at[1] + 40, abs=3)
    assert board.state() == state_of(game_on(start))
    browser.press("0")
    assert board.point(mine) == pytest.approx(other, abs=1)


def test_pointing_outlines_the_neighbors_and_an_echo_is_its_tile(browser):
    start = item("torus")
    board, game = browser.play(start), game_on(start)
    browser.mouse(board.point(0), button=None)
    shapes = board.each("[data-tile]", "it.getAttribute('d')")
    (outlines,) = board.each(".around", "it.getAttribute('d')")
    assert [at for at, it in enumerate(shapes) if it in outlines] == [1, 8, 9, 10, 17, 54, 55, 62]
    tile = next(it for it in safe_tiles(game, start) if it < 9)
    board.part(f"[data-echo='{tile}']").click()
    assert len(game.reveal(tile)) and board.state() == state_of(game)


@pytest.mark.parametrize("name", ["hat", "map"])
def test_the_arrows_reach_every_tile(browser, name):
    board = browser.play(item(name))
    script = """
        const reached = new Set([document.activeElement]);
        for (const tile of reached) for (const way of ["Left", "Right", "Up", "Down"]) {
            tile.dispatchEvent(new PointerEvent("pointermove", {bubbles: true}));
            tile.dispatchEvent(new KeyboardEvent("keydown", {key: "Arrow" + way, bubbles: true}));
            reached.add(document.activeElement);
        }
        return reached.size;
    """
    assert browser.run(script) == len(board.labels)


def test_the_keys_play_and_read_the_neighbors(browser):
    start = item("plain")
    board, game = browser.play(start), game_on(start)
    assert board.cursor == start.start == 40
    browser.press(Keys.UP * 4, Keys.LEFT * 4, "n")
    assert board.cursor == 0
    near = "; ".join(board.labels[tile] for tile in (1, 9, 10))
    assert board.text("[aria-live]") == f"3 neighbors. {near}."
    for tile in range(9):
        browser.press("f" if start.mines[tile] else " ", "c", Keys.RIGHT)
        (game.flag if start.mines[tile] else game.reveal)(tile), game.chord(tile)
    assert board.state() == state_of(game) and len(game.moves) > 5
    first = board.part("[data-tile='0']")
    assert first.aria_role == "button" and first.accessible_name.startswith("row 1 column 1: ")


def test_a_screen_readers_click_needs_no_pointer(browser):
    start = item("hat")
    board, game = browser.play(start), game_on(start)
    for tile in safe_tiles(game, start)[:2]:
        click = "arguments[0].dispatchEvent(new MouseEvent('click', {bubbles: true}))"
        browser.run(click, board.part(f"[data-tile='{tile}']"))
        game.reveal(tile)
    assert board.state() == state_of(game)


def test_nothing_that_shows_depends_on_a_hidden_mine(browser):
    tiling, seen = penrose.Tiling.grid(6, 5), []
    for far in (17, 29):
        mines = np.isin(range(30), [1, 6, far])
        board = browser.play(penrose.Board(tiling, mines, 0))
        board.click(1)
        seen.append((board.status, board.each(".bar, .sheet > svg", "it.outerHTML")))
    assert seen[0] == seen[1] and seen[0][0] == "lost" and len(seen[0][1]) == 3


def test_progress_and_the_clock_survive_a_reload_until_a_restart(browser):
    start = item("screen")
    board = browser.play(start)
    assert board.text(".clock") == "0:00"
    game = play_at_random(board, start, 8, seed=2)
    assert game.status == "playing"
    wait_for(lambda: board.text(".clock") != "0:00", lambda: "the clock")
    browser.driver.refresh()
    (board,) = browser.boards()
    assert board.state() == state_of(game) and board.text(".clock") != "0:00"
    browser.press("z")
    assert game.undo() and board.state() == state_of(game)
    board.part("summary").click()
    board.part("[data-key=restart]").click()
    browser.driver.refresh()
    assert browser.boards()[0].state() == state_of(game_on(start))


@pytest.mark.parametrize(
    ("kept", "moves"),
    [
        ('{"seconds":61.5,"moves":[["flag",0],["flag",1]]}', 2),  # Version 1. Never change it.
        ('{"seconds":"x","moves":[["flag",0],["flag",1e9]]}', 1),
        ("{", 0),
    ],
)
def test_what_a_browser_kept_opens_as_far_as_it_is_whole(browser, kept, moves):
    browser.play(penrose.Board(penrose.Tiling.grid(3, 3), np.arange(9) == 0, 4))
    script = "localStorage.setItem(...arguments); Storage.prototype.setItem = null"
    browser.run(script, "penrose-1-7ad291850a80eafa03c95770", kept)
    browser.driver.refresh()
    (board,) = browser.boards()
    assert board.state()[2] == list(range(moves))
    assert board.text(".clock").startswith("1:0" if moves == 2 else "0:0")


def test_pages_share_a_notebook_and_keep_to_themselves(browser):
    names = ["hat", "paper", "torus"]
    pages = penrose.page(item("hat")), penrose.page(map(item, names[1:]), title="Two")
    spy = "<script>document.onkeydown = () => (window.heard = true)</script><button>Run</button>"
    boards = browser.open("<!DOCTYPE html>" + spy + "".join(it._repr_html_() for it in pages))
    games = [game_on(item(name)) for name in names]
    for board, game, name in zip(boards, games, names, strict=True):
        browser.run("arguments[0].scrollIntoView()", board.root)
        first, second = safe_tiles(game, item(name))[:2]
        board.click(first, RIGHT), board.click(second, RIGHT), browser.press("z")
        game.flag(first)
    assert [board.state() for board in boards] == list(map(state_of, games))
    assert browser.run("return [window.heard, document.querySelector('[id]')]") == [None, None]
    assert browser.run("return document.querySelector('button').offsetHeight") < 30


def test_a_title_stays_text_and_nothing_is_fetched(browser):
    title = "</title></script><img src=x onerror=alert(1)> '\"$name ${x} &amp; é"
    browser.driver.get_log("performance")
    for items in ([item("hat")], [item("hat"), item("map")]):
        boards = browser.open(penrose.page(items, title=title))
        assert browser.driver.title == title and len(boards) == len(items)
        assert browser.driver.find_element("css selector", "h1, .name b").text == title
        assert [board.text("code") for board in boards] == [item("hat").code, ""][: len(items)]
    events = (json.loads(it["message"])["message"] for it in browser.driver.get_log("performance"))
    sent = [it["params"]["request"]["url"] for it in events if it["method"].endswith("WillBeSent")]
    assert sent and all(url.startswith(("file:", "data:")) for url in sent)


def test_it_has_the_games_colors_in_both_themes(browser):
    colors = []
    for theme in ("dark", "light"):
        browser.emulate(theme=theme)
        browser.play(item("hat"))
        for _ in range(2):
            main = browser.driver.find_element("tag name", "main")
            colors.append(main.value_of_css_property("background-color"))
            browser.press("l")
    dark, light = "rgba(11, 14, 23, 1)", "rgba(233, 228, 216, 1)"
    assert colors == [dark, light, light, dark]
