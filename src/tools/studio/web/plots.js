// Each outcome over time, before and after the tweaks.

import { html, svg } from "./dom.js";
import { short, time } from "./format.js";

/** @typedef {{outcomes: {key: string, value: number | null, series?: (number | null)[]}[], times?: number[], faults: {error: {message: string}}[], first_difference: {time: number, name: string} | null}} Run */
/** @typedef {{outcomes: Record<string, string>, variants: {runs: Run[]}[]}} Comparison */

const [WIDTH, HEIGHT, LEFT, BOTTOM] = [260, 92, 38, 76];
const TONES = ["before", "after"];

/**
 * @param {string} label
 * @param {number[]} times
 * @param {(Run["outcomes"][0] | undefined)[]} outcomes
 */
function plot(label, times, outcomes) {
  const series = outcomes.map((outcome) => outcome?.series ?? []);
  const values = series.flat().filter((value) => value !== null);
  const low = Math.min(0, ...values);
  const high = Math.max(...values) > low ? Math.max(...values) : low + 1;
  const [first, last] = [times[0] ?? 0, times.at(-1) ?? 0];
  /** @type {(value: number | null, index: number) => string} */
  const point = (value, index) =>
    value === null
      ? ""
      : `${LEFT + ((WIDTH - LEFT - 2) * (times[index] - first)) / (last - first || 1)},${BOTTOM - ((BOTTOM - 7) * (value - low)) / (high - low)}`;
  const ends = outcomes.map((outcome, index) =>
    html("b", { class: TONES[index] }, outcome?.value == null ? "failed" : short(outcome.value)),
  );
  return html(
    "figure",
    {},
    html("figcaption", {}, html("span", {}, label), ends[0], ends[1] && " → ", ends[1]),
    svg(
      "svg",
      { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
      svg("path", { class: "axis", d: `M${LEFT} 7H${WIDTH}M${LEFT} ${BOTTOM}H${WIDTH}` }),
      svg("text", { x: LEFT - 5, y: 10, "text-anchor": "end" }, short(high)),
      svg("text", { x: LEFT - 5, y: BOTTOM + 3, "text-anchor": "end" }, short(low)),
      svg("text", { x: LEFT, y: HEIGHT - 2 }, time(first)),
      svg("text", { x: WIDTH, y: HEIGHT - 2, "text-anchor": "end" }, time(last)),
      ...series.map((values, index) => svg("polyline", { class: TONES[index], points: values.map(point).join(" ") })),
    ),
  );
}

/** @param {Comparison} comparison */
export function plots({ outcomes, variants }) {
  const runs = variants.map((variant) => variant.runs[0]);
  const figures = Object.entries(outcomes).map(([key, label]) =>
    plot(
      label,
      runs[0].times ?? [],
      runs.map((run) => run.outcomes.find((outcome) => outcome.key === key)),
    ),
  );
  const difference = runs[1]?.first_difference;
  const verdict = difference
    ? `They first decide differently for ${difference.name}, at ${time(difference.time)}.`
    : "They make the same decisions.";
  const key = [
    html("b", { class: "before" }, "Before"),
    " and ",
    html("b", { class: "after" }, "after"),
    ` the tweaks. ${verdict}`,
  ];
  return [
    figures.length
      ? html("div", { class: "plots" }, ...figures)
      : html("p", { class: "empty" }, "To see plots, declare outcomes in catalogues/outcomes.ron."),
    html("p", { class: "faint" }, ...(runs[1] ? key : ["Change a value below to see what difference it makes."])),
    ...(runs.at(-1)?.faults ?? []).slice(0, 3).map((fault) => html("p", { class: "note fault" }, fault.error.message)),
  ];
}
