import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { writeFiles } from "../../../test/support/cli.ts";
import { expectClose } from "../../../test/support/editor-driver.ts";
import { openScripted, scriptText } from "../../../test/support/runs.ts";
import { runner } from "../simulate/commands.ts";
import { projectScripts } from "./commands.ts";

const PATH = "scripts/mover.ts";
const FIELDS = "fields: { speed: field.number({ default: 1 }) },";
const moving = (axis) =>
  scriptText(
    "Mover",
    FIELDS,
    `process(self, seconds) { self.position.${axis} += self.fields.speed * seconds; },`,
  );
const CART = { id: "cart", name: "Cart", components: { Mover: { speed: 3 } } };

const open = (text, files = {}) => openScripted({ nodes: [CART], files: { [PATH]: text, ...files } });
const entriesOf = ({ editor }) => editor.log.entries.value;

function save(driver, files) {
  writeFiles(driver.folder, files);
  return driver.editor.service(projectScripts).sync();
}

async function positionAfterASecond(driver) {
  await driver.run("simulate.start");
  await driver.step(60);
  return driver.worldPosition("cart");
}

describe("saving a script", () => {
  test("stops a run, says so, and the next run has the new code", async () => {
    const driver = await open(moving("x"));
    expectClose(await positionAfterASecond(driver), [3, 0, 0]);
    await save(driver, {});
    expect(driver.api.state).toBe("paused");
    await save(driver, { [PATH]: moving("y") });
    expect([driver.api.state, driver.worldPosition("cart")]).toEqual(["editing", [0, 0, 0]]);
    expect(driver.messages).toContain("The simulation stopped, because the project's code was reloaded.");
    expectClose(await positionAfterASecond(driver), [0, 3, 0]);
  });

  test.each([
    ["a syntax error", scriptText("Mover", FIELDS, "process( {{,"), 5],
    ["a throw at the top level", `throw new Error("half done");\n${moving("y")}`, 1],
    ["a missing import", `import "./missing.ts";\n${moving("y")}`, 1],
  ])("%s keeps the last good version and every saved value", async (_, broken, line) => {
    const driver = await open(moving("x"));
    const before = driver.text();
    await save(driver, { [PATH]: broken, "scripts/other.ts": scriptText("Other") });
    expect(entriesOf(driver).at(-1)).toMatchObject({
      level: "error",
      path: PATH,
      line,
      message: expect.stringContaining("last good version"),
    });
    expect(driver.text()).toBe(before);
    await driver.run("script.attach", { path: "scripts/other.ts", ids: ["cart"] });
    expectClose(await positionAfterASecond(driver), [3, 0, 0]);
    await save(driver, { [PATH]: moving("z") });
    expect(driver.editor.service(projectScripts).failures.value.size).toBe(0);
    expectClose(await positionAfterASecond(driver), [0, 0, 3]);
  });

  test("one that has never loaded keeps its values, and the scene refuses to run without it", async () => {
    const driver = await open(scriptText("Mover", "fields: {{"));
    expect(JSON.parse(driver.text()).nodes[0].components).toEqual(CART.components);
    await expect(driver.run("simulate.start")).rejects.toThrow(`${PATH}:4`);
    expect([driver.api.state, driver.tab.document.held]).toEqual(["editing", undefined]);
  });

  test("a name that is taken is refused, and other scripts still run", async () => {
    const driver = await open(moving("x"));
    await save(driver, { "scripts/shape.ts": scriptText("Shape"), "scripts/twin.ts": moving("y") });
    expect(driver.messages.join("\n")).toMatch(/already a component named Shape/);
    expect(driver.messages.join("\n")).toMatch(
      /scripts\/mover.ts has already declared a component named Mover/,
    );
    expectClose(await positionAfterASecond(driver), [3, 0, 0]);
  });
});

describe("faults", () => {
  const FAIL = 'throw new Error("no fuel");';

  test("a throw stops the run and names the node, the file and the line", async () => {
    const driver = await open(
      scriptText("Mover", FIELDS, "process(self) {", "self.position.x = 5;", FAIL, "},"),
    );
    await driver.run("simulate.start");
    driver.tick();
    await new Promise((resolve) => driver.editor.log.added.subscribe(resolve));
    expect(entriesOf(driver).at(-1)).toMatchObject({
      level: "error",
      node: "cart",
      message: `${PATH}:7: Mover.process on "Cart": no fuel`,
    });
    expect([driver.api.state, driver.worldPosition("cart")]).toEqual(["editing", [0, 0, 0]]);
  });

  test("a throw in an imported file, or from the API, names the project's own line", async () => {
    const helper = { "scripts/fuel.ts": `export function burn() {\n${FAIL}\n}` };
    const driver = await open(
      `import { burn } from "./fuel.ts";\n${scriptText("Mover", FIELDS, "ready: burn,")}`,
      helper,
    );
    await expect(driver.run("simulate.start")).rejects.toThrow(
      'scripts/fuel.ts:2: Mover.ready on "Cart": no fuel',
    );
    await save(driver, {
      [PATH]: scriptText("Mover", FIELDS, "ready(self) {", "self.position.x = NaN;", "},"),
    });
    await expect(driver.run("simulate.start")).rejects.toThrow(
      `${PATH}:6: Mover.ready on "Cart": position must`,
    );
  });

  test("a throw after an await fails the very step that led to it", async () => {
    const driver = await open(
      scriptText(
        "Mover",
        FIELDS,
        "async ready(self) {",
        'await self.world.tween("position.x", 1, { seconds: 1 });',
        FAIL,
        "},",
      ),
    );
    await driver.run("simulate.start");
    await expect(driver.step(60)).rejects.toThrow(`${PATH}:7: Mover.ready on "Cart": no fuel`);
  });

  test("what a script logs has its line, also just before a throw", async () => {
    const driver = await open(
      scriptText("Mover", FIELDS, "process(self) {", 'console.warn("at", self.position);', FAIL, "},"),
    );
    await driver.run("simulate.start");
    await expect(driver.step()).rejects.toThrow("no fuel");
    expect(entriesOf(driver)).toContainEqual(
      expect.objectContaining({ level: "warning", message: 'at {"x":0,"y":0,"z":0}', path: PATH, line: 6 }),
    );
  });

  test("a throw in exit is logged after Stop", async () => {
    const driver = await open(scriptText("Mover", FIELDS, `exit() { ${FAIL} },`));
    await driver.run("simulate.start");
    const run = driver.editor.service(runner).current.value;
    await driver.run("simulate.stop");
    await run.goodbye;
    expect(driver.messages).toContain(`${PATH}:5: Mover.exit on "Cart": no fuel`);
  });

  test("an endless loop is named and ended, and the editor can run again", async () => {
    const driver = await open(scriptText("Mover", FIELDS, "process() { for (;;); },"));
    await driver.run("simulate.start");
    await expect(driver.step()).rejects.toThrow(`Mover.process on "Cart" in ${PATH} ran for over 2 seconds`);
    expect(driver.api.state).toBe("editing");
    await save(driver, { [PATH]: moving("x") });
    expectClose(await positionAfterASecond(driver), [3, 0, 0]);
  });

  test("an endless loop at the top level is named, and the other scripts load", async () => {
    const driver = await open(moving("x"));
    await save(driver, { [PATH]: moving("y"), "scripts/hang.ts": `for (;;);\n${scriptText("Hang")}` });
    expect(driver.messages).toEqual([
      expect.stringContaining("The top level in scripts/hang.ts ran for over 2 seconds"),
    ]);
    expectClose(await positionAfterASecond(driver), [0, 3, 0]);
  });
});

test("what a script awaits goes on before the next step, however many are taken at once", async () => {
  const spawn = 'await self.world.spawn("prefabs/empty.scene.json");';
  const driver = await open(
    scriptText(
      "Mover",
      FIELDS,
      "async ready(self) {",
      'await self.world.tween("position.x", 1, { seconds: 0.5 });',
      spawn,
      spawn,
      "self.position.y = self.world.time * 60;",
      "},",
    ),
    { "prefabs/empty.scene.json": '{"plinth": 1, "nodes": []}' },
  );
  expectClose(await positionAfterASecond(driver), [1, 30, 0]);
});

test("a plugin's component runs as a script does, to its exit, and a reload stops it", async () => {
  const runtime = `
    import { componentTypes, defineComponent, definePlugin } from "plinth-editor";
    const Mover = defineComponent({
      name: "Mover",
      process(self, seconds) { self.position.z += seconds; },
      exit() { console.log("goodbye"); },
    });
    export default definePlugin({ activate: (context) => context.add(componentTypes, Mover) });`;
  const driver = await openScripted({ nodes: [CART], files: { "plugins/carts/runtime.ts": runtime } });
  expectClose(await positionAfterASecond(driver), [0, 0, 1]);
  const run = driver.editor.service(runner).current.value;
  await driver.run("plugin.load", { name: "carts" });
  await run.goodbye;
  expect(driver.api.state).toBe("editing");
  expect(driver.messages).toEqual(
    expect.arrayContaining(["The simulation stopped, because the project's code was reloaded.", "goodbye"]),
  );
});

describe("commands", () => {
  test("script.new writes a script that can be added to several nodes at once, and runs", async () => {
    const driver = await openScripted({ nodes: [{ id: "a" }, { id: "b" }] });
    const path = await driver.run("script.new", { name: "SlidingDoor" });
    expect(path).toBe("scripts/sliding-door.ts");
    await driver.run("script.attach", { path, ids: ["a", "b"] });
    expect(driver.history).toHaveLength(1);
    expect(["a", "b"].map((id) => driver.node(id).components)).toEqual(
      Array(2).fill({ SlidingDoor: { speed: 90 } }),
    );
    await driver.run("simulate.start");
    await driver.step(30);
    expectClose(driver.tab.scene.node("b").record.rotation, [0, 45, 0]);
  });

  test("script.new refuses a bad or a taken name, and overwrites nothing", async () => {
    const driver = await open(moving("x"), { "scripts/fuel.ts": "export {};" });
    await expect(driver.run("script.new", { name: "../Up" })).rejects.toThrow("Use letters and digits");
    await expect(driver.run("script.new", { name: "Shape" })).rejects.toThrow(
      "already a component named Shape",
    );
    await expect(driver.run("script.new", { name: "Fuel" })).rejects.toThrow("scripts/fuel.ts");
    await expect(driver.run("script.new")).rejects.toThrow('needs a "name"');
    expect(readFileSync(join(driver.folder, "scripts/fuel.ts"), "utf8")).toBe("export {};");
  });

  test("script.attach says why a file can't be added", async () => {
    const driver = await open(moving("x"), { "scripts/fuel.ts": "export {};" });
    await expect(driver.run("script.attach", { path: "scripts/fuel.ts", ids: ["cart"] })).rejects.toThrow(
      "It declares no component",
    );
  });
});
