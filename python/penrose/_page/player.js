// One board of the page: its bar, its hint, its clock and what the browser keeps of it.

class Player {
  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    /** @type {Board} */
    this.board = JSON.parse(root.dataset.board ?? "");
    this.isAlone = root.matches("body > main.penrose > :only-child");
    this.stage = this.part(".stage");
    this.game = new Game(this.board);
    this.hints = new Hints(this.board, this.game);
    this.picture = new Picture(this.board, this.game, this.part(".sheet"));
    this.camera = new Camera(this.board, this.stage, this.part(".sheet"));
    this.isFlagging = false;
    this.cursor = this.board.given[0] ?? 0;
    /**
     * The hint's steps and the one in view, while it is open.
     * @type {{steps: number[], at: number} | null}
     */
    this.hint = null;
    this.seconds = 0;
    this.lastTick = performance.now();
    this.counters = this.board.totals.map((total) => this.addCounter(total));

    this.restore();
    this.show([...this.board.tiles.keys()]);
    this.moveCursor(this.cursor, this.isAlone);
    listenToPointers(this);
    listenToKeys(this);
    /** @type {Record<string, () => void>} */
    const commands = {
      h: () => this.turnHint(1),
      b: () => this.turnHint(-1),
      end: () => this.turnHint(Infinity),
      escape: () => this.showHint(null),
      m: () =>
        set(this.part("[data-key=m]"), {
          "aria-pressed": `${(this.isFlagging = !this.isFlagging)}`,
        }),
      z: () => this.afterMove(this.game.undo(), "Undone."),
      "+": () => this.camera.move(0, 0, 1.5),
      "-": () => this.camera.move(0, 0, 1 / 1.5),
      0: () => this.camera.move(0, 0, 0),
      l: () => root.parentElement?.classList.toggle("other-theme"),
      restart: () => this.restart(),
    };
    for (const button of root.querySelectorAll("button")) {
      button.addEventListener("click", commands[button.dataset.key ?? ""]);
    }
    setInterval(() => this.tick(), 250);
    document.addEventListener("visibilitychange", () => this.hasFocus && this.save());
  }

  /** @param {string} selector */
  part(selector) {
    return /** @type {HTMLElement} */ (this.root.querySelector(selector));
  }

  get hasFocus() {
    return this.isAlone || this.root.contains(document.activeElement);
  }

  /** @param {Total} total */
  addCounter({ kind, noun }) {
    const { tiles } = this.board;
    const chip = add(this.part(".totals"), "span", { class: "total" });
    const own = [...tiles.keys()].filter((tile) => kind === null || tiles[tile].kind === kind);
    chip.innerHTML = `<svg aria-hidden="true" viewBox="-8 -8 16 16"></svg><b></b><span></span>`;
    const [icon, figure, words] = chip.children;
    words.textContent = kind === null ? "mines left" : `in ${noun}s`;
    if (kind === null) add(icon, "path", { d: SIGNS.flag, class: "flag" });
    else {
      const { x, y, width, height } = /** @type {SVGPathElement} */ (
        this.picture.addShape(icon, own[0], [0, 0], "")
      ).getBBox();
      set(icon, { viewBox: `${x} ${y} ${width} ${height}` });
      chip.addEventListener("pointerenter", () => this.picture.outline(own, []));
    }
    return figure;
  }

  /** @param {number | null} tile */
  point(tile) {
    if (tile === null) return this.picture.outline([], []);
    this.picture.outline(this.board.tiles[tile].near, [tile]);
    if (tile !== this.cursor) this.moveCursor(tile, false);
  }

  /** @param {number} tile @param {boolean} takesFocus */
  moveCursor(tile, takesFocus) {
    const [from, to] = [this.cursor, tile].map((it) => this.picture.faces[it][0].shape);
    set(from, { tabindex: -1 });
    set(to, { tabindex: 0 });
    this.cursor = tile;
    if (takesFocus) to.focus({ preventScroll: true });
  }

  /** @param {number} tile */
  goTo(tile) {
    this.moveCursor(tile, true);
    this.point(tile);
    this.camera.keepInView(this.board.tiles[tile]);
  }

  readNeighbors() {
    const { near } = this.board.tiles[this.cursor];
    const labels = near.map((tile) => this.picture.label(tile)).join("; ");
    this.speak(`${byCount(near.length, "1 neighbor", "# neighbors")}. ${labels}.`);
  }

  /**
   * To a screen reader, which notices a new element even if its words are the same.
   * @param {string} words
   */
  speak(words) {
    this.part(".spoken").replaceChildren(
      Object.assign(document.createElement("p"), { textContent: words }),
    );
  }

  /** @param {number} tile @param {boolean} flags */
  press(tile, flags) {
    const isOpen = this.game.open.has(tile);
    if (!isOpen || flags === this.isFlagging)
      this.play(isOpen ? "chord" : flags ? "flag" : "reveal", tile);
  }

  /** @param {Action} action @param {number} tile */
  play(action, tile) {
    this.moveCursor(tile, true);
    const changed = this.game.play(action, tile);
    const more = changed.length > 1 ? `. ${changed.length} tiles opened.` : "";
    this.afterMove(changed, this.picture.label(changed[0] ?? tile) + more);
  }

  restart() {
    while (this.game.moves.length) this.game.undo();
    this.seconds = 0;
    this.part("details").removeAttribute("open");
    this.showHint(null);
    this.afterMove([...this.board.tiles.keys()], "Restarted.");
  }

  /** @param {number[]} changed @param {string} news */
  afterMove(changed, news) {
    if (!changed.length) return;
    const looksChange = [this.root.dataset.status, this.game.status].includes("won");
    this.show(looksChange ? [...this.board.tiles.keys()] : changed);
    this.speak(news);
    this.save();
    if (!this.hint) return;
    // A hint stays until its safe tiles are open, and drops the steps whose mines are flagged.
    const [{ steps: before, at }, steps] = [this.hint, this.hints.steps()];
    const stays = steps.length && steps.at(-1) === before.at(-1) && this.game.status === "playing";
    this.showHint(stays ? { steps, at: steps.findIndex((step) => step >= before[at]) } : null);
  }

  /** @param {number[]} changed */
  show(changed) {
    const { status, flags, moves } = this.game;
    changed.forEach((tile) => this.picture.draw(tile));
    this.board.totals.forEach(({ mines, kind }, at) => {
      const flagged = [...flags].filter(
        (tile) => kind === null || this.board.tiles[tile].kind === kind,
      );
      this.counters[at].textContent = String(status === "won" ? 0 : mines - flagged.length).replace(
        "-",
        "−",
      );
    });
    set(this.root, { "data-status": status });
    this.part("[data-key=z]").toggleAttribute("disabled", !moves.length);
    this.part(".bar [data-key=h]").toggleAttribute("disabled", status !== "playing");
    this.tick();
    const endings = {
      won: `Cleared in ${this.part(".clock").textContent}.`,
      lost: "That was a mine. Undo to go on.",
      playing: "",
    };
    this.part(".ending").textContent = endings[status];
  }

  /** @param {number} way */
  turnHint(way) {
    if (!this.hint && way !== 1) return;
    const { steps, at } = this.hint ?? { steps: this.hints.steps(), at: -1 };
    const hint = { steps, at: Math.max(0, Math.min(at + way, steps.length - 1)) };
    const step = this.board.steps[steps[hint.at]];
    this.showHint(hint);
    if (!step) return;
    const tile = [...step.safe, ...step.mined].find((it) => !this.game.open.has(it)) ?? this.cursor;
    this.moveCursor(tile, true);
    this.camera.closeInOn(this.board.tiles[tile]);
  }

  /** @param {{steps: number[], at: number} | null} hint */
  showHint(hint) {
    if (!hint && this.part(".hint").contains(document.activeElement))
      this.moveCursor(this.cursor, true);
    this.hint = hint;
    this.part(".hint").hidden = !hint;
    this.picture.hintLayer.replaceChildren();
    this.picture.outline([], []);
    this.stage.classList.toggle("dimmed", Boolean(hint?.steps.length));
    if (!hint) return;
    const { steps, at } = hint;
    const step = this.board.steps[steps[at]];
    const words = step ? this.hints.words(steps[at]) : this.hints.ending();
    this.part(".hint b").textContent =
      steps.length > 1 ? `Hint: ${at + 1} of ${steps.length}` : "Hint";
    this.part(".hint p").textContent = words;
    for (const button of this.part(".hint").querySelectorAll("button:not([data-key=escape])")) {
      button.toggleAttribute("hidden", steps.length < 2);
    }
    if (step) this.picture.drawStep(step, this.hints.reading(steps[at]));
    for (const entry of this.part(".legend").children) {
      entry.toggleAttribute("hidden", !this.picture.hintLayer.querySelector(`.${entry.className}`));
    }
    const lists = step
      ? {
          "Clues from A on": step.clues,
          Marked: step.marked,
          Outlined: step.outlined,
          Safe: step.safe,
          Mines: step.mined,
        }
      : {};
    const named = Object.entries(lists).filter(([, tiles]) => tiles.length);
    this.speak(
      words +
        named
          .map(
            ([title, tiles]) =>
              ` ${title}: ${tiles.map((/** @type {number} */ it) => this.picture.name(it)).join(", ")}.`,
          )
          .join(""),
    );
  }

  tick() {
    const [now, { moves, status }] = [performance.now(), this.game];
    const runs = moves.length && status === "playing" && this.hasFocus && !document.hidden;
    // A longer gap means that the device slept.
    if (runs) this.seconds += Math.min(2, (now - this.lastTick) / 1000);
    this.lastTick = now;
    const time = `${Math.floor(this.seconds / 60)}:${String(Math.floor(this.seconds % 60)).padStart(2, "0")}`;
    if (this.part(".clock").textContent !== time) this.part(".clock").textContent = time;
  }

  save() {
    const moves = this.game.moves.map(({ action, tile }) => [action, tile]);
    try {
      localStorage.setItem(this.board.key, JSON.stringify({ seconds: this.seconds, moves }));
    } catch {
      // This browser keeps nothing, and the game goes on.
    }
  }

  restore() {
    try {
      const { seconds, moves } = JSON.parse(localStorage.getItem(this.board.key) ?? "");
      for (const [action, tile] of moves) this.game.play(action, tile);
      this.seconds = Math.max(0, Number(seconds) || 0);
    } catch {
      // Nothing was kept, or no more of it can be read.
    }
  }
}

// Every page in a notebook brings this script, and it starts the boards that no other has.
for (const root of document.querySelectorAll(".penrose > [data-board]:not([data-status])")) {
  new Player(/** @type {HTMLElement} */ (root));
}
