// Numbers, times and values in words.

import { isRef } from "./api.js";
import { state } from "./store.js";

const PLAIN = new Intl.NumberFormat("en", { maximumFractionDigits: 2 });
const WHOLE = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const SHORT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

/** @param {number} amount */
export const number = (amount) => (Math.abs(amount) < 1000 ? PLAIN : WHOLE).format(amount + 0);

/** @param {number} amount */
export const short = (amount) => SHORT.format(amount + 0);

/** The unit that suits the game's increments, and its length in seconds. */
export function timeUnit() {
  const { step } = state.status;
  if (step >= 31_536_000) return { name: "year", seconds: 31_536_000 };
  return step >= 3600 ? { name: "day", seconds: 86_400 } : { name: "second", seconds: 1 };
}

/** @param {number} seconds */
export function time(seconds) {
  const unit = timeUnit();
  const parts = state.status.step < unit.seconds ? 100 : 10;
  const amount = number(Math.floor((seconds / unit.seconds) * parts + 1e-6) / parts);
  return unit.seconds === 1 ? `${amount} s` : `${title(unit.name)} ${amount}`;
}

/** @param {number} seconds */
export const duration = (seconds) => count(seconds / timeUnit().seconds, timeUnit().name);

/** @param {number} tick */
export const timeAt = (tick) => time(state.status.origin + tick * state.status.step);

/**
 * @param {number} amount
 * @param {string} noun
 */
export const count = (amount, noun) => `${number(amount)} ${noun}${amount === 1 ? "" : "s"}`;

/** @param {string} key */
export const title = (key) => key.replaceAll("_", " ").replace(/^./, (first) => first.toUpperCase());

/**
 * @param {import("./api.js").Value} value
 * @returns {string}
 */
export function words(value) {
  if (value == null) return "";
  if (isRef(value)) return value.label;
  if (Array.isArray(value)) return value.map(words).join(", ");
  if (typeof value === "number") return number(value);
  if (typeof value === "boolean") return value ? "Yes" : "No";
  if (typeof value !== "object") return String(value);
  return Object.entries(value)
    .map(([key, item]) => `${key}: ${words(item)}`)
    .join(", ");
}
