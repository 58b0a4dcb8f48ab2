// Params and settings to edit, and the outcomes that follow.

import { ask, coalesced } from "./api.js";
import { askName, tellSaved } from "./dialogs.js";
import { byId, fill, html, show } from "./dom.js";
import { timeUnit } from "./format.js";
import { labelled } from "./inputs.js";
import { plots } from "./plots.js";
import { change, state } from "./store.js";

/** @typedef {import("./api.js").Input & {doc: string | null, tweaked: boolean}} Tunable */
/** @typedef {{section: string, label: string, inputs: Tunable[]}} Group */

/** A comparison starts short enough that its increments times the world's entities are no more than this. */
const WORK = 1e6;

const { step } = state.status;
const usual = Math.max(
  1,
  Math.min(Math.round(state.setup.run_for / step), Math.floor(WORK / state.setup.entities), 400),
);
const span = html("input", {
  type: "number",
  min: 0,
  step: "any",
  value: (usual * step) / timeUnit().seconds,
  "aria-label": "Length of the comparison",
});
const results = html("div", { class: "results" });
const filter = html("input", {
  type: "search",
  placeholder: "Filter params and settings",
  "aria-label": "Filter params and settings",
});
const fields = html("div", { class: "tunables" });
const reset = html("button", { click: () => change("tweak") }, "Reset all");
const save = html("button", { class: "primary", click: saveMod }, "Save as mod");

/** @type {Group[]} */
let groups = [];
/** What the plots were asked for, so that they are made once for each state of the world. */
let compared = "";

const compare = coalesced(async () => {
  results.ariaBusy = "true";
  try {
    const increments = Math.max(1, Math.round((Number(span.value) * timeUnit().seconds) / step));
    fill(results, plots(await ask("compare", { increments })));
  } finally {
    results.ariaBusy = "false";
  }
});

async function saveMod() {
  const name = await askName(
    "Save the tweaks as a mod",
    "It goes in a new folder, where the studio was started.",
    "my-tweaks",
  );
  if (name) await tellSaved(await ask("save_mod", { name }));
}

/** @param {Tunable} tunable */
function field(tunable) {
  const { element, read } = labelled(tunable);
  const path = tunable.name;
  element.title = [path, tunable.doc].filter(Boolean).join("\n");
  element.addEventListener("change", async () => {
    const word = read();
    const isText = tunable.type === "text" || tunable.type === "choice";
    const value = word === null ? (tunable.optional ? "None" : null) : isText ? JSON.stringify(word) : word;
    await change("tweak", { path, value }).catch((error) => {
      row.replaceWith(field(tunable));
      throw error;
    });
  });
  const undo = html(
    "button",
    { class: "link", "aria-label": `Reset ${tunable.label}`, click: () => change("tweak", { path }) },
    "Reset",
  );
  /** @type {HTMLElement} */
  const row = html(
    "div",
    { class: tunable.tweaked ? "tunable tweaked" : "tunable", "data-path": path },
    element,
    tunable.tweaked && undo,
  );
  return row;
}

function drawFields() {
  const text = filter.value.toLowerCase();
  /** @param {Group} group */
  const matching = ({ label, inputs }) =>
    inputs.filter((input) => `${label} ${input.label} ${input.name}`.toLowerCase().includes(text));
  const wanted = groups.filter((group) => matching(group).length);
  const focused = document.activeElement?.closest(".tunable")?.getAttribute("data-path");
  show(fields, [groups, text], () =>
    wanted.flatMap((group, index) => [
      group.section !== wanted[index - 1]?.section && html("h3", {}, group.section),
      html(
        "div",
        { class: "row" },
        group.label && html("span", {}, group.label),
        html("div", {}, ...matching(group).map(field)),
      ),
    ]),
  );
  const again = focused && fields.querySelector(`[data-path="${CSS.escape(focused)}"] :is(input, select)`);
  if (again instanceof HTMLElement && !fields.contains(document.activeElement)) again.focus();
}

export async function updateTune() {
  const { tweaks, edition, tick, marks } = state.status;
  reset.disabled = save.disabled = tweaks === 0;
  groups = await ask("tunables");
  drawFields();
  const now = JSON.stringify([edition, tick, marks]);
  if (now !== compared && !state.playing) {
    compared = now;
    // Nothing waits for the plots, which can take long.
    compare();
  }
}

span.addEventListener("change", compare);
filter.addEventListener("input", drawFields);
fill(byId("tune"), [
  html(
    "div",
    { class: "bar" },
    html("h3", {}, "Outcomes"),
    html("label", {}, "over the next", span, `${timeUnit().name}s`),
  ),
  results,
  html("div", { class: "bar" }, filter, reset, save),
  fields,
]);
