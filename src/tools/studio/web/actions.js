// Carries out a pack's command for a button, a field or a tool.

import { dialog } from "./dialogs.js";
import { html } from "./dom.js";
import { words } from "./format.js";
import { labelled, typed } from "./inputs.js";
import { change } from "./store.js";

/**
 * Asks for what is missing first, and for a yes if the command wants one.
 * @param {import("./api.js").Action} action
 * @param {{key: string, entity: string | null, picks: object, typed?: Record<string, string>}} request
 * @returns {Promise<{changed: boolean, result: import("./api.js").Value} | null>} Nothing if the user gave up.
 */
export async function act(action, request) {
  const asked = action.ask.map(labelled);
  if (
    asked.length &&
    !(await dialog(
      action.description,
      asked.map(({ element }) => element),
      "OK",
    ))
  )
    return null;
  const whole = { ...request, typed: { ...request.typed, ...typed(asked) } };
  let reply = await change("act", whole);
  if (reply.question) {
    if (!(await dialog(action.description, [html("p", {}, reply.question)], "Yes"))) return null;
    reply = await change("act", { ...whole, confirmed: true });
  }
  // A command that changes nothing and gives a list or a text is there to show it.
  if (!reply.changed && (Array.isArray(reply.result) || typeof reply.result === "string")) {
    const rows = [reply.result]
      .flat()
      .map((row) => html("tr", {}, ...[row].flat().map((cell) => html("td", {}, words(cell)))));
    await dialog(action.description, [html("div", { class: "list" }, html("table", {}, ...rows))]);
  }
  return reply;
}
