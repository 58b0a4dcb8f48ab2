// Which map is shown, and keeping it up to date.

import { ask, coalesced } from "./api.js";
import { Camera } from "./camera.js";
import { byId, fill, html, show } from "./dom.js";
import { drawing, fanOut, isDense, legend, scaleBar } from "./drawing.js";
import { onRefresh, state } from "./store.js";

export const chart = byId("chart", SVGSVGElement);

/** @type {import("./api.js").Scene} */
const NOTHING = { markers: [], lines: [], bounds: null, omitted: 0 };

export const map = {
  system: state.setup.system,
  isNetwork: false,
  scene: NOTHING,
  camera: new Camera(chart, false),
  /** @type {SVGElement[]} What a gesture draws over the scene. */
  overlay: [],
};

/** @type {Map<string | null, Camera>} Each map keeps its own view. */
const cameras = new Map();
const shownSystem = () => (map.isNetwork ? null : (map.system?.$ref ?? null));

export function draw() {
  const { scene, camera, isNetwork } = map;
  camera.measure();
  chart.classList.toggle("dense", isNetwork && isDense(camera));
  fill(chart, [
    ...drawing(scene, camera, isNetwork ? (state.entity?.system?.$ref ?? null) : state.selected, !isNetwork),
    ...map.overlay,
  ]);
  fill(byId("legend"), legend(scene));
  fill(byId("scale"), [!isNetwork && scene.bounds && scaleBar(camera, state.setup.map.unit)]);
}

/** @type {import("./api.js").Point | null} A point to bring into view. */
let sought = null;

const load = coalesced(async () => {
  const system = shownSystem();
  let camera = cameras.get(system);
  if (!camera) {
    camera = new Camera(chart, system !== null && state.setup.map.y_down);
    const { bounds } = await ask("map", { system, selected: state.selected });
    if (bounds) camera.fit(bounds);
    cameras.set(system, camera);
  }
  if (system && sought && !camera.sees(sought)) camera.centre = sought;
  sought = null;
  const scene = await ask("map", { system, selected: state.selected, view: camera.view() });
  fanOut(scene.markers);
  Object.assign(map, { scene, camera });
  draw();
  drawViews();
  chart.dispatchEvent(new Event("loaded"));
});

let frame = 0;

/** After the camera has moved: what is known is drawn at once, and the rest is asked for. */
export function moved() {
  cancelAnimationFrame(frame);
  frame = requestAnimationFrame(draw);
  return load();
}

/** @param {import("./api.js").Ref | null} system With none, the route network. */
export function open(system) {
  map.isNetwork = !system;
  map.system = system ?? map.system;
  return load();
}

/** @param {number} factor */
export function zoom(factor) {
  map.camera.zoom(factor);
  return moved();
}

function fit() {
  if (map.scene.bounds) map.camera.fit(map.scene.bounds);
  return moved();
}

function drawViews() {
  const { system, isNetwork } = map;
  show(byId("views"), [system, isNetwork, state.setup.network], () => [
    html(
      "div",
      { class: "joined" },
      system && html("button", { "aria-pressed": String(!isNetwork), click: () => open(system) }, system.label),
      state.setup.network &&
        html("button", { "aria-pressed": String(isNetwork), click: () => open(null) }, "Route network"),
    ),
    html(
      "div",
      { class: "joined" },
      html("button", { "aria-label": "Zoom out", click: () => zoom(1 / 1.6) }, "−"),
      html("button", { "aria-label": "Zoom in", click: () => zoom(1.6) }, "+"),
      html("button", { click: fit }, "Fit"),
    ),
  ]);
}

/** @type {import("./api.js").Entity | null} */
let last = null;

onRefresh(() => {
  const { entity } = state;
  const isNew = entity?.$ref !== last?.$ref;
  // The map goes along with the selected entity, unless the user has gone to look elsewhere.
  const hasLeft = last?.system?.$ref === map.system?.$ref && entity?.system?.$ref !== map.system?.$ref;
  if (entity?.system && (isNew || hasLeft)) [map.system, sought] = [entity.system, entity.at];
  last = entity;
  return load();
});
new ResizeObserver(moved).observe(chart);
