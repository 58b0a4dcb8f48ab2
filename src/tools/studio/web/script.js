// A script, with the place that decided something marked.

import { html } from "./dom.js";

/** @typedef {{file: string, line: number, column: number, end_line: number, end_column: number}} Place */

const TOKENS =
  /(\/\/.*|"(?:[^"\\]|\\.)*"|`[^`]*`|\b(?:let|const|fn|if|else|for|in|while|loop|return|switch|true|false|break|continue)\b|\b\d[\d_.]*)/;

/** @param {string} text */
function coloured(text) {
  // Splitting by a group puts the tokens at the odd places.
  return text.split(TOKENS).map((part, index) => {
    const sort = part.startsWith("//") ? "comment" : /^["`\d]/.test(part) ? "literal" : "keyword";
    return index % 2 ? html("span", { class: sort }, part) : part;
  });
}

/**
 * @param {string} text
 * @param {Place | null} place
 */
export function script(text, place) {
  return text
    .trimEnd()
    .split(/\r?\n/)
    .map((line, index) => {
      const at = index + 1;
      const number = html("i", {}, String(at));
      if (!place || at < place.line || at > place.end_line)
        return html("div", {}, number, html("code", {}, ...coloured(line)));
      // Columns count characters, which a string's indexes do not.
      const letters = [...line];
      const [from, to] = [
        at === place.line ? place.column - 1 : 0,
        at === place.end_line ? place.end_column - 1 : letters.length,
      ];
      const [before, marked, after] = [letters.slice(0, from), letters.slice(from, to), letters.slice(to)].map((part) =>
        coloured(part.join("")),
      );
      return html(
        "div",
        { class: "deciding" },
        number,
        html("code", {}, ...before, html("mark", {}, ...marked), ...after),
      );
    });
}
