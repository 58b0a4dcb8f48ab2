// Which part of the world is on the screen.

/** @typedef {import("./api.js").Point} Point */

/** Pixels left clear around what is fitted, for labels and the map's buttons. */
const MARGIN = [130, 70];

export class Camera {
  /** @type {Point} */
  centre = [0, 0];
  /** Pixels to a unit of the world. */
  scale = 1;
  /** @type {Point} Of the screen, in pixels. */
  size = [1, 1];

  /**
   * @param {Element} screen
   * @param {boolean} yDown
   */
  constructor(screen, yDown) {
    this.screen = screen;
    this.flip = yDown ? 1 : -1;
    this.measure();
  }

  /** @returns {Point} */
  measure() {
    return (this.size = [Math.max(this.screen.clientWidth, 1), Math.max(this.screen.clientHeight, 1)]);
  }

  /**
   * @param {Point} point
   * @returns {Point}
   */
  toScreen([x, y]) {
    const { centre, scale, size } = this;
    return [size[0] / 2 + (x - centre[0]) * scale, size[1] / 2 + (y - centre[1]) * scale * this.flip];
  }

  /**
   * Where a marker is drawn.
   * @param {import("./api.js").Marker} marker
   * @returns {Point}
   */
  place({ at, nudge = [0, 0] }) {
    const [x, y] = this.toScreen(at);
    return [x + nudge[0], y + nudge[1]];
  }

  /**
   * @param {Point} pixel
   * @returns {Point}
   */
  toWorld([x, y]) {
    const { centre, scale, size } = this;
    return [centre[0] + (x - size[0] / 2) / scale, centre[1] + ((y - size[1] / 2) / scale) * this.flip];
  }

  /** @param {Point} pixels */
  pan([x, y]) {
    this.centre = this.toWorld([this.size[0] / 2 - x, this.size[1] / 2 - y]);
  }

  /**
   * @param {number} factor
   * @param {Point} pixel What is under it stays there.
   */
  zoom(factor, pixel = [this.size[0] / 2, this.size[1] / 2]) {
    const fixed = this.toWorld(pixel);
    this.scale = Math.min(Math.max(this.scale * factor, 1e-14), 1e5);
    const moved = this.toScreen(fixed);
    this.pan([pixel[0] - moved[0], pixel[1] - moved[1]]);
  }

  /** @param {[Point, Point]} bounds */
  fit([min, max]) {
    this.centre = [(min[0] + max[0]) / 2, (min[1] + max[1]) / 2];
    const scales = this.measure().map(
      (pixels, axis) => Math.max(pixels - 2 * MARGIN[axis], 40) / (max[axis] - min[axis]),
    );
    this.scale = Math.min(...scales) < Infinity ? Math.min(...scales) : 1;
  }

  /** @param {Point} point */
  sees(point) {
    return this.toScreen(point).every((pixel, axis) => pixel >= 0 && pixel <= this.size[axis]);
  }

  /** The rectangle to ask the server for. It has a border, so that a short pan uncovers nothing. */
  view() {
    const reach = this.measure().map((pixels) => (pixels / 2 + 80) / this.scale);
    return {
      min: this.centre.map((part, axis) => part - reach[axis]),
      max: this.centre.map((part, axis) => part + reach[axis]),
      pixels: 2 * reach[0] * this.scale,
    };
  }

  /**
   * The part of a line that is on the screen, in pixels. A browser is slow to dash a line of millions.
   * @param {Point} from
   * @param {Point} to
   * @returns {[Point, Point] | null}
   */
  clip(from, to) {
    const [start, end] = [this.toScreen(from), this.toScreen(to)];
    let [enter, leave] = [0, 1];
    for (const axis of [0, 1]) {
      const edges = [-10, this.size[axis] + 10].map((edge) => (edge - start[axis]) / (end[axis] - start[axis]));
      [enter, leave] = [Math.max(enter, Math.min(...edges)), Math.min(leave, Math.max(...edges))];
    }
    /** @type {(share: number) => Point} */
    const along = (share) => [start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share];
    return enter <= leave ? [along(enter), along(leave)] : null;
  }
}
