// The pack's window for the selected entity.

import { act } from "./actions.js";
import { ask, isRef, kindOf } from "./api.js";
import { byId, fill, html, show } from "./dom.js";
import { number, words } from "./format.js";
import { labelled, typed } from "./inputs.js";
import { refresh, select, state } from "./store.js";

/** @typedef {import("./api.js").Value} Value */
/** @typedef {import("./api.js").Action} Action */
/** @typedef {{type: "list", rows: {cells: Value[], pick: Value}[], more: number, columns: string[], height: number | null}} List */
/**
 * @typedef {{key: string, label: string} & (
 *   | {type: "group", across: boolean, controls: Control[]}
 *   | {type: "show", value: Value}
 *   | {type: "meter", value: number, full: number}
 *   | {type: "button", action: Action}
 *   | {type: "field", value: Value, action: Action}
 *   | {type: "error", text: string}
 *   | List
 * )} Control
 */

const ROW_HEIGHT = 23;

/** @type {Record<string, any>} What is picked in each list, by the list's own key. */
let picks = {};
/** @type {Map<string, HTMLElement>} Each control keeps its element, and so its focus and its scroll. */
const elements = new Map();
/** @type {string | null} */
let subject = null;
/** Grows with each use of a field, so that a refused value gives way to the true one. */
let attempts = 0;

/** @type {(one: Value, other: Value) => boolean} */
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** @param {Control} control */
const nameOf = (control) => control.key.slice(control.key.lastIndexOf("/") + 1);

/** @param {Value} value */
function shown(value) {
  if (!isRef(value) || !Object.hasOwn(state.setup.windows, kindOf(value.$ref))) return words(value);
  return html("button", { class: "link", click: () => select(value.$ref) }, value.label);
}

/**
 * @param {Control & {action: Action}} control
 * @param {import("./inputs.js").Control[]} inputs
 */
async function run({ key, action }, inputs) {
  try {
    const reply = await act(action, { key, entity: subject, picks, typed: typed(inputs) });
    const [list, part] = action.follow?.split(".") ?? [];
    if (reply && picks[list]) picks[list] = part ? { ...picks[list], [part]: reply.result } : reply.result;
  } finally {
    await refresh();
  }
}

/**
 * @param {Control & List} control
 * @param {HTMLElement} element
 */
function list(control, element) {
  const { rows, columns, more, height, label } = control;
  const name = nameOf(control);
  const box = element.querySelector(".list") ?? html("div", { class: "list", tabindex: 0 });
  if (!box.parentElement) fill(element, [label && html("h3", {}, label), box]);
  if (height && box instanceof HTMLElement) box.style.height = `${height * ROW_HEIGHT + 2}px`;

  /** @param {Value} pick */
  const choose = (pick) => {
    picks[name] = pick;
    list(control, element);
    box.querySelector("[aria-selected=true]")?.scrollIntoView({ block: "nearest" });
  };
  const offered = rows.map((row) => row.pick).filter((pick) => pick !== null);
  /** @type {HTMLElement} */ (box).onkeydown = (event) => {
    const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const next = move && offered[offered.findIndex((pick) => same(pick, picks[name])) + move];
    if (move) event.preventDefault();
    if (next) choose(next);
  };

  const width = Math.max(1, ...rows.map((row) => row.cells.length));
  /** @param {List["rows"][0]} row */
  const line = ({ cells, pick }) => {
    if (pick === null) return cells.length > 0 && html("tr", {}, html("th", { colspan: width }, words(cells).trim()));
    const padded = Array.from({ length: width }, (_, index) => cells[index]);
    return html(
      "tr",
      { "aria-selected": String(same(pick, picks[name])), click: () => choose(pick) },
      ...padded.map((cell) => html("td", { class: typeof cell === "number" && "number" }, shown(cell))),
    );
  };
  const head = columns.length > 0 && html("tr", {}, ...columns.map((column) => html("th", {}, column)));
  show(box, [rows, picks[name]], () => [
    offered.length
      ? html("table", { role: "grid", "aria-label": label || name }, head, ...rows.map(line))
      : html("p", { class: "empty" }, "None"),
    more > 0 && html("p", { class: "empty" }, `and ${number(more)} more`),
  ]);
}

/**
 * @param {Exclude<Control, {type: "group" | "list"}>} control
 * @returns {import("./dom.js").Child[]}
 */
function parts(control) {
  const label = control.label && html("span", {}, control.label);
  switch (control.type) {
    case "error":
      return [html("pre", {}, control.text)];
    case "show":
      return [label, html("b", {}, shown(control.value) || "—")];
    case "meter": {
      const { value, full } = control;
      const meter = html("meter", {
        max: full,
        value,
        low: full * 0.25,
        high: full * 0.5,
        optimum: full,
        "aria-label": control.label,
      });
      return [label, html("b", {}, `${number(value)} / ${number(full)}`), meter];
    }
    case "button": {
      const inputs = control.action.inputs.map(labelled);
      const text = (control.label || control.action.description) + (control.action.ask.length ? "…" : "");
      return [html("button", { click: () => run(control, inputs) }, text), ...inputs.map((input) => input.element)];
    }
    case "field": {
      const input = labelled({ ...control.action.inputs[0], label: control.label, value: control.value });
      input.element.addEventListener("change", () => run(control, [input]).finally(() => (attempts += 1) && refresh()));
      return [input.element];
    }
  }
}

/**
 * @param {Control} control
 * @returns {HTMLElement}
 */
function render(control) {
  const id = `${control.type} ${control.key}`;
  const element = elements.get(id) ?? html("div", { class: `control is-${control.type}` });
  elements.set(id, element);
  if (control.type === "group") {
    const inner = control.controls.map(render);
    const isNested = control.key.lastIndexOf("/") > 0 && !control.key.endsWith("/");
    show(
      element,
      control.controls.map(({ type, key }) => [type, key]),
      () => [
        isNested && control.label && html("h3", {}, control.label),
        html("div", { class: control.across ? "across" : "down" }, ...inner),
      ],
    );
  } else if (control.type === "list") {
    list(control, element);
  } else {
    show(element, [control, control.type === "field" && attempts], () => parts(control));
  }
  return element;
}

let edition = 0;

export async function updateWindow() {
  const entity = state.entity?.$ref ?? null;
  /** @type {Control | null} */
  const window = entity && (await ask("window", { entity }));
  if (entity !== subject) picks = {};
  if (entity !== subject || edition !== state.status.edition) elements.clear();
  [subject, edition] = [entity, state.status.edition];
  const content = window
    ? render(window)
    : html("p", { class: "empty" }, "Select something on the map, or find it by name.");
  if (!content.parentElement) fill(byId("window"), [content]);
}
