// Zooming and panning. The browser moves the finished picture, and redraws it when it is at rest.

const REST_MILLISECONDS = 150;
const MOST_ZOOM = 200;
const READABLE_PIXELS = 13;

class Camera {
  /** @param {Board} board @param {HTMLElement} stage @param {HTMLElement} sheet */
  constructor(board, stage, sheet) {
    this.box = board.box;
    this.stage = stage;
    this.sheet = sheet;
    const rooms = board.tiles.map((tile) => tile.room).sort((a, b) => a - b);
    this.leastRoom = rooms[0];
    this.usualRoom = rooms[rooms.length >> 1];
    this.zoom = 1;
    this.drawnZoom = 1;
    /** From the middle of the stage to the middle of the board, in pixels. */
    this.shift = [0, 0];
    this.timer = 0;
    new ResizeObserver(() => this.move(0, 0)).observe(stage);
  }

  get size() {
    return [this.stage.clientWidth, this.stage.clientHeight];
  }

  /** Pixels to a unit, with the whole board in view. */
  get fitted() {
    return Math.min(...this.size.map((side, axis) => side / this.box[2 + axis]));
  }

  /**
   * Pans, and zooms about a point of the window.
   * @param {number} right @param {number} down @param {number[]} [about]
   */
  move(right, down, factor = 1, about) {
    const { size, fitted } = this;
    if (!fitted) return;
    const closest = Math.min(MOST_ZOOM, Math.max(2, 60 / this.leastRoom / fitted));
    const zoom = Math.max(1, Math.min(this.zoom * factor, closest));
    const { x, y } = this.stage.getBoundingClientRect();
    this.shift = [right, down].map((way, axis) => {
      const fixed = about ? about[axis] - [x, y][axis] - size[axis] / 2 : 0;
      const reach = Math.max(0, (this.box[2 + axis] * fitted * zoom - size[axis]) / 2);
      const shift = fixed + ((this.shift[axis] + way - fixed) * zoom) / this.zoom;
      return Math.max(-reach, Math.min(reach, shift));
    });
    this.zoom = zoom;
    this.stage.classList.toggle("zoomed", zoom > 1);
    const { style } = this.sheet;
    const place = () => {
      style.transform = `translate(${this.shift.join("px,")}px) scale(${zoom / this.drawnZoom})`;
    };
    place();
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.drawnZoom = zoom;
      style.inset = `${50 - 50 * zoom}%`;
      style.strokeWidth = `${Math.min(this.usualRoom / 9, 2.5 / fitted / zoom)}px`;
      place();
    }, REST_MILLISECONDS);
  }

  /**
   * Zooms in, if tiles are too small for a hint to be read.
   * @param {Tile} tile
   */
  closeInOn(tile) {
    this.move(0, 0, Math.max(1, READABLE_PIXELS / (this.usualRoom * this.fitted * this.zoom)));
    this.keepInView(tile, 9);
  }

  /**
   * Pans no farther than it takes to show a tile, with so many times its room around it.
   * @param {Tile} tile
   */
  keepInView({ x, y, room }, margin = 4) {
    const scale = this.fitted * this.zoom;
    const [right, down] = [x, y].map((at, axis) => {
      const now = this.shift[axis] + (at - this.box[axis] - this.box[2 + axis] / 2) * scale;
      const reach = Math.max(0, this.size[axis] / 2 - margin * room * scale);
      return Math.max(-reach, Math.min(reach, now)) - now;
    });
    if (this.zoom > 1 && (right || down)) this.move(right, down);
  }
}
