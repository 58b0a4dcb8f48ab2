// An input for each type of value. Each reads as the word that `watchbill do` would take.

import { ask, coalesced, isRef, kindOf } from "./api.js";
import { fill, html } from "./dom.js";
import { title } from "./format.js";

/** @typedef {import("./api.js").Ref} Ref */
/** @typedef {{name: string, element: HTMLElement, read: () => string | null}} Control */

/** @param {Ref} ref */
const idOf = (ref) => ref.$ref.slice(ref.$ref.indexOf(":") + 1);

/**
 * A box that searches the world's entities by name.
 * @param {string | null} kind
 * @param {string} placeholder
 * @param {(chosen: Ref, input: HTMLInputElement) => void} choose
 */
export function finder(kind, placeholder, choose) {
  const list = html("div", { class: "matches", role: "listbox", hidden: true });
  const input = html("input", { type: "search", placeholder, "aria-label": placeholder, autocomplete: "off" });
  /** @type {Ref[]} */
  let matches = [];
  let active = 0;

  /** @param {Ref} match */
  const take = (match) => {
    input.blur();
    choose(match, input);
  };
  const draw = () => {
    const options = matches.map((match, index) =>
      html(
        "div",
        { role: "option", "aria-selected": String(index === active), click: () => take(match) },
        html("span", {}, match.label),
        !kind && html("small", {}, title(kindOf(match.$ref))),
      ),
    );
    fill(list, options.length ? options : [html("p", { class: "empty" }, "Nothing has that name.")]);
    list.hidden = document.activeElement !== input;
    options[active]?.scrollIntoView({ block: "nearest" });
  };
  const search = coalesced(async () => {
    [matches, active] = [await ask("search", { kind, text: input.value }), 0];
    draw();
  });

  input.addEventListener("focus", search);
  input.addEventListener("input", search);
  input.addEventListener("blur", () => (list.hidden = true));
  // A press on the list must not take the focus, or the list would go before the click.
  list.addEventListener("mousedown", (event) => event.preventDefault());
  input.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && matches[active]) take(matches[active]);
    else if (event.key === "ArrowDown") active = Math.min(active + 1, matches.length - 1);
    else if (event.key === "ArrowUp") active = Math.max(active - 1, 0);
    else return;
    event.preventDefault();
    draw();
  });
  return html("div", { class: "finder" }, input, list);
}

/**
 * @param {import("./api.js").Input} input
 * @returns {Omit<Control, "name">}
 */
function bare({ type, value, optional, choices = [], kind = null, label, whole, min, max }) {
  if (type === "flag") {
    const element = html("input", { type: "checkbox", checked: value === true });
    return { element, read: () => String(element.checked) };
  }
  if (type === "choice") {
    const chosen = isRef(value) ? idOf(value) : value;
    const options = choices.map(([key, text]) => html("option", { value: key, selected: key === chosen }, text));
    const element = html("select", {}, optional && html("option", { value: "" }, "None"), ...options);
    return { element, read: () => element.value || null };
  }
  if (type === "entity") {
    let chosen = isRef(value) ? value : null;
    const element = finder(kind, chosen?.label ?? `Find ${label.toLowerCase()}`, (match, box) => {
      [chosen, box.value] = [match, match.label];
      box.dispatchEvent(new CustomEvent("change", { bubbles: true, detail: match }));
    });
    // What is typed is only a search, and no change yet.
    element.addEventListener("change", (event) => event instanceof CustomEvent || event.stopImmediatePropagation());
    return { element, read: () => chosen && (kind ? idOf(chosen) : chosen.$ref) };
  }
  const data = JSON.stringify(value, (_, item) => (isRef(item) ? idOf(item) : item));
  const element = html("input", {
    value: value == null ? "" : type === "data" ? data : String(value),
    ...(type === "number" && { type: "number", step: whole ? 1 : "any", min, max }),
  });
  return { element, read: () => (element.value === "" && (optional || type !== "text") ? null : element.value) };
}

/**
 * @param {import("./api.js").Input} input
 * @returns {Control}
 */
export function labelled(input) {
  const { element, read } = bare(input);
  const isFlag = input.type === "flag";
  const parts = [html("span", {}, input.label), element];
  if (!input.label) element.setAttribute("aria-label", title(input.name));
  // A label would pass a click on a finder's list back to its box.
  const tag = input.type === "entity" ? "div" : "label";
  return {
    name: input.name,
    read,
    element: html(tag, { class: isFlag ? "tick" : "field" }, ...(isFlag ? parts.reverse() : parts)),
  };
}

/**
 * The words in some inputs by name, without those that are empty.
 * @param {Control[]} controls
 */
export function typed(controls) {
  return Object.fromEntries(controls.map(({ name, read }) => [name, read()]).filter(([, word]) => word !== null));
}
