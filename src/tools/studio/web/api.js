// Requests to the server, and the shapes of its answers.

/** @typedef {{$ref: string, label: string}} Ref An entity, by its address. */
/** @typedef {[number, number]} Point */
/** @typedef {unknown} Value Whatever a field holds, with each entity as a Ref. */
/**
 * @typedef {object} Status
 * @property {number} revision
 * @property {number} edition
 * @property {number} tick
 * @property {number} start
 * @property {number} end
 * @property {number} step
 * @property {number} origin
 * @property {{tick: number, command?: string}[]} marks
 * @property {string | null} undo
 * @property {number} tweaks
 * @property {string | null} problem
 * @property {string[]} warnings
 */
/**
 * @typedef {object} Input
 * @property {"flag" | "number" | "choice" | "entity" | "text" | "data"} type
 * @property {string} name
 * @property {string} label
 * @property {boolean} optional
 * @property {Value} value
 * @property {[string, string][]} [choices]
 * @property {string | null} [kind]
 * @property {boolean} [whole]
 * @property {number | null} [min]
 * @property {number | null} [max]
 */
/** @typedef {{description: string, inputs: Input[], ask: Input[], follow: string | null}} Action */
/** @typedef {{key: string, label: string, kind: string | null, drags: boolean, snap: string[], action: Action}} Tool */
/**
 * @typedef {object} Setup
 * @property {string[]} packs
 * @property {number} run_for
 * @property {number} entities
 * @property {{unit: string, y_down: boolean}} map
 * @property {Tool[]} tools
 * @property {Record<string, string>} windows
 * @property {Ref | null} system
 * @property {boolean} network
 */
/** @typedef {Ref & {kind: string, system: Ref | null, at: Point | null, diverted: boolean}} Entity */
/**
 * @typedef {object} Marker
 * @property {string} entity
 * @property {string} label
 * @property {Point} at
 * @property {string} shape
 * @property {string} colour
 * @property {number} size
 * @property {string} legend
 * @property {boolean} named
 * @property {boolean} moves
 * @property {boolean} diverted
 * @property {[number, string] | null} side
 * @property {number | null} area
 * @property {Point | null} heading
 * @property {Point | null} orbit
 * @property {number | null} number
 * @property {[number, number] | null} counts
 * @property {Point} [nudge] How many pixels the page draws it from its point, so that it hides nothing.
 */
/** @typedef {{from: Point, to: Point, sort: string, selected: boolean}} Line */
/** @typedef {{markers: Marker[], lines: Line[], bounds: [Point, Point] | null, omitted: number}} Scene */

/**
 * Throws the server's reason if it refuses.
 * @param {string} name
 * @param {object} [details]
 * @returns {Promise<any>}
 */
export async function ask(name, details = {}) {
  const response = await fetch("api", {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ ask: name, ...details }),
  });
  if (!response.ok) throw new Error((await response.text()) || response.statusText);
  const { answer, error } = await response.json();
  if (error !== undefined) throw new Error(error);
  return answer;
}

/**
 * Makes work run once at a time. Calls that come meanwhile share one more run after it.
 * @param {() => Promise<void>} work
 */
export function coalesced(work) {
  /** @type {Promise<void>} */
  let running = Promise.resolve();
  /** @type {Promise<void> | null} */
  let waiting = null;
  return () => {
    const begin = () => {
      waiting = null;
      return (running = work());
    };
    return (waiting ??= running.then(begin, begin));
  };
}

/** @param {string} address */
export const kindOf = (address) => address.split(":")[0];

/**
 * @param {Value} value
 * @returns {value is Ref}
 */
export const isRef = (value) => typeof value === "object" && value !== null && "$ref" in value;
