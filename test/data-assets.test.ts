import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openInBrowser, openPage } from "./support/browser.ts";
import { filesIn, MAIN_SCENE, plinth, temporaryFolder, temporaryProject } from "./support/cli.ts";
import { serveFiles } from "./support/file-server.ts";
import { openScripted } from "./support/runs.ts";

const json = (content) => JSON.stringify({ plinth: 1, ...content });
const guard = (id, weapon) => ({
  id,
  components: { Guard: { weapon }, RigidBody: { type: "kinematic" }, Shape: {} },
});
const guardScript = (ready) => `import { defineComponent, field } from "plinth-editor";
import { Armour } from "../plugins/armour/runtime.ts";
import Weapon from "./weapon.ts";
export default defineComponent({ name: "Guard", fields: { weapon: field.resource({ type: Weapon.name }) },
  ready(self) { const { world, fields } = self; ${ready} } });`;

const files = {
  "scripts/weapon.ts": `import { defineResource, field } from "plinth-editor";
    export default defineResource({ name: "Weapon", fields: { damage: field.number({ default: 1, min: 0 }), upgrade: field.resource({ type: "Weapon" }) } });`,
  "plugins/armour/runtime.ts": `import { definePlugin, defineResource, field, resourceTypes } from "plinth-editor";
    export const Armour = defineResource({ name: "Armour", fields: { weight: field.number() } });
    export default definePlugin({ activate: (context) => context.add(resourceTypes, Armour) });`,
  "scripts/guard.ts": guardScript(`const { damage, upgrade } = world.data(Weapon, fields.weapon);
    self.position = [damage, upgrade ? world.data(Weapon, upgrade).damage : 0, world.data(Armour, "data/mail.armour.json").weight];
    console.log(self.id, self.position.toArray().join());`),
  "data/sword.weapon.json": json({ id: "res_sword", damage: 7, upgrade: { asset: "res_axe" } }),
  "data/axe.weapon.json": json({ id: "res_axe", damage: 9 }),
  "data/unused.weapon.json": json({ id: "res_unused" }),
  "data/mail.armour.json": json({ id: "res_mail", weight: 4 }),
  "post.scene.json": json({
    nodes: [guard("in", { res: "club" })],
    resources: [{ id: "club", type: "Weapon", damage: 3 }],
  }),
};
const project = {
  files,
  nodes: [
    guard("filed", { asset: "res_sword", path: "data/moved.weapon.json" }),
    guard("inline", { res: "fist" }),
    { id: "post", instance: { path: "post.scene.json" } },
  ],
  resources: [{ id: "fist", type: "Weapon" }],
};
const READ = { filed: [7, 9, 4], inline: [1, 0, 4], "post/in": [3, 0, 4] };

test("scripts read the types of scripts and plugins, from files, inline and in prefabs, on the command line and in a build", async () => {
  const folder = temporaryProject(project);
  const run = plinth(["simulate", join(folder, MAIN_SCENE), "--steps", "1", "--json"]);
  expect(run, run.stderr).toMatchObject({ status: 0 });
  for (const [id, position] of Object.entries(READ))
    expect(JSON.parse(run.stdout)[id].position).toEqual(position);

  const site = temporaryFolder();
  const built = plinth(["build", folder, "-o", site]);
  expect(built, built.stderr).toMatchObject({ status: 0 });
  const { assets } = JSON.parse(readFileSync(join(site, "registry.json"), "utf8"));
  expect(Object.keys(assets).filter((path) => path.startsWith("data/"))).toEqual([
    "data/axe.weapon.json",
    "data/mail.armour.json",
    "data/sword.weapon.json",
  ]);
  const { page, errors } = await openPage((await serveFiles(site)).url, {
    viewport: { width: 64, height: 64 },
  });
  await page.locator('[data-state="playing"]').waitFor();
  const logged = (await page.consoleMessages()).map((message) => message.text());
  expect(logged).toEqual(
    expect.arrayContaining(Object.entries(READ).map(([id, values]) => `${id} ${values}`)),
  );
  expect(errors).toEqual([]);
});

test.each([
  ["world.data(Weapon, null)", "No Weapon is set."],
  ['world.data(Weapon, "data/gone.weapon.json")', "There is no Weapon at data/gone.weapon.json."],
  ['world.data(Armour, "data/axe.weapon.json")', "data/axe.weapon.json has the type Weapon, not Armour."],
  ["Object.assign(world.data(Weapon, fields.weapon), { damage: 0 })", "read only property 'damage'"],
])("%s stops the run and says why", (code, message) => {
  const folder = temporaryProject({ ...project, files: { ...files, "scripts/guard.ts": guardScript(code) } });
  const { status, stderr } = plinth(["simulate", join(folder, MAIN_SCENE), "--steps", "1"]);
  expect([status, stderr]).toEqual([1, expect.stringContaining(message)]);
});

test("a new type gets a factory, is no component, and can't take a name that is in use", async () => {
  const driver = await openScripted({ nodes: [{ id: "a" }] });
  const path = await driver.run("script.newDataType", { name: "MagicSpell" });
  expect(await driver.run("asset.create", { type: "MagicSpell", path: "fire" })).toBe(
    "fire.magic-spell.json",
  );
  await expect(driver.run("script.attach", { path, ids: ["a"] })).rejects.toThrow("declares a data type");
  await expect(driver.run("script.newDataType", { name: "Material" })).rejects.toThrow(
    "already a resource type",
  );
  await driver.run("script.newDataType", { name: "Scene" });
  expect(driver.messages.join()).toContain("can't be named Scene");
});

test("a file is made from Assets, edited in its form, chosen in a field, and read in Simulate and Play", async () => {
  const { page, folder, errors } = await openInBrowser({ files, nodes: [guard("guard", null)] });
  const run = (id, args) =>
    page.evaluate(([command, values]) => window.plinth.run(command, values), [id, args]);
  await page.getByRole("button", { name: "New asset" }).click();
  await page.getByRole("menuitem", { name: "Weapon", exact: true }).click();
  await page.getByRole("dialog").getByRole("textbox").fill("pike");
  await page.keyboard.press("Enter");
  const made = () => filesIn(folder).find((one) => one.endsWith("pike.weapon.json"));
  await expect.poll(made).toBeDefined();
  await page.evaluate(() => window.plinth.idle());
  const path = made();
  await run("asset.open", { path });
  await page.getByLabel("Damage").click();
  await page.keyboard.type("12\n");
  await page.keyboard.press("Control+s");
  await expect.poll(() => JSON.parse(readFileSync(join(folder, path), "utf8")).damage).toBe(12);
  await page.keyboard.press("Alt+w");
  await run("selection.set", { ids: ["guard"] });
  await page.getByRole("button", { name: "Load Weapon" }).click();
  await page.getByRole("option", { name: "pike.weapon.json" }).click();
  await page.waitForFunction(() => window.plinth.node("guard").components.Guard.weapon !== null);
  await page.evaluate(() => window.plinth.idle());
  for (const kind of ["simulate", "play"]) {
    await run(`${kind}.start`);
    await expect
      .poll(() => page.evaluate(() => window.plinth.worldMatrix("guard").slice(12, 15)))
      .toEqual([12, 0, 4]);
    await run(`${kind}.stop`);
  }
  expect(errors).toEqual([]);
});
