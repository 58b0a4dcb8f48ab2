// The shapes and colours of markers.

import { svg } from "./dom.js";

const CIRCLE = "M1 0A1 1 0 0 0-1 0A1 1 0 0 0 1 0Z";

/** @type {Record<string, string>} Each has a radius of about 1. An arrow points along x. */
const PATHS = {
  dot: CIRCLE,
  ring: CIRCLE,
  arrow: "M1.2 0L-.9 .85L-.4 0L-.9-.85Z",
  square: "M-.85-.85H.85V.85H-.85Z",
  diamond: "M0-1.1L1.1 0L0 1.1L-1.1 0Z",
  triangle: "M0-1.1L1 .75H-1Z",
  cross: "M-.8-.8L.8 .8M-.8 .8L.8-.8",
  flag: "M0 0V-2.4L1.6-1.8L0-1.2",
  hexagon: "M1 0L.5 .87H-.5L-1 0L-.5-.87H.5Z",
  star: "M0-1.3L.33-.33L1.3 0L.33 .33L0 1.3L-.33 .33L-1.3 0L-.33-.33Z",
};

const SIDES = ["#5ec8ff", "#ff6f7d", "#8ee08a", "#c9a2ff", "#f3e073", "#64e0cf", "#ff9ad5", "#b9c6d8"];

/** @param {number} side */
export const sideColour = (side) => SIDES[(side + SIDES.length - 1) % SIDES.length];

/** @param {import("./api.js").Marker} marker */
export const colourOf = (marker) => (marker.side ? sideColour(marker.side[0]) : marker.colour);

/**
 * @param {string} name
 * @param {string} colour
 * @param {number} size
 * @param {number} degrees
 */
export function shape(name, colour, size, degrees = -90) {
  const turn = name === "arrow" ? ` rotate(${degrees})` : "";
  return svg("path", { class: `shape ${name}`, d: PATHS[name], color: colour, transform: `scale(${size})${turn}` });
}
