// Mouse, touch and keys.

const HOLD_MILLISECONDS = 380;
const DRAG_PIXELS = 8;
/** @type {Record<string, number[]>} */
const ARROWS = { arrowleft: [-1, 0], arrowright: [1, 0], arrowup: [0, -1], arrowdown: [0, 1] };

/** @param {EventTarget | null} element */
function tileOf(element) {
  const tile = element instanceof SVGElement && (element.dataset.tile ?? element.dataset.echo);
  return tile ? Number(tile) : null;
}

/**
 * Not the event's target, which a browser moves to whatever it thinks that a finger meant.
 * @param {MouseEvent} event
 */
function tileUnder(event) {
  return tileOf(document.elementFromPoint(event.clientX, event.clientY));
}

/**
 * The nearest tile in an arrow's quarter of the plane, measured along the diagonals. With that
 * measure some arrow always leads closer to any tile, so the arrows reach them all.
 * @param {Tile[]} tiles @param {number} from @param {number[]} arrow
 */
function nextTile(tiles, from, [right, down]) {
  let [best, least] = [from, Infinity];
  tiles.forEach((tile, index) => {
    const [x, y] = [tile.x - tiles[from].x, tile.y - tiles[from].y];
    const [ahead, aside] = [x * right + y * down, y * right - x * down];
    // A little off the true diagonals, along which regular tilings line their centers up.
    const along = [1.01 * ahead + 0.99 * aside, 0.99 * ahead - 1.01 * aside];
    if (Math.min(...along) > 0 && Math.max(...along) < least)
      [best, least] = [index, Math.max(...along)];
  });
  return best;
}

/** @param {Player} player */
function listenToPointers(player) {
  const { stage, camera } = player;
  /** @type {Map<number, number[]>} */
  const pointers = new Map();
  /** A press is spent once it has panned, pinched or flagged. */
  let press = { tile: /** @type {number | null} */ (null), isSpent: false, isTouch: false };
  let timer = 0;
  const spend = () => {
    press.isSpent = true;
    clearTimeout(timer);
  };

  stage.addEventListener("pointerdown", (event) => {
    if (event.isPrimary) pointers.clear();
    pointers.set(event.pointerId, [event.clientX, event.clientY]);
    if (pointers.size > 1) return spend();
    const tile = tileUnder(event);
    press = { tile, isSpent: false, isTouch: event.pointerType !== "mouse" };
    player.point(tile);
    if (tile === null) return;
    // Not every browser reports the end of a press that would open a menu.
    if (event.button || event.ctrlKey) {
      spend();
      return event.button === 1 ? player.play("chord", tile) : player.press(tile, true);
    }
    if (!press.isTouch) return;
    timer = setTimeout(() => {
      spend();
      player.press(tile, !player.isFlagging);
    }, HOLD_MILLISECONDS);
  });
  stage.addEventListener("pointermove", (event) => {
    const [before, now] = [pointers.get(event.pointerId), [event.clientX, event.clientY]];
    if (!before || event.buttons !== 1) return player.point(tileOf(event.target));
    const [right, down] = [now[0] - before[0], now[1] - before[1]];
    // A mouse that slips does not lose its click, unless there is somewhere to pan to.
    const canDrag = press.isTouch || camera.zoom > 1;
    if (!press.isSpent && (!canDrag || Math.hypot(right, down) < DRAG_PIXELS)) return;
    spend();
    stage.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, now);
    const other = [...pointers.values()].find((it) => it !== now);
    if (!other) return camera.move(right, down);
    const [wide, was] = [now, before].map((it) => Math.hypot(it[0] - other[0], it[1] - other[1]));
    const middle = [0, 1].map((axis) => (now[axis] + other[axis]) / 2);
    camera.move(right / 2, down / 2, wide / was || 1, middle);
  });
  for (const ending of /** @type {const} */ (["pointerup", "pointercancel"])) {
    stage.addEventListener(ending, (event) => {
      const { tile, isSpent, isTouch } = press;
      spend();
      if (!pointers.delete(event.pointerId) || isSpent || ending === "pointercancel") return;
      if (tile !== null && (isTouch || tile === tileUnder(event))) {
        player.press(tile, player.isFlagging);
      }
    });
  }
  // A screen reader may click with no pointer.
  stage.addEventListener("click", (event) => {
    const tile = tileOf(event.target);
    if (tile !== null && (!event.detail || !press.isSpent)) player.press(tile, player.isFlagging);
    press.isSpent = false;
  });
  stage.addEventListener(
    "pointerleave",
    (event) => event.pointerType === "mouse" && player.point(null),
  );
  stage.addEventListener("contextmenu", (event) => {
    event.preventDefault();
    event.stopPropagation();
  });
  stage.addEventListener("mousedown", (event) => event.button === 1 && event.preventDefault());
  // One finger, or the wheel, scrolls a longer document until the board is zoomed.
  stage.addEventListener(
    "touchmove",
    (event) => event.touches.length > 1 && event.preventDefault(),
    { passive: false },
  );
  stage.addEventListener(
    "wheel",
    (event) => {
      if (!player.isAlone && !event.ctrlKey && camera.zoom === 1) return;
      event.preventDefault();
      const pixels = Math.max(
        -120,
        Math.min(120, event.deltaY * (event.deltaMode ? 30 : event.ctrlKey ? 4 : 1)),
      );
      camera.move(0, 0, 2 ** (-pixels / 300), [event.clientX, event.clientY]);
    },
    { passive: false },
  );
}

/** @param {Player} player */
function listenToKeys(player) {
  player.root.addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase().replace("=", "+");
    const [arrow, tile] = [ARROWS[key], player.cursor];
    if (event.altKey || ((event.ctrlKey || event.metaKey) && key !== "z")) return;
    const button = [...player.root.querySelectorAll("button")].find((it) => it.dataset.key === key);
    const isOnBoard = player.stage.contains(document.activeElement);
    if (arrow && event.shiftKey) player.camera.move(-60 * arrow[0], -60 * arrow[1]);
    else if (arrow) player.goTo(nextTile(player.board.tiles, tile, arrow));
    else if (event.repeat && /^([ fch]|enter)$/.test(key)) return event.preventDefault();
    else if (isOnBoard && (key === " " || key === "enter")) player.press(tile, player.isFlagging);
    else if (key === "f") player.press(tile, true);
    else if (key === "c") player.play("chord", tile);
    else if (key === "n") player.readNeighbors();
    else if (button) button.click();
    else return;
    // A notebook has its own uses for these keys.
    event.preventDefault();
    event.stopPropagation();
  });
}
