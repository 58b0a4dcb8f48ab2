// The packs and their health, undo, and saving.

import { ask } from "./api.js";
import { askName, dialog, tellSaved, toast } from "./dialogs.js";
import { byId, html, show } from "./dom.js";
import { count } from "./format.js";
import { change, onRefresh, state } from "./store.js";

const undoButton = byId("undo", HTMLButtonElement);
const testButton = byId("save-test", HTMLButtonElement);
let worldName = "studio-save.ron";

export async function undo() {
  const undone = state.status.undo;
  if (!undone) return;
  state.playing = false;
  await change("undo");
  toast(`Undone: ${undone}`);
}

async function saveWorld() {
  const name = await askName(
    "Save world",
    "It goes in the folder that the studio was started in, as RON or JSON.",
    worldName,
  );
  if (!name) return;
  if ((await ask("save_world", { name })).exists) {
    if (!(await dialog("Save world", [html("p", {}, `${name} already exists. Replace it?`)], "Replace"))) return;
    await ask("save_world", { name, replace: true });
  }
  worldName = name;
  toast(`Saved ${name}`);
}

async function saveTest() {
  const { entity } = state;
  if (!entity) return;
  const advice = `The test loads the world as it is now, plays one increment, and checks what ${entity.label} does.`;
  const name = await askName("Save as a regression test", advice, "situation");
  if (name) await tellSaved(await ask("save_test", { name, entity: entity.$ref }));
}

function update() {
  const { problem, warnings, edition } = state.status;
  show(byId("packs"), state.setup.packs, () => state.setup.packs.map((name) => html("span", { class: "chip" }, name)));
  show(byId("health"), [problem, warnings, edition], () => [
    problem
      ? html("span", { class: "badge fault" }, "Broken edit")
      : edition > 0 && html("span", { class: "badge kept" }, `Rules reloaded (${edition})`),
    warnings.length > 0 &&
      html(
        "button",
        { class: "badge diverted", click: () => dialog("Warnings", [html("pre", {}, warnings.join("\n\n"))]) },
        count(warnings.length, "warning"),
      ),
  ]);
  byId("problem").hidden = !problem;
  show(byId("problem"), problem, () => [
    html("h2", {}, "This edit cannot be used. The last good rules are still running."),
    html("pre", {}, problem),
  ]);
  undoButton.disabled = !state.status.undo;
  undoButton.title = state.status.undo ? `Undo ${state.status.undo} (Ctrl+Z)` : "";
  testButton.disabled = !state.entity;
}

undoButton.addEventListener("click", undo);
byId("save-world").addEventListener("click", saveWorld);
testButton.addEventListener("click", saveTest);
onRefresh(update);
