// What the pointer does on the map: pan, zoom, select, and the pack's tools that place and drag.

import { act } from "./actions.js";
import { kindOf } from "./api.js";
import { toast } from "./dialogs.js";
import { byId, html, show, svg } from "./dom.js";
import { chart, draw, map, moved, open, zoom } from "./map.js";
import { select, state } from "./store.js";

/** @typedef {import("./api.js").Point} Point */
/** @typedef {import("./api.js").Marker} Marker */
/** @typedef {import("./api.js").Tool} Tool */

/** In pixels: how near a marker is hit or snapped to, and how far a press moves before it is a drag. */
const REACH = 14;
const SLACK = 4;

/** @type {Tool | null} The tool that the next click uses. */
let armed = null;
/** @type {{start: Point, last: Point, isDrag: boolean, held?: {marker: Marker, tool: Tool}} | null} */
let press = null;

/** @type {(one: Point, other: Point) => number} */
const gap = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]);

/**
 * @param {MouseEvent} event
 * @returns {Point}
 */
function pixelOf(event) {
  const { left, top } = chart.getBoundingClientRect();
  return [event.clientX - left, event.clientY - top];
}

/**
 * The markers within reach, the nearest first. Of those on one spot, the ones that move come first.
 * @param {Point} pixel
 */
function near(pixel) {
  /** @param {Marker} marker */
  const distance = (marker) => gap(map.camera.place(marker), pixel) - (marker.moves ? 1 : 0);
  const hits = map.scene.markers.filter((marker) => distance(marker) <= REACH);
  return hits.sort((a, b) => distance(a) - distance(b) || a.entity.localeCompare(b.entity));
}

/** @param {Point} pixel */
function draggable(pixel) {
  const held = near(pixel).flatMap((marker) => {
    const tool = state.setup.tools.find(({ drags, kind }) => drags && kind === kindOf(marker.entity));
    return tool ? [{ marker, tool }] : [];
  });
  return held.at(0);
}

/**
 * Where a tool would act: on an object nearby, unless shift is held.
 * @param {Tool} tool
 * @param {PointerEvent} event
 */
function aim(tool, event) {
  const own = [press?.held?.marker.entity, (press?.held?.marker.number || armed) && state.recent.get(tool.kind ?? "")];
  const isTarget = (/** @type {Marker} */ { entity }) => tool.snap.includes(kindOf(entity)) && !own.includes(entity);
  const hits = event.shiftKey ? [] : near(pixelOf(event)).filter(isTarget);
  // Of several on one spot, the tool's earliest kind wins.
  const rivals = hits.filter((hit) => gap(map.camera.toScreen(hit.at), map.camera.toScreen(hits[0].at)) < SLACK);
  const target = rivals.sort((a, b) => tool.snap.indexOf(kindOf(a.entity)) - tool.snap.indexOf(kindOf(b.entity))).at(0);
  return { target, at: target?.at ?? map.camera.toWorld(pixelOf(event)) };
}

/**
 * @param {Tool} tool
 * @param {PointerEvent} event
 */
function preview(tool, event) {
  const { target, at } = aim(tool, event);
  const [cx, cy] = map.camera.toScreen(at);
  const from = press?.held ? map.camera.place(press.held.marker) : [cx, cy];
  map.overlay = [
    svg("path", { class: "ghost", d: `M${from}L${cx} ${cy}` }),
    svg("circle", { class: target ? "ghost snapped" : "ghost", cx, cy, r: target ? 12 : 5 }),
    svg("text", { class: "name selected", x: cx, y: cy - 18, "text-anchor": "middle" }, target?.label),
  ];
  draw();
}

/**
 * @param {Tool} tool
 * @param {PointerEvent} event
 * @param {Marker} [marker] What is dragged.
 */
function use(tool, event, marker) {
  const { target, at } = aim(tool, event);
  const picks = {
    x: at[0],
    y: at[1],
    system: map.system,
    snapped: Boolean(target),
    target: target && { $ref: target.entity },
    number: marker?.number,
    owner: marker?.number ? { $ref: state.selected } : null,
  };
  const entity = marker?.entity ?? state.recent.get(tool.kind ?? "") ?? null;
  arm(null);
  return act(tool.action, { key: tool.key, entity, picks });
}

/** @param {Point} pixel */
function click(pixel) {
  const hits = near(pixel).filter((marker) => !marker.number);
  // Clicking again goes on to the next of those that share the spot.
  const hit = hits[(hits.findIndex((marker) => marker.entity === state.selected) + 1) % hits.length];
  if (hit) return map.isNetwork ? open({ $ref: hit.entity, label: hit.label }) : select(hit.entity);
}

/** @param {Tool | null} tool */
export function arm(tool) {
  [armed, map.overlay] = [tool, []];
  if (tool) toast("Click the map. Hold Shift not to snap, or press Esc to cancel.");
  chart.classList.toggle("armed", tool !== null);
  drawTools();
  draw();
}

function drawTools() {
  const offered = state.setup.tools.filter(
    (tool) => !tool.drags && !map.isNetwork && (!tool.kind || state.recent.has(tool.kind)),
  );
  show(byId("tools"), [offered, armed?.key], () => [
    offered.length > 0 && html("span", {}, "Place"),
    ...offered.map((tool) =>
      html(
        "button",
        { "aria-pressed": String(tool.key === armed?.key), click: () => arm(tool.key === armed?.key ? null : tool) },
        tool.label,
      ),
    ),
  ]);
}

chart.addEventListener("loaded", () => (armed && map.isNetwork ? arm(null) : drawTools()));

chart.addEventListener("pointerdown", (event) => {
  if (event.button !== 0) return;
  const start = pixelOf(event);
  press = { start, last: start, isDrag: false, held: armed ? undefined : draggable(start) };
  chart.setPointerCapture(event.pointerId);
});

chart.addEventListener("pointermove", (event) => {
  const pixel = pixelOf(event);
  if (!press) {
    chart.classList.toggle("over", near(pixel).length > 0);
    return armed && preview(armed, event);
  }
  press.isDrag ||= gap(pixel, press.start) > SLACK;
  if (!press.isDrag) return;
  if (press.held) return preview(press.held.tool, event);
  map.camera.pan([pixel[0] - press.last[0], pixel[1] - press.last[1]]);
  press.last = pixel;
  return moved();
});

chart.addEventListener("pointerup", (event) => {
  if (press?.isDrag && press.held) use(press.held.tool, event, press.held.marker);
  else if (press && !press.isDrag && armed) use(armed, event);
  else if (press && !press.isDrag) click(press.start);
  press = null;
});

chart.addEventListener("pointercancel", () => {
  press = null;
  arm(null);
});

chart.addEventListener(
  "wheel",
  (event) => {
    event.preventDefault();
    map.camera.zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.002)), pixelOf(event));
    return moved();
  },
  { passive: false },
);

chart.addEventListener("keydown", ({ key }) => {
  /** @type {Record<string, Point>} */
  const arrows = { ArrowLeft: [60, 0], ArrowRight: [-60, 0], ArrowUp: [0, 60], ArrowDown: [0, -60] };
  if (key in arrows) {
    map.camera.pan(arrows[key]);
    return moved();
  }
  if (["+", "=", "-"].includes(key)) return zoom(key === "-" ? 1 / 1.6 : 1.6);
});
