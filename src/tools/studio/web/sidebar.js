// The selected entity, and the tabs about it.

import { kindOf } from "./api.js";
import { byId, fill, html, show } from "./dom.js";
import { finder } from "./inputs.js";
import { onRefresh, refresh, select, state } from "./store.js";
import { updateTune } from "./tune.js";
import { updateWhy } from "./why.js";
import { updateWindow } from "./window.js";

const PANELS = { window: updateWindow, why: updateWhy, tune: updateTune };

/** @type {keyof PANELS} */
let open = "window";

const heading = html("div");
const search = finder(null, "Find by name", (match, input) => {
  input.value = "";
  select(match.$ref);
});
fill(byId("subject"), [heading, search]);

onRefresh(() => {
  const { entity, selected, setup, status } = state;
  const about = entity
    ? [entity.kind, entity.system?.label].filter(Boolean).join(" in ")
    : selected && "It does not exist at this time";
  show(heading, [entity?.label, entity?.diverted, about], () => [
    html("h2", {}, entity?.label ?? selected ?? "Nothing is selected"),
    html("p", {}, about, entity?.diverted && html("span", { class: "badge diverted" }, "Diverted")),
  ]);
  const names = {
    window: setup.windows[kindOf(selected ?? "")] ?? "Details",
    why: "Why?",
    tune: status.tweaks ? `Tune (${status.tweaks})` : "Tune",
  };
  const keys = /** @type {(keyof PANELS)[]} */ (Object.keys(PANELS));
  show(byId("tabs"), [names, open], () =>
    keys.map((key) => {
      const click = () => {
        open = key;
        return refresh();
      };
      return html("button", { role: "tab", "aria-selected": String(key === open), click }, names[key]);
    }),
  );
  for (const key of keys) byId(key).hidden = key !== open;
  return PANELS[open]();
});
