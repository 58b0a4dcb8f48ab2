// Starts the page, and listens for keys and for changes on the server.

import { ask } from "./api.js";
import { toast } from "./dialogs.js";
import { arm } from "./gestures.js";
import { undo } from "./header.js";
import "./log.js";
import "./sidebar.js";
import { refresh, select, state } from "./store.js";
import { back, step, togglePlay } from "./transport.js";

/** How often to ask whether a file or another tab has changed anything, in milliseconds. */
const POLL = 500;

/** @param {unknown} error A fetch that reaches no server fails with a TypeError. */
const report = (error) =>
  toast(
    error instanceof TypeError
      ? `The studio does not answer: ${error.message}`
      : error instanceof Error
        ? error.message
        : String(error),
    "bad",
  );

window.addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  report(event.reason);
});

document.addEventListener("keydown", (event) => {
  const target = event.target instanceof Element ? event.target : document.body;
  if (target.closest("input:not([type=range], [type=checkbox]), select, dialog")) return;
  /** @type {Record<string, () => unknown>} */
  const keys =
    event.ctrlKey || event.metaKey ? { z: undo } : { " ": togglePlay, ".": step, ",": back, Escape: () => arm(null) };
  if (!Object.hasOwn(keys, event.key) || (event.key === " " && target.closest("button, input, summary"))) return;
  event.preventDefault();
  keys[event.key]();
});

async function poll() {
  try {
    if (!document.hidden && !state.playing && (await ask("status")).revision !== state.status.revision) await refresh();
  } finally {
    setTimeout(poll, POLL);
  }
}

document.title = `${state.setup.packs.at(-1)} · Watchbill`;
const [first] = await ask("search", { text: "" });
await (first ? select(first.$ref) : refresh()).catch(report);
poll();
