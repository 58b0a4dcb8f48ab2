// What the page is looking at, and the refreshing of every panel when that changes.

import { ask, coalesced, kindOf } from "./api.js";

export const state = {
  /** @type {import("./api.js").Status} */
  status: await ask("status"),
  /** @type {import("./api.js").Setup} */
  setup: await ask("setup"),
  /** @type {string | null} */
  selected: null,
  /** @type {import("./api.js").Entity | null} The selected entity, if it exists at this time. */
  entity: null,
  /** @type {Map<string, string>} The last that was selected of each kind, for the map's tools. */
  recent: new Map(),
  playing: false,
};

/** @type {(() => void | Promise<void>)[]} */
const panels = [];

/** @param {() => void | Promise<void>} update */
export function onRefresh(update) {
  panels.push(update);
}

export const refresh = coalesced(async () => {
  const status = await ask("status");
  if (status.edition !== state.status.edition) state.setup = await ask("setup");
  state.status = status;
  state.entity = state.selected ? await ask("entity", { entity: state.selected }) : null;
  await Promise.all(panels.map((update) => update()));
});

/** @param {string} address */
export function select(address) {
  state.selected = address;
  state.recent.set(kindOf(address), address);
  return refresh();
}

/**
 * Asks for something that may change the world, and then shows the world as it is.
 * @param {string} name
 * @param {object} [details]
 */
export async function change(name, details) {
  try {
    return await ask(name, details);
  } finally {
    await refresh();
  }
}
