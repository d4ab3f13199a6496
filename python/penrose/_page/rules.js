// The rules, as `Game` has them, on a board that is already dealt.

/**
 * @typedef {object} Tile Lengths are in the picture's units, where y runs down.
 * @property {number} x
 * @property {number} y
 * @property {number} room The radius of the circle that fits in it
 * @property {string} outline A path that starts from its center
 * @property {number} tint A place in the list of tints, or between two
 * @property {number} kind
 * @property {number[]} near
 * @property {number} shows A clue, MUTE or MINE
 *
 * @typedef {object} Step
 * @property {string} text
 * @property {number[]} clues
 * @property {number[]} safe
 * @property {number[]} mined
 * @property {number[]} marked
 * @property {number[]} outlined
 * @property {number[]} totals Those that it reads, by their places in the board's
 *
 * @typedef {{mines: number, kind: number | null, noun: string}} Total The counter has no kind.
 *
 * @typedef {object} Board
 * @property {string} key
 * @property {Tile[]} tiles
 * @property {number[]} box
 * @property {number} columns Of a grid, and else 0
 * @property {number[][]} echoes Around a torus: a tile, and how far from it its copy lies
 * @property {number[]} given What the solution starts from
 * @property {number[]} open What the game starts from: the same, with its zeros spread
 * @property {Total[]} totals
 * @property {Step[]} steps
 *
 * @typedef {"reveal" | "flag" | "chord"} Action
 */

const MINE = -1;
const MUTE = -2;

class Game {
  /** @param {Board} board */
  constructor(board) {
    this.tiles = board.tiles;
    this.open = new Set(board.open);
    this.safeCount = board.tiles.filter((tile) => tile.shows !== MINE).length;
    /** @type {Set<number>} */
    this.flags = new Set();
    /** @type {number[]} */
    this.exploded = [];
    /** @type {{action: Action, tile: number, changed: number[]}[]} */
    this.moves = [];
  }

  get status() {
    if (this.exploded.length) return "lost";
    return this.open.size === this.safeCount ? "won" : "playing";
  }

  /**
   * Makes a move, and returns the tiles that changed.
   * @param {Action} action @param {number} tile
   */
  play(action, tile) {
    if (this.status !== "playing") return [];
    const { near, shows } = this.tiles[tile];
    const isMet = this.open.has(tile) && near.filter((it) => this.flags.has(it)).length === shows;
    const changed =
      action === "flag"
        ? this.toggleFlag(tile)
        : this.reveal(action === "reveal" ? [tile] : isMet ? near : []);
    if (changed.length) this.moves.push({ action, tile, changed });
    return changed;
  }

  undo() {
    const move = this.moves.pop();
    if (move?.action === "flag") return this.toggleFlag(move.tile);
    this.exploded = [];
    move?.changed.forEach((tile) => this.open.delete(tile));
    return move?.changed ?? [];
  }

  /** @param {number} tile */
  toggleFlag(tile) {
    if (this.open.has(tile)) return [];
    if (!this.flags.delete(tile)) this.flags.add(tile);
    return [tile];
  }

  /** @param {number[]} tiles */
  reveal(tiles) {
    const changed = [];
    const reached = new Set(tiles);
    for (const tile of reached) {
      if (this.open.has(tile) || this.flags.has(tile)) continue;
      const { near, shows } = this.tiles[tile];
      if (shows === MINE) this.exploded.push(tile);
      else this.open.add(tile);
      if (shows === 0) near.forEach((it) => reached.add(it));
      changed.push(tile);
    }
    return changed;
  }
}
