// Why the selected entity does what it does in the next increment.

import { ask } from "./api.js";
import { byId, fill, html, show } from "./dom.js";
import { count, duration, number, time, title } from "./format.js";
import { script } from "./script.js";
import { state } from "./store.js";

/** @typedef {import("./script.js").Place} Place */
/** @typedef {import("./dom.js").Child} Child */
/** @typedef {{text: string, place: Place, value: string, compared: string | null, member: string | null, because: Reason[], more_members: number}} Reason */
/** @typedef {{count: number, cause: string, text?: string, place?: Place, gave?: boolean, limit?: number}} Removal */
/** @typedef {{sought: string, place: Place | null, candidates: number, removed: Removal[], left: number, found: string | null, then_found: string[]}} Search */
/** @typedef {{script: string, decided_at: Place | null, reasons: Reason[], searches: Search[], routes: {to: string, distance: number | null, through: string[]}[]}} Account */
/** @typedef {{text?: string, action?: string, seconds?: number, target?: string | null, failure?: string, error?: {message: string}}} Details */
/** @typedef {{what: string, details?: Details | string}} Note */
/** @typedef {{priority: number, order: string, when: string | null, fate: string, by?: number, condition: Account | null, body: Account | null, notes: Note[]}} Rule */
/** @typedef {{step: string, times: number, skipped: ({why: string, by?: number, every?: number} & Partial<Account>) | null, rules: Rule[], notes: Note[]}} Step */
/** @typedef {{action: string, target: string | null}} Order */
/** @typedef {{answer: string, start: number, end: number, queue_before: Order[], queue_after: Order[], steps: Step[]}} Explanation */

/** @type {Record<string, string>} */
const FATES = {
  kept: "Acted",
  declined: "Did nothing",
  condition_false: "Does not hold",
  fault: "Failed",
  dormant: "Dormant",
  diverted: "May not interrupt",
  deleted: "Deleted",
};

/** @type {Record<string, string>} */
const SKIPS = {
  not_due: "not due",
  left_to_game: "left to the game",
  when: "its `when` does not hold",
  select: "not selected",
  not_visited: "not visited",
  pass_ended: "the pass ended first",
  no_rules: "no rules",
  diverted: "already diverted",
};

const story = html("div", { class: "story" });
const source = html("div", { class: "source", role: "region", "aria-label": "Script" });
fill(byId("why"), [story, source]);

/** @type {{explanation: Explanation, scripts: Record<string, string>, labels: Record<string, Record<string, string>>}} */
let why;

/**
 * @param {string} file
 * @param {Place | null} place
 */
function reveal(file, place) {
  const lines = html("div", { class: "code" }, ...script(why.scripts[file] ?? "", place));
  fill(source, [html("h3", {}, place ? `${file}:${place.line}` : file), lines]);
  lines.querySelector(".deciding")?.scrollIntoView({ block: "nearest" });
}

/** @param {string} text What is in backticks becomes code. */
const prose = (text) => text.split("`").map((part, index) => (index % 2 ? html("code", {}, part) : part));

/**
 * @param {string} text
 * @param {Place | null | undefined} place
 */
function expression(text, place) {
  const code = html("code", {}, text);
  /** @param {Event} event */
  const open = (event) => {
    event.preventDefault();
    if (place) reveal(place.file, place);
  };
  return place && place.file in why.scripts ? html("a", { href: "#", click: open }, code) : code;
}

/** @type {(place: Place, inner: Place) => boolean} */
const contains = (place, inner) =>
  inner.file === place.file && inner.line >= place.line && inner.end_line <= place.end_line;

/**
 * An expression whose own parts are its reasons is told by those alone.
 * @param {Reason} reason
 * @returns {Child[]}
 */
function reasonItems({ text, place, value, compared, member, because, more_members: more }) {
  const isSpeltOut = because.length > 0 && because.every((inner) => contains(place, inner.place));
  const inner = because.flatMap((part) =>
    reasonItems({ ...part, member: part.member ?? (isSpeltOut ? member : null) }),
  );
  inner.push(more > 0 && html("li", {}, `and ${more} more`));
  if (isSpeltOut) return inner;
  const item = html(
    "li",
    {},
    member && `${member}: `,
    expression(text, place),
    " is ",
    html("b", { class: value === "true" ? "yes" : value === "false" && "no" }, value),
    " ",
    compared && html("span", { class: "compared" }, compared),
    because.length > 0 && html("ul", {}, ...inner),
  );
  return [item];
}

/** @param {Search} search */
function funnel({ sought, candidates, removed, left, found, then_found: others }) {
  /** @type {(amount: number, tone: string, ...cause: Child[]) => HTMLElement} */
  const row = (amount, tone, ...cause) => {
    const bar = html("i", { class: tone });
    bar.style.width = `${(100 * amount) / Math.max(candidates, 1)}%`;
    return html(
      "div",
      {},
      html("b", {}, number(amount)),
      html("span", { class: "share" }, bar),
      html("span", {}, ...cause),
    );
  };
  /** @param {Removal} removal */
  const removal = ({ count, cause, text = "", place, gave, limit = 0 }) =>
    cause === "test"
      ? row(count, "", gave ? "meet " : "fail ", expression(text, place))
      : row(count, "", cause === "beyond" ? `beyond ${number(limit)}` : "with no route");
  const outcome = found ? `found ${[found, ...others].join(", ")}` : "found nothing";
  return html(
    "div",
    { class: "funnel" },
    html("p", {}, `${title(sought)}: ${count(candidates, "candidate")}, `, html("b", {}, outcome)),
    ...removed.map(removal),
    removed.length > 0 && row(left, "left", "left"),
  );
}

/** @param {Partial<Account> | null} account */
function accountParts(account) {
  const { searches = [], reasons = [], routes = [] } = account ?? {};
  const notable = routes.filter((route) => route.distance === null || route.through.length);
  return [
    ...searches.map(funnel),
    reasons.length > 0 && html("ul", {}, ...reasons.flatMap(reasonItems)),
    ...notable.map(({ to, distance, through }) =>
      html("p", {}, distance === null ? `No route to ${to}` : `Route to ${to} through ${through.join(", ")}`),
    ),
  ];
}

/** @param {Order} order */
const orderText = ({ action, target }) => [why.labels.actions[action] ?? action, target].filter(Boolean).join(": ");

/** @param {Note} note */
function noteLine({ what, details = {} }) {
  /** @type {Details} */
  const given = typeof details === "string" ? { text: details } : details;
  const { text, action = "", seconds = 0, target = null, failure, error } = given;
  /** @type {Record<string, () => string>} */
  const wordings = {
    worked: () => `${duration(seconds)} on ${orderText({ action, target })}`,
    finished: () =>
      `${failure ? "Failed" : "Done"}: ${orderText({ action, target })}${failure ? `, as ${failure}` : ""}`,
    resumed: () => "The parked queue came back",
  };
  return html("p", { class: `note ${what}` }, wordings[what]?.() ?? error?.message ?? text);
}

/** @param {Rule} rule */
const deciding = (rule) => (rule.fate === "kept" ? (rule.condition ?? rule.body) : (rule.body ?? rule.condition));

/**
 * @param {Rule} rule
 * @param {boolean} open
 */
function ruleItem(rule, open) {
  const account = deciding(rule);
  const heading = [
    html("span", { class: "faint" }, String(rule.priority)),
    html(
      "span",
      { class: "rule-name" },
      why.labels.orders[rule.order] ?? rule.order,
      rule.when && html("small", {}, ` if ${why.labels.conditions[rule.when] ?? rule.when}`),
    ),
    html("span", { class: `badge ${rule.fate}` }, FATES[rule.fate] ?? "Not reached"),
  ];
  if (!account) return html("div", { class: "turn unreached" }, ...heading);
  return html(
    "details",
    { open },
    html("summary", { class: "turn", click: () => reveal(account.script, account.decided_at) }, ...heading),
    html(
      "div",
      { class: "account" },
      ...accountParts(rule.condition),
      ...accountParts(rule.fate === "kept" ? { ...rule.body, reasons: [] } : rule.body),
      ...rule.notes.map(noteLine),
    ),
  );
}

/** @param {Step} step */
const isQuiet = ({ rules, notes }) => rules.length + notes.length === 0;

function tell() {
  const { answer, start, end, steps, queue_after: queue } = why.explanation;
  const tried = steps.flatMap((step) => step.rules).filter(deciding);
  const first = ["fault", "kept", "declined", "condition_false"]
    .map((fate) => tried.find((rule) => rule.fate === fate))
    .find(Boolean);
  const account = first ? deciding(first) : steps.find((step) => step.rules.length && step.skipped?.script)?.skipped;
  if (account?.script) reveal(account.script, account.decided_at ?? null);
  else fill(source, []);

  /** @param {Step} step */
  const section = ({ step, times, skipped, rules, notes }) =>
    html(
      "section",
      {},
      html(
        "h3",
        {},
        title(step),
        times > 1 && html("small", {}, count(times, "time")),
        skipped && html("small", {}, ...prose(`skipped: ${SKIPS[skipped.why] ?? skipped.why}`)),
      ),
      skipped?.script && html("div", { class: "account" }, ...accountParts(skipped)),
      ...rules.filter((rule) => rule.fate !== "skipped").map((rule) => ruleItem(rule, rule === first)),
      ...notes.map(noteLine),
    );
  const quiet = [...new Set(steps.filter(isQuiet).map(({ step }) => title(step)))];
  return [
    html(
      "div",
      { class: "answer" },
      html("small", {}, `${time(start)} to ${time(end)}`),
      html("p", {}, ...prose(answer)),
    ),
    ...steps.filter((step) => !isQuiet(step)).map(section),
    queue.length > 0 &&
      html(
        "section",
        {},
        html("h3", {}, "Queue afterwards"),
        html("ol", {}, ...queue.map((order) => html("li", {}, orderText(order)))),
      ),
    quiet.length > 0 && html("p", { class: "faint" }, `Nothing to tell in: ${quiet.join(", ")}.`),
  ];
}

export async function updateWhy() {
  if (state.entity) {
    why = await ask("why", { entity: state.entity.$ref });
    return show(story, why, tell);
  }
  show(story, null, () => [html("p", { class: "empty" }, "Select something to see why it acts as it does.")]);
  fill(source, []);
}
