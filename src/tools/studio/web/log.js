// The event log up to the present time, the latest first.

import { ask } from "./api.js";
import { byId, html, show } from "./dom.js";
import { time, title } from "./format.js";
import { onRefresh, refresh, select, state } from "./store.js";
import { seek } from "./transport.js";

/** @typedef {{tick: number, first: number, last: number, count: number, entity: string | null, label: string | null, sort: string, text: string}} Line */

const only = byId("only", HTMLInputElement);

/** @param {Line} line */
function row({ tick, first, last, count, entity, label, sort, text }) {
  const goBack = () => Promise.all([entity && select(entity), seek(tick - 1)]);
  return html(
    "tr",
    {},
    html("td", {}, html("button", { class: "link faint", title: "Go to just before this", click: goBack }, time(last))),
    html("td", {}, entity && html("button", { class: "link", click: () => select(entity) }, label)),
    html("td", {}, html("span", { class: `badge ${sort}` }, title(sort))),
    html("td", { title: text }, text),
    html("td", { class: "faint" }, count > 1 && `×${count} since ${time(first)}`),
  );
}

only.addEventListener("change", refresh);
onRefresh(async () => {
  only.disabled = !state.selected;
  byId("only-label").textContent = `Only ${state.entity?.label ?? "the selected"}`;
  /** @type {Line[]} */
  const lines = await ask("log", { entity: only.checked ? state.selected : null });
  show(byId("lines"), lines, () => [
    lines.length
      ? html("table", {}, ...lines.map(row))
      : html("p", { class: "empty" }, "Nothing has happened yet. Press Space to play."),
  ]);
});
