// The board as SVG. What comes and goes lies in a second picture on top, which is cheap to redraw.

/** Strokes from the middle of a circle of radius 10. */
const DIGITS = [
  "m0-5c4.5 0 4.5 10 0 10s-4.5-10 0-10",
  "m-2-3 2.6-2v10",
  "m-2.8-2.5c.5-3.7 6.5-3.2 5.3 1q-.7 2-5.3 6.5h5.8",
  "m-2.6-3.5c2-3.2 7.5-.6 4.3 2.4q-.8.7-2.2.8c5 0 4.2 6.5-.8 5.2q-1.2-.4-1.7-1.3",
  "m1.5 5v-10l-4.7 7h6.5",
  "m2.5-5h-4.5l-.5 4.4c6.5-2.5 7 5.8 2 5.6q-1.6-.1-2.4-1.3",
  "m2-4.7c-3-1.3-5 2-4.9 6c.1 5.2 6 4.7 5.9.6c-.2-4-5-3.9-5.9-.6",
  "m-2.9-5h5.8l-3.8 10",
  "m0-.5c-3.5-.3-3.2-4.5 0-4.5s3.5 4.2 0 4.5c-4 .3-3.8 5.5 0 5.5s4-5.2 0-5.5",
  "m-2 4.7c3 1.3 5-2 4.9-6c-.1-5.2-6-4.7-5.9-.6c.2 4 5 3.9 5.9.6",
];
const SIGNS = {
  mute: "M-2.6-2.7c.4-3.6 6.3-2.8 5.1.8c-.6 1.5-2.5 1.5-2.5 3.5M0 5v.1",
  flag: "M-3 6V-6L4.5-2.8-3 .4",
  mine: "M-3.4 0a3.4 3.4 0 0 0 6.8 0a3.4 3.4 0 0 0-6.8 0M-6 0H6M0-6V6M-4.2-4.2l8.4 8.4M-4.2 4.2l8.4-8.4",
  safe: "M-4.5.5l3 3.2 6-7",
  ring: "M-8.5 0a8.5 8.5 0 0 0 17 0a8.5 8.5 0 0 0-17 0",
};

/** @param {number} clue */
function strokesOf(clue) {
  const digits = [...String(clue)];
  const left = -3.9 * (digits.length - 1);
  return digits.map((digit, at) => `M${left + 7.8 * at} 0${DIGITS[Number(digit)]}`).join("");
}

/** @param {Element} element @param {Record<string, string | number>} attributes */
function set(element, attributes) {
  for (const name in attributes) element.setAttribute(name, String(attributes[name]));
}

/** @param {Element} parent @param {string} tag @param {Record<string, string | number>} attributes */
function add(parent, tag, attributes) {
  const child = /** @type {SVGElement} */ (document.createElementNS(parent.namespaceURI, tag));
  set(child, attributes);
  return parent.appendChild(child);
}

/** @param {number} tint */
function colorOf(tint) {
  const [from, to] = [0, 1].map((next) => `var(--tints-${(Math.floor(tint) + next) % 4})`);
  return tint % 1 ? `color-mix(in srgb,${from},${to} ${Math.round((tint % 1) * 100)}%)` : from;
}

class Picture {
  /** @param {Board} board @param {Game} game @param {Element} sheet */
  constructor(board, game, sheet) {
    this.board = board;
    this.game = game;
    const [base, top] = sheet.children;
    for (const svg of [base, top]) set(svg, { viewBox: board.box.join(" ") });
    const [shapes, signs] = base.children;
    this.hintLayer = top.children[0];
    this.outlineLayer = top.children[1];
    /** Where each tile is drawn: in its place, and on a torus beside the far side too. */
    this.places = board.tiles.map((tile) => [[tile.x, tile.y]]);
    for (const [tile, right, down] of board.echoes) {
      this.places[tile].push([board.tiles[tile].x + right, board.tiles[tile].y + down]);
    }
    this.faces = board.tiles.map((_, tile) =>
      this.places[tile].map((place, isEcho) => {
        const role = isEcho ? { "data-echo": tile } : { "data-tile": tile, role: "button" };
        const shape = this.addShape(shapes, tile, place, "");
        for (const [name, value] of Object.entries(role)) set(shape, { [name]: value });
        return { shape, sign: this.addSign(signs, tile, place, "", "") };
      }),
    );
  }

  /** @param {Element} layer @param {number} tile @param {number[]} place @param {string} look */
  addShape(layer, tile, place, look) {
    const { outline, tint } = this.board.tiles[tile];
    return add(layer, "path", { d: `M${place}${outline}`, class: look, fill: colorOf(tint) });
  }

  /** @param {Element} layer @param {number} tile @param {number[]} place @param {string} d @param {string} look */
  addSign(layer, tile, place, d, look) {
    const transform = `translate(${place}) scale(${this.board.tiles[tile].room / 9.5})`;
    return add(layer, "path", { d, transform, class: look });
  }

  /**
   * How a tile looks, its sign, and both in words.
   * @param {number} tile
   */
  state(tile) {
    const { open, flags, exploded, status } = this.game;
    const { shows } = this.board.tiles[tile];
    if (exploded.includes(tile)) return ["exploded", SIGNS.mine, "mine, exploded"];
    if (flags.has(tile)) return ["flagged", SIGNS.flag, "flagged"];
    if (!open.has(tile))
      return status === "won" ? ["flagged", SIGNS.flag, "mine"] : ["", "", "hidden"];
    if (shows === MUTE) return ["open mute", SIGNS.mute, "open, with no number"];
    const words = byCount(shows, "1 mine around", "# mines around");
    return [`open clue-${(shows + 7) % 8}`, shows ? strokesOf(shows) : "", words];
  }

  /** @param {number} tile */
  name(tile) {
    const { columns, totals, tiles } = this.board;
    if (columns) return `row ${Math.floor(tile / columns) + 1} column ${(tile % columns) + 1}`;
    return `${totals.find((it) => it.kind === tiles[tile].kind)?.noun ?? "tile"} ${tile}`;
  }

  /** @param {number} tile */
  label(tile) {
    return `${this.name(tile)}: ${this.state(tile)[2]}`;
  }

  /** @param {number} tile */
  draw(tile) {
    const [look, d] = this.state(tile);
    this.faces[tile].forEach(({ shape, sign }, isEcho) => {
      set(shape, { class: isEcho ? `${look} echo` : look });
      set(sign, { class: isEcho ? `${look} echo` : look, d });
    });
    set(this.faces[tile][0].shape, { "aria-label": this.label(tile) });
  }

  /** @param {number[]} around @param {number[]} pointed */
  outline(around, pointed) {
    const ringsOf = (/** @type {number} */ tile) =>
      this.places[tile].map((place) => `M${place}${this.board.tiles[tile].outline}`);
    [around, pointed].forEach((tiles, at) => {
      set(this.outlineLayer.children[at], { d: tiles.flatMap(ringsOf).join("") });
    });
  }

  /** @param {Step} step @param {{known: number[], undecided: number[]}} reading */
  drawStep(step, { known, undecided }) {
    const { tiles } = this.board;
    const [shapes, edges, signs] = ["shapes", "edges", "signs"].map((name) =>
      add(this.hintLayer, "g", { class: name }),
    );
    const looks = new Map(
      [
        ...undecided.map((tile) => [tile, this.state(tile)]),
        ...known.map((it) => [
          it,
          ["flagged known", this.game.flags.has(it) ? SIGNS.flag : SIGNS.mine],
        ]),
        ...step.mined.map((tile) => [tile, ["mined", SIGNS.mine]]),
        ...step.safe.map((it) => [
          it,
          ["safe", this.game.open.has(it) ? this.state(it)[1] : SIGNS.safe],
        ]),
        ...step.clues.map((it, at) => [it, [`read hatch-${at % 5}`, strokesOf(tiles[it].shows)]]),
      ].map((pair) => /** @type {[number, string[]]} */ (pair)),
    );
    for (const [tile, [look, d]] of looks) {
      const [place] = this.places[tile];
      const { x, y, room, near } = tiles[tile];
      set(this.addShape(shapes, tile, place, look), { "data-shows": tile });
      this.addSign(signs, tile, place, d, look);
      if (step.marked.includes(tile)) this.addSign(signs, tile, place, SIGNS.ring, "marked");
      if (step.outlined.includes(tile)) this.addShape(edges, tile, place, "outlined");
      if (undecided.includes(tile) && this.game.open.has(tile))
        this.addShape(edges, tile, place, "dashed");
      // A clue has its letter in a badge, and its undecided tiles have the same letter, smaller.
      const readers = step.clues.length > 26 || known.includes(tile) ? [] : step.clues;
      const isClue = step.clues.includes(tile);
      const own = readers.filter((clue) => (isClue ? clue === tile : near.includes(clue)));
      own.forEach((clue, at) => {
        const [order, size] = [step.clues.indexOf(clue), room * (isClue ? 0.42 : 0.27)];
        const turn = isClue ? 0.9 : 0.75 * (at - (own.length - 1) / 2) + Math.PI;
        const way = room * (isClue ? 0.95 : 0.74);
        const transform = `translate(${x + way * Math.sin(turn)} ${y - way * Math.cos(turn)}) scale(${size / 10})`;
        const badge = add(signs, "g", { class: `badge hatch-${order % 5}`, transform });
        add(badge, "circle", { r: 10 });
        add(badge, "text", { y: 5 }).textContent = String.fromCharCode(65 + order);
      });
    }
  }
}
