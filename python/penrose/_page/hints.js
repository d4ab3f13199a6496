// Hints from the stored solution. A step's words are about the position that the solution had
// reached, so a hint marks that position, and says where the player's differs.

/** @param {number} count @param {string} one @param {string} several With # for the count */
function byCount(count, one, several) {
  return count === 1 ? one : several.replace("#", String(count));
}

class Hints {
  /** @param {Board} board @param {Game} game */
  constructor(board, game) {
    this.board = board;
    this.game = game;
    /** For each tile, the step that decides it. */
    this.decidedBy = board.tiles.map(() => Infinity);
    for (const tile of board.given) this.decidedBy[tile] = -1;
    board.steps.forEach((step, index) => {
      for (const tile of [...step.safe, ...step.mined]) this.decidedBy[tile] = index;
    });
  }

  /** The first step with a safe tile hidden, after those for the unflagged mines that it needs. */
  steps() {
    const { open, flags } = this.game;
    const first = this.board.steps.findIndex((step) => step.safe.some((it) => !open.has(it)));
    const needed = new Set(first < 0 ? [] : [first]);
    for (const index of needed) {
      for (const mine of this.reading(index).known) {
        if (!flags.has(mine)) needed.add(this.decidedBy[mine]);
      }
    }
    return [...needed].sort((a, b) => a - b);
  }

  /**
   * A step's tiles: the mines that it takes as known, and those still undecided.
   * @param {number} index
   */
  reading(index) {
    const { tiles, steps, totals } = this.board;
    const kinds = steps[index].totals.map((total) => totals[total].kind);
    const read = new Set(steps[index].clues.flatMap((clue) => tiles[clue].near));
    for (const kind of kinds)
      tiles.forEach((it, at) => (kind ?? it.kind) === it.kind && read.add(at));
    const undecided = [...read].filter((tile) => this.decidedBy[tile] >= index);
    const known = [...read].filter((it) => this.decidedBy[it] < index && tiles[it].shows === MINE);
    return { known, undecided };
  }

  /** @param {number} index */
  words(index) {
    const { open, flags } = this.game;
    const step = this.board.steps[index];
    const { known, undecided } = this.reading(index);
    const flagged = undecided.filter((tile) => flags.has(tile));
    const wrong = step.safe.filter((tile) => flags.has(tile)).length;
    /** @type {[number, string, string][]} */
    const notes = [
      [
        undecided.filter((tile) => open.has(tile)).length,
        "This counts one tile that is already open, which has a dashed edge.",
        "This counts # tiles that are already open, which have dashed edges.",
      ],
      [
        flagged.length - wrong,
        "It does not rely on one of your flags, and counts it as a hidden tile.",
        "It does not rely on # of your flags, and counts them as hidden tiles.",
      ],
      [
        step.totals.length && known.filter((tile) => !flags.has(tile)).length,
        "The number at the top still includes one known mine that has no flag.",
        "The number at the top still includes # known mines that have no flags.",
      ],
      [wrong, "So one of your flags is wrong.", "So # of your flags are wrong."],
    ];
    return [step.text, ...notes.filter((it) => it[0]).map((it) => byCount(...it))].join(" ");
  }

  /** What to say when no step is left. */
  ending() {
    return [...this.game.open].every((tile) => this.decidedBy[tile] < Infinity)
      ? "No tile can be proved safe, so a guess is needed."
      : "The stored solution ends where a guess is needed, and you are past that. The full game" +
          " can tell what your new clues prove.";
  }
}
