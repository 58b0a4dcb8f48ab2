// Messages and questions for the user.

import { byId, html } from "./dom.js";

let timer = 0;

/**
 * @param {string} text
 * @param {"good" | "bad"} [tone]
 */
export function toast(text, tone = "good") {
  const element = byId("toast");
  Object.assign(element, { textContent: text, className: tone, hidden: false });
  clearTimeout(timer);
  timer = window.setTimeout(() => (element.hidden = true), tone === "bad" ? 7000 : 2500);
}

/**
 * Resolves to whether the user agreed.
 * @param {string} heading
 * @param {import("./dom.js").Child[]} body
 * @param {string} [verb] What agreeing does. With none, the dialog only tells something.
 * @returns {Promise<boolean>}
 */
export function dialog(heading, body, verb) {
  const box = html("dialog", { "aria-label": heading });
  const buttons = html(
    "footer",
    {},
    verb && html("button", { type: "button", click: () => box.close() }, "Cancel"),
    html("button", { class: "primary", value: "yes" }, verb ?? "Close"),
  );
  const form = html("form", { method: "dialog" }, html("h2", {}, heading), ...body, buttons);
  box.append(form);
  document.body.append(box);
  box.showModal();
  return new Promise((resolve) =>
    box.addEventListener("close", () => {
      box.remove();
      resolve(box.returnValue === "yes");
    }),
  );
}

/**
 * Asks for a name to save something under.
 * @param {string} heading
 * @param {string} advice
 * @param {string} value
 */
export async function askName(heading, advice, value) {
  const input = html("input", { value, required: true });
  const body = [html("p", {}, advice), html("label", { class: "field" }, html("span", {}, "Name"), input)];
  return (await dialog(heading, body, "Save")) ? input.value.trim() : null;
}

/** @param {{files: string[], next?: string}} saved */
export function tellSaved({ files, next }) {
  const command = next ? [html("p", {}, "To run it:"), html("pre", {}, next)] : [];
  return dialog("Saved", [html("pre", {}, files.join("\n")), ...command]);
}
