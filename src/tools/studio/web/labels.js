// Puts names beside markers, as many as fit without overlapping.

import { svg } from "./dom.js";
import { colourOf } from "./shapes.js";

/** @typedef {import("./api.js").Marker} Marker */
/** @typedef {[number, number, number, number]} Box Its left, top, right and bottom. */

const LINE = 14;
const LETTER = 6.6;
const MOST = 90;

/** @type {(one: Box, other: Box) => boolean} */
const overlap = (one, other) => one[0] < other[2] && other[0] < one[2] && one[1] < other[3] && other[1] < one[3];

/**
 * @param {Marker[]} markers
 * @param {import("./camera.js").Camera} camera
 * @param {string | null} selected
 */
export function labels(markers, camera, selected) {
  /** @param {Marker} marker */
  const rank = (marker) =>
    marker.entity === selected
      ? 1000
      : (marker.diverted ? 200 : 0) + (marker.moves ? 100 : 0) + marker.size + (marker.counts?.[0] ?? 0);
  const seen = markers.filter((marker) => camera.sees(marker.at));
  /** @type {Box[]} */
  const taken = seen
    .filter((marker) => marker.size >= 4 || marker.number || marker.counts)
    .map((marker) => {
      const [x, y] = camera.place(marker);
      return [x - 6, y - 6, x + 6, y + 6];
    });
  const named = seen.filter((marker) => marker.named || marker.entity === selected);

  return named
    .sort((a, b) => rank(b) - rank(a))
    .slice(0, MOST)
    .map((marker) => {
      const [x, y] = camera.place(marker);
      const isSelected = marker.entity === selected;
      const gap = (marker.counts?.[0] ? 13 : Math.max(marker.size, 4)) + (isSelected || marker.diverted ? 10 : 6);
      const width = marker.label.length * LETTER;
      // Those that move often share a spot, and then their names make a column.
      const rows = marker.moves ? [0, -1, 1, -2, 2] : [0, 0.8, -0.8];
      const outward = (marker.nudge?.[0] ?? 0) < 0 ? -1 : 1;
      const places = rows.flatMap((row) => [outward, -outward].map((side) => ({ side, middle: y + row * LINE })));
      for (const { side, middle } of places) {
        const left = side > 0 ? x + gap : x - gap - width;
        /** @type {Box} */
        const box = [left, middle - LINE / 2 + 0.5, left + width, middle + LINE / 2 - 0.5];
        const isInside = left >= 0 && box[2] <= camera.size[0];
        if (!isInside || taken.some((other) => overlap(box, other))) continue;
        taken.push(box);
        const tone = isSelected
          ? "selected"
          : marker.diverted
            ? "diverted"
            : marker.moves
              ? "moves"
              : marker.counts
                ? "system"
                : "";
        const place = { x: x + side * gap, y: middle + 4, "text-anchor": side > 0 ? "start" : "end" };
        return svg("text", { ...place, class: `name ${tone}`, color: colourOf(marker) || null }, marker.label);
      }
      return null;
    });
}
