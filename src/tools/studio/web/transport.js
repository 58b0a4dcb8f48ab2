// Play, pause, step and scrub.

import { coalesced } from "./api.js";
import { byId, fill, html, show, svg } from "./dom.js";
import { count, timeAt } from "./format.js";
import { change, onRefresh, refresh, state } from "./store.js";

const ICONS = {
  play: "M4 2L14 8L4 14Z",
  pause: "M3 2H7V14H3ZM9 2H13V14H9Z",
  step: "M2 3L10 8L2 13ZM11 3H13V13H11Z",
  back: "M14 3L6 8L14 13ZM3 3H5V13H3Z",
};

/** In increments a second. */
const SPEEDS = [1, 4, 16, 64, 256];

const scrub = byId("scrub", HTMLInputElement);
const speed = byId("speed", HTMLSelectElement);

/** @param {keyof ICONS} name */
const icon = (name) => svg("svg", { viewBox: "0 0 16 16" }, svg("path", { d: ICONS[name] }));

const play = coalesced(async () => {
  try {
    while (state.playing) {
      const rate = Number(speed.value);
      const increments = Math.ceil(rate / 16);
      const pause = new Promise((resolve) => setTimeout(resolve, (1000 * increments) / rate));
      await change("advance", { increments });
      await pause;
    }
  } finally {
    state.playing = false;
    await refresh();
  }
});

export function togglePlay() {
  state.playing = !state.playing;
  update();
  return play();
}

export function step() {
  state.playing = false;
  return change("advance", { increments: 1 });
}

/** @type {number | null} Where the user has scrubbed to, until the server is there. */
let wanted = null;

const catchUp = coalesced(async () => {
  const tick = wanted;
  if (tick === null) return;
  await change("seek", { tick }).finally(() => wanted === tick && (wanted = null));
});

/** @param {number} tick */
export function seek(tick) {
  [state.playing, wanted] = [false, Math.max(tick, state.status.start)];
  return catchUp();
}

export const back = () => seek((wanted ?? state.status.tick) - 1);

function update() {
  const { tick, start, end, marks } = state.status;
  /** @param {number} at */
  const share = (at) => `${(100 * (at - start)) / Math.max(end - start, 1)}%`;
  Object.assign(scrub, { min: start, max: end, value: wanted ?? tick, disabled: start === end });
  scrub.style.setProperty("--played", share(wanted ?? tick));
  byId("clock").textContent = timeAt(tick);
  byId("end").textContent = end > start ? timeAt(end) : "";
  byId("back", HTMLButtonElement).disabled = tick === start;
  byId("play").ariaLabel = state.playing ? "Pause" : "Play";
  show(byId("play"), state.playing, () => [icon(state.playing ? "pause" : "play")]);
  show(byId("marks"), [marks, start, end], () =>
    marks.map((mark) => {
      const element = html("i", { class: mark.command ? "" : "rules", title: mark.command ?? "The rules changed" });
      element.style.left = share(mark.tick);
      return element;
    }),
  );
}

fill(
  speed,
  SPEEDS.map((rate) => html("option", { value: rate, selected: rate === 4 }, `${count(rate, "step")}/s`)),
);
fill(byId("back"), [icon("back")]).addEventListener("click", back);
fill(byId("step"), [icon("step")]).addEventListener("click", step);
byId("play").addEventListener("click", togglePlay);
scrub.addEventListener("input", () => seek(Number(scrub.value)));
onRefresh(update);
