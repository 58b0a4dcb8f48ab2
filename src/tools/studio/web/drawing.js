// Draws a scene, with its legend and its scale.

import { html, svg } from "./dom.js";
import { number, short } from "./format.js";
import { labels } from "./labels.js";
import { colourOf, shape, sideColour } from "./shapes.js";

/** @typedef {import("./api.js").Marker} Marker */
/** @typedef {import("./api.js").Scene} Scene */
/** @typedef {import("./camera.js").Camera} Camera */

const LINES = { leg: "Queued", diverted: "Diversion", parked: "Parked", jump: "Short cut", aim: "Target" };
const LARGEST_CIRCLE = 20_000;
const MOST_ORBITS = 40;
const MOST_SIDES = 6;

/**
 * Whether the rings of the route network are too close for numbers.
 * @param {Camera} camera
 */
export const isDense = (camera) => camera.scale < 45;

/**
 * The round number at or below an amount.
 * @param {number} amount
 */
function round(amount) {
  const power = 10 ** Math.floor(Math.log10(amount));
  return power * ([5, 2].find((digit) => digit * power <= amount) ?? 1);
}

/**
 * Moves those that share a point with something into a ring around it.
 * @param {Marker[]} markers
 */
export function fanOut(markers) {
  /** @param {Marker} marker */
  const rank = (marker) => (marker.number ? 2 : marker.moves ? 1 : 0);
  /** @type {Map<string, number>} */
  const crowds = new Map();
  for (const marker of [...markers].sort((a, b) => rank(a) - rank(b) || a.entity.localeCompare(b.entity))) {
    const before = crowds.get(String(marker.at)) ?? 0;
    crowds.set(String(marker.at), rank(marker) ? before + 1 : 1);
    if (!rank(marker) || !before) continue;
    const [angle, radius] = [(before - 1) * (Math.PI / 3) - Math.PI / 4, 15 * Math.ceil(before / 6)];
    marker.nudge = [radius * Math.cos(angle), radius * Math.sin(angle)];
  }
}

/** @param {Camera} camera */
const gridStep = (camera) => round(150 / camera.scale);

/** @param {Camera} camera */
function grid(camera) {
  const [step, origin] = [gridStep(camera) * camera.scale, camera.toScreen([0, 0])];
  let path = "";
  for (let x = origin[0] % step; x < camera.size[0]; x += step) path += `M${x} 0V${camera.size[1]}`;
  for (let y = origin[1] % step; y < camera.size[1]; y += step) path += `M0 ${y}H${camera.size[0]}`;
  return svg("path", { class: "grid", d: path });
}

/**
 * @param {Camera} camera
 * @param {import("./api.js").Point} centre
 * @param {number} radius
 * @param {import("./dom.js").Attributes} attributes
 */
function circle(camera, centre, radius, attributes) {
  const [[cx, cy], r] = [camera.toScreen(centre), radius * camera.scale];
  return r > 4 && r < LARGEST_CIRCLE && svg("circle", { cx, cy, r, ...attributes });
}

/**
 * @param {Marker} marker
 * @param {Camera} camera
 * @param {boolean} isSelected
 */
function mark(marker, camera, isSelected) {
  const [x, y] = camera.place(marker);
  const group = svg(
    "g",
    { transform: `translate(${x} ${y})`, "data-entity": marker.entity },
    svg("title", {}, marker.label),
  );
  let size = marker.size;
  if (marker.number) {
    group.setAttribute("class", "stop");
    group.append(svg("circle", { r: 7.5 }), svg("text", { y: 3.5 }, String(marker.number)));
  } else if (marker.counts) {
    const [all] = marker.counts;
    size = isDense(camera) ? Math.min(1.5 + Math.sqrt(all) * 0.7, 6) : all ? 11 : 5;
    group.setAttribute("class", all ? "node held" : "node");
    group.append(svg("circle", { r: size }), svg("text", { y: 4 }, all ? short(all) : ""));
  } else {
    const [fromX, fromY] = camera.toScreen(marker.at);
    const [toX, toY] = marker.heading ? camera.toScreen(marker.heading) : [fromX, fromY - 1];
    group.append(shape(marker.shape, colourOf(marker), size, (Math.atan2(toY - fromY, toX - fromX) * 180) / Math.PI));
  }
  if (marker.diverted || marker.counts?.[1]) group.append(svg("circle", { class: "halo diverted", r: size + 4 }));
  if (isSelected) group.append(svg("circle", { class: "halo selected", r: size + 7 }));
  return group;
}

/**
 * @param {Scene} scene
 * @param {Camera} camera
 * @param {string | null} selected
 * @param {boolean} hasGrid
 */
export function drawing({ markers, lines }, camera, selected, hasGrid) {
  const orbits = markers
    .filter((marker) => marker.orbit)
    .sort((a, b) => b.size - a.size)
    .slice(0, MOST_ORBITS);
  /** @param {Marker} marker */
  const layer = (marker) => (marker.entity === selected ? 3 : marker.moves ? 2 : marker.number ? 1 : 0);
  return [
    hasGrid && grid(camera),
    ...orbits.map(({ at, orbit, size }) => {
      const centre = orbit ?? at;
      return circle(camera, centre, Math.hypot(at[0] - centre[0], at[1] - centre[1]), {
        class: size < 4 ? "orbit minor" : "orbit",
      });
    }),
    ...markers.map((marker) => circle(camera, marker.at, marker.area ?? 0, { class: "area", color: colourOf(marker) })),
    ...lines.map((line) => {
      const ends = camera.clip(line.from, line.to);
      return (
        ends &&
        svg("path", { class: `line ${line.sort}${line.selected ? " selected" : ""}`, d: `M${ends[0]}L${ends[1]}` })
      );
    }),
    ...[...markers]
      .sort((a, b) => layer(a) - layer(b))
      .map((marker) => mark(marker, camera, marker.entity === selected)),
    ...labels(markers, camera, selected),
  ];
}

/** @param {Scene} scene */
export function legend({ markers, lines, omitted }) {
  /** @type {(icon: SVGElement, text: string) => HTMLElement} */
  const key = (icon, text) => html("span", {}, svg("svg", { viewBox: "-9 -9 18 18" }, icon), text);
  const looks = new Map(markers.filter((marker) => marker.legend).map((marker) => [marker.legend, marker]));
  const sides = new Map(markers.flatMap((marker) => (marker.side ? [marker.side] : [])));
  const sorts = Object.entries(LINES).filter(([sort]) => lines.some((line) => line.sort === sort));
  return [
    ...[...sides]
      .sort(([a], [b]) => a - b)
      .slice(0, MOST_SIDES)
      .map(([side, name]) => key(shape("square", sideColour(side), 4), name)),
    ...[...looks]
      .sort(([a], [b]) => a.localeCompare(b))
      .map(([text, marker]) =>
        key(
          shape(
            marker.shape,
            marker.side ? "#b9c6d8" : marker.colour,
            Math.min(marker.size, marker.shape === "flag" ? 3.5 : 5),
          ),
          text,
        ),
      ),
    markers.some((marker) => marker.counts?.[0]) &&
      html("span", {}, "A system's number or size counts those in it that take orders"),
    markers.some((marker) => marker.diverted || marker.counts?.[1]) &&
      key(svg("circle", { class: "halo diverted", r: 6 }), "Diverted"),
    ...sorts.map(([sort, text]) => key(svg("path", { class: `line selected ${sort}`, d: "M-9 0H9" }), text)),
    omitted > 0 && html("span", { class: "faint" }, `${number(omitted)} more: zoom in`),
  ];
}

/**
 * @param {Camera} camera
 * @param {string} unit
 */
export function scaleBar(camera, unit) {
  const bar = html("div", {}, `${short(gridStep(camera))} ${unit}`);
  bar.style.width = `${gridStep(camera) * camera.scale}px`;
  return bar;
}
