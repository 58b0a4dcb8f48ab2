// Starts `watchbill serve` in a scratch folder, and opens it in Chromium.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

const target = process.env.CARGO_TARGET_DIR ?? fileURLToPath(new URL("../target", import.meta.url));
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
after(() => browser.close());

/**
 * The test fails if the page logs an error, as it does for whatever its security policy blocks.
 * @param {import("node:test").TestContext} test
 * @param {string[]} args
 * @param {Record<string, string>} files
 */
export async function studio(test, args, files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "studio-"));
  /** @type {(path: string, text: string) => void} */
  const write = (path, text) => {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  };
  Object.entries(files).forEach(([path, text]) => write(path, text));

  const server = spawn(join(target, "debug/watchbill"), ["serve", "--port", "0", "--json", ...args], { cwd: folder });
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  /** @type {string[]} */
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  test.after(async () => {
    await page.close();
    server.kill();
    rmSync(folder, { recursive: true });
    assert.deepEqual(errors, []);
  });

  let [said, printed] = ["", ""];
  server.stderr.on("data", (text) => (said += text));
  for await (const line of createInterface(server.stdout)) if ((printed += line).endsWith("}")) break;
  assert.ok(printed, said);
  await page.goto(JSON.parse(printed).url);
  await page.locator("#window .control").first().waitFor();
  return { page, folder, write };
}

/**
 * @param {Page} page
 * @param {string} name
 */
export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

/**
 * Waits until an element's text, with its spaces folded, holds or matches some text.
 * @param {Page} page
 * @param {string} selector
 * @param {string | RegExp} text
 */
export async function sees(page, selector, text) {
  const found = page.locator(selector).filter({ hasText: text }).first();
  await found
    .waitFor()
    .catch(async () =>
      assert.fail(`${text} is not in ${JSON.stringify(await page.locator(selector).allTextContents())}`),
    );
}

/**
 * Where the map draws an entity, in the page's pixels.
 * @param {Page} page
 * @param {string} entity
 */
export async function spot(page, entity) {
  await page.locator(`[data-entity="${entity}"]`).waitFor({ state: "attached" });
  return page.evaluate((address) => {
    const matrix = /** @type {SVGGElement} */ (document.querySelector(`[data-entity="${address}"]`)).getScreenCTM();
    return { x: matrix?.e ?? NaN, y: matrix?.f ?? NaN };
  }, entity);
}

/**
 * Waits until the map draws an entity within a pixel and a half of a point.
 * @param {Page} page
 * @param {string} entity
 * @param {{x: number, y: number}} point
 */
export async function arrives(page, entity, point) {
  for (let tries = 0; ; tries++) {
    const { x, y } = await spot(page, entity);
    if (Math.hypot(x - point.x, y - point.y) < 1.5) return;
    assert.ok(tries < 200, `${entity} is at ${x}, ${y} and not at ${point.x}, ${point.y}`);
    await page.waitForTimeout(50);
  }
}

/**
 * @param {Page} page
 * @param {{x: number, y: number}} from
 * @param {{x: number, y: number}} to
 */
export async function drag(page, from, to) {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 3 });
  await page.mouse.up();
}
