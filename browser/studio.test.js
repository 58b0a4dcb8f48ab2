// The studio, used as a player would use it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { arrives, drag, press, sees, spot, studio } from "./support.js";

const MARKUP = "<img src=x onerror=alert(1)>";

/** The scout has 28% of its fuel, and is ten days from the depot. */
const WORLD = `(
  race: [(id: 1, name: "Terrans")],
  system: [(id: 1, name: "Sol"), (id: 2, name: "Vega")],
  jump_point: [(id: 1, system: 1, x: 1e9, y: -9e8, link: 2), (id: 2, system: 2, link: 1)],
  body: [
    (id: 1, name: "Earth", system: 1, x: 1.728e9, surveyed_by: [1]),
    (id: 2, name: "${MARKUP}", system: 1, x: 6e8, y: 9e8, radius: 1737),
  ],
  population: [(id: 1, race: 1, body: 1, fuel: 1e6, refuelling_station: true)],
  ship_class: [(id: 1, name: "Scout", max_speed: 2000, fuel_capacity: 100000, geo_survey: 1)],
  ship: [(id: 1, name: "Beagle", fleet: 1, class: 1, fuel: 28000)],
  fleet: [(id: 1, name: "Survey 1", race: 1, system: 1, RULES)],
)`;
const BARE = { "world.ron": WORLD.replace("RULES", "") };
const THIRSTY = {
  "world.ron": WORLD.replace("RULES", `conditional: [(when: "fuel_30", order: "refuel_at_colony")]`),
  "catalogues/pack.ron": `(name: "trial", depends: ["aurora"])`,
};
const RULES = `[aria-label="Fleet Rules"]`;

test("rules are added, moved, kept as a template and undone", async (t) => {
  const { page } = await studio(t, ["world.ron"], BARE);
  await press(page, "Add Standing");
  await sees(page, "#toast", "Please select an order");
  for (const [index, order] of ["SV: Moon", "SV: Planet"].entries()) {
    await page.getByRole("gridcell", { name: `${order} (S)` }).click();
    await press(page, "Add Standing");
    await sees(page, RULES, `${index + 1}${order}`);
  }
  await page.locator(RULES).getByText("SV: Planet").click();
  await press(page, "Move Up");
  await sees(page, `${RULES} [aria-selected=true]`, "1SV: Planet");

  await page.getByRole("gridcell", { name: "Fuel: 30% or Less" }).click();
  await page.getByLabel("Set FWP").check();
  await press(page, "Add Conditional");
  // The first conditional rule follows on from the standing ones.
  await sees(page, RULES, "Conditional Orders3SV: PlanetFuel: 30% or LessWP");
  await sees(page, "#window", "if Fuel: 30% or Less, Survey Nearest Planet");

  await press(page, "Create…");
  await press(page, "OK");
  await page.getByRole("gridcell", { name: "New Template" }).click();
  await press(page, "Load");
  await sees(page, "dialog p", /^Are you sure you want to replace .* with New Template\?$/);
  await press(page, "Cancel");

  await page.getByLabel("Maximum Geological Survey Radius").fill("12.9");
  await page.keyboard.press("Enter");
  await page.locator(`.is-field input[value="12"]`).waitFor();

  await press(page, "Delete All");
  await sees(page, "#window", "No Standing Orders");
  await press(page, "Undo");
  await sees(page, RULES, "1SV: Planet2SV: Moon");
});

test("time steps, plays and scrubs back, and the log follows it", async (t) => {
  const { page } = await studio(t, ["world.ron"], THIRSTY);
  const start = await spot(page, "fleet:1");
  const earth = await spot(page, "body:1");
  await press(page, "Step");
  await sees(page, "#clock", /^Day 1$/);
  await sees(page, "#subject", "Diverted");
  await sees(page, "#lines", "LG: Refuel at Colony (Fuel: 30% or Less)");
  await arrives(page, "fleet:1", { x: start.x + (earth.x - start.x) / 10, y: start.y });

  await press(page, "Play");
  await sees(page, "#clock", /^Day ([3-9]|\d\d+)$/);
  await press(page, "Pause");
  await page.getByLabel("Time", { exact: true }).fill("0");
  await sees(page, "#clock", /^Day 0$/);
  await sees(page, "#lines", "Nothing has happened yet");
  await arrives(page, "fleet:1", start);

  await press(page, "Route network");
  await sees(page, "#chart text", "Vega");
});

test("an explanation marks the deciding line, and a tweak changes it", async (t) => {
  const { page, folder } = await studio(t, ["world.ron"], THIRSTY);
  await page.getByRole("tab", { name: "Why?" }).click();
  await sees(page, ".answer", "Survey 1 acted on refuel_at_colony");
  await sees(page, ".note", "As per standing orders Survey 1 is moving to Earth");
  await sees(page, ".note", "1 day on Refuel from Colony");
  await sees(page, ".source h3", "rules/conditions/fuel_at_most.rhai");
  await sees(page, ".deciding mark", "params.percent");

  await page.getByRole("tab", { name: "Tune" }).click();
  await page.locator(`[data-path="conditions.fuel_30.params.percent"] input`).fill("25");
  await page.keyboard.press("Enter");
  await sees(page, ".results", "They first decide differently for Survey 1, at Day 0");
  assert.equal(await page.getByRole("img", { name: "Days idle" }).locator("polyline").count(), 2);
  await press(page, "Save as mod");
  await press(page, "Save");
  await sees(page, "dialog pre", "my-tweaks/catalogues/conditions.ron");
  assert.match(readFileSync(join(folder, "my-tweaks/catalogues/conditions.ron"), "utf8"), /percent: 25/);
  await press(page, "Close");

  await page.getByRole("tab", { name: "Why?" }).click();
  await sees(page, ".turn", "if Fuel: 25% or LessDoes not hold");
});

test("a waypoint is placed and dragged, and snaps unless shift is held", async (t) => {
  const { page } = await studio(t, ["world.ron"], BARE);
  const [fleet, earth] = [await spot(page, "fleet:1"), await spot(page, "body:1")];
  const open = { x: Math.round((fleet.x + earth.x) / 2), y: Math.round(earth.y + 60) };
  const beside = { x: Math.round(earth.x - 8), y: Math.round(earth.y + 6) };
  await press(page, "Waypoint");
  await page.mouse.click(open.x, open.y);
  await arrives(page, "waypoint:1", open);

  await drag(page, open, beside);
  await arrives(page, "waypoint:1", earth);
  await sees(page, "#window", "Waypoint #1 (Earth)");
  await press(page, "Undo");
  await arrives(page, "waypoint:1", open);

  await page.keyboard.down("Shift");
  await drag(page, open, beside);
  await arrives(page, "waypoint:1", beside);
});

test("a good edit takes effect at once, and a broken one leaves the last good rules running", async (t) => {
  const { page, write } = await studio(t, ["world.ron"], THIRSTY);
  await press(page, "Step");
  await sees(page, "#subject", "Diverted");

  write("catalogues/conditions.ron", `{"fuel_30": (params: (percent: 33))}`);
  await sees(page, RULES, "Fuel: 33% or Less");
  await sees(page, "#subject", "Diverted");
  await sees(page, `[aria-label="Movement Orders"]`, "Refuel from ColonyEarth");

  write("rules/conditions/fuel_at_most.rhai", "let = 1;");
  await sees(page, "#problem", "rules/conditions/fuel_at_most.rhai:1:");
  await press(page, "Step");
  await sees(page, "#clock", /^Day 2$/);
  await sees(page, RULES, "Fuel: 33% or Less");

  write("rules/conditions/fuel_at_most.rhai", "false");
  await page.locator("#problem").waitFor({ state: "hidden" });
  await page.getByLabel("Time", { exact: true }).fill("0");
  await page.getByRole("tab", { name: "Why?" }).click();
  await sees(page, ".turn", "Does not hold");
});

test("a name is shown as text", async (t) => {
  const { page } = await studio(t, ["world.ron"], BARE);
  await sees(page, "#chart text", MARKUP);
  await page.getByLabel("Find by name").fill("<img");
  await page.getByRole("option", { name: MARKUP }).click();
  await sees(page, "#subject h2", MARKUP);
  assert.equal(await page.locator("img[src=x]").count(), 0);
});

test("a point of a queue is placed and dragged in a game that keeps its waypoints so", async (t) => {
  const world = `(
    system: [(id: 1)], race: [(id: 1)],
    planet: [(id: 1, name: "Hearth"), (id: 2, name: "Far", x: 300, y: 200)],
    fleet: [(id: 1, name: "Scout", race: 1)],
  )`;
  const { page } = await studio(t, ["world.ron", "--pack", "stars"], { "world.ron": world });
  const [home, far] = [await spot(page, "planet:1"), await spot(page, "planet:2")];
  const open = { x: Math.round(far.x), y: Math.round(home.y) };
  await press(page, "Waypoint");
  await page.mouse.click(open.x, open.y);
  await sees(page, `[aria-label="Fleet Waypoints"]`, "1Space");
  await page.locator(".stop").waitFor();
  await drag(page, open, { x: far.x + 6, y: far.y + 6 });
  await sees(page, `[aria-label="Fleet Waypoints"]`, "1Far");
});
