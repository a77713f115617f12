import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { openInBrowser } from "./support/browser.ts";
import { dockOf } from "./support/dock.ts";
import { panelsOf } from "./support/panels.ts";

const declaration = readFileSync(new URL("./support/patrol.ts", import.meta.url), "utf8");
const runtime = `${declaration.replace("../../src/document/index.ts", "plinth-editor")}export default patrolPlugin;`;

const editor = `
import { useState } from "react";
import { componentTypes, defineComponent, field } from "plinth-editor";
import { Button, fieldEditors, inspectorHeaders, inspectorRows, PropertyGrid } from "plinth-editor/editor";

const brushFields = { radius: field.number({ default: 2, min: 0, max: 10 }), heading: field.number({ editor: "compass" }) };

function Brush() {
  const [brush, setBrush] = useState({});
  const change = (next) => {
    window.brushes = [...(window.brushes ?? []), next];
    setBrush(next);
  };
  return <div style={{ flex: 1 }}><PropertyGrid fields={brushFields} value={brush} onChange={change} /></div>;
}

function Fragile({ values }) {
  if (values.speed > 10) throw new Error("Too fast");
  return "Steady";
}

export default {
  id: "patrol/editor",
  activate(context) {
    context.add(fieldEditors, {
      kind: "number",
      name: "compass",
      Body: ({ value, pin }) => <Button label={"Turn from " + value} onClick={() => pin().set((before) => before + 90)} />,
    });
    context.add(inspectorHeaders,
      { id: "stops", component: "Patrol", Body: ({ values }) => values.route.length + " stops" },
      { id: "count", Body: ({ ids }) => "Chosen: " + ids.join(" ") });
    context.add(inspectorRows,
      { id: "hurry", component: "Patrol", after: "speed", label: "Pace",
        Body: ({ pin }) => <Button label="Hurry" onClick={() => pin("speed").set(() => 20)} /> },
      { id: "fragile", component: "Patrol", after: "speed", Body: Fragile },
      { id: "brush", component: "Patrol", Body: Brush });
  },
};`;

async function openPatrols(a, b = {}, files = {}) {
  const nodes = [
    { id: "a", name: "A", components: { Patrol: a } },
    { id: "b", name: "B", components: { Patrol: b } },
    { id: "gate", name: "Gate" },
  ];
  const { page, errors } = await openInBrowser({
    nodes,
    files: { "plugins/patrol/runtime.ts": runtime, ...files },
    viewport: { width: 1280, height: 1100 },
  });
  const panels = panelsOf(page);
  const enter = async (name, text) => {
    await panels.field(name).click();
    await page.keyboard.type(text);
    await page.keyboard.press("Enter");
  };
  const fromMenu = async (menu, name, role = "menuitem") => {
    await panels.button(menu).click();
    await page.getByRole(role, { name }).click();
    await page.getByRole("menu").waitFor({ state: "detached" });
  };
  const valueOn = async (id, name) => (await panels.node(id)).components.Patrol[name];
  const both = async (name) => [await valueOn("a", name), await valueOn("b", name)];
  await panels.row("A").click();
  return { page, errors, enter, fromMenu, valueOn, both, ...panels };
}

test("lists, maps, structs, variants and flags of two nodes are edited by difference", async () => {
  const { page, errors, enter, fromMenu, both, panel, row, field, button, run } = await openPatrols(
    {
      senses: ["smell"],
      route: [[1, 2, 3]],
      loot: { gold: 1 },
      stats: { armour: 4 },
      attack: { type: "melee", damage: 5 },
    },
    { route: [[4, 5, 6]], loot: { gold: 2, gems: 3 }, attack: { type: "ranged", ammo: 1 } },
  );
  await row("B").click({ modifiers: ["ControlOrMeta"] });
  const flag = (name) => page.getByRole("checkbox", { name: `Senses ${name}` });
  expect(await flag("Smell").evaluate((box) => box.indeterminate)).toBe(true);
  await flag("Sight").click();
  expect(await both("senses")).toEqual([["sight", "smell"], ["sight"]]);

  await enter("Route 1 Y", "9");
  await button("Add to Route").click();
  await fromMenu("Route 2 actions", "Move Up");
  await fromMenu("Route 2 actions", "Duplicate");
  await fromMenu("Route 1 actions", "Remove");
  expect(await both("route")).toEqual([
    [
      [1, 9, 3],
      [1, 9, 3],
    ],
    [
      [4, 9, 6],
      [4, 9, 6],
    ],
  ]);

  await enter("Loot gold key", "gems");
  expect(await panel("Patrol").getByRole("alert").textContent()).toBe('There is already a key "gems".');
  await page.keyboard.press("Escape");
  await enter("Loot gold key", "coins");
  await button("Add to Loot").click();
  await field("Loot key1 key").click();
  await page.keyboard.type("arrows");
  await page.keyboard.press("Tab");
  await page.keyboard.type("7");
  await page.keyboard.press("Enter");
  expect(await both("loot")).toEqual([
    { coins: 1, arrows: 7 },
    { coins: 2, gems: 3, arrows: 7 },
  ]);
  await button("Remove Loot coins").click();
  expect(await both("loot")).toEqual([{ arrows: 7 }, { gems: 3, arrows: 7 }]);

  await fromMenu("Attack", "Ranged", "menuitemcheckbox");
  expect(await both("attack")).toEqual([
    { type: "ranged", damage: 5, ammo: 6 },
    { type: "ranged", damage: 1, ammo: 1 },
  ]);

  await field("Stats Health").click();
  await page.keyboard.type("42");
  await run("selection.set", { ids: ["gate"] });
  expect(await both("stats")).toMatchObject([
    { health: 42, armour: 4 },
    { health: 42, armour: 0 },
  ]);
  expect(errors).toEqual([]);
});

test("sliders, read-only rows, categories, tooltips and node references", async () => {
  const { page, errors, valueOn, panel, row, field, button, run, pointAt, selection } = await openPatrols({
    friends: [{}],
  });
  const patrol = panel("Patrol");
  await patrol.locator(".slider").click();
  expect(await valueOn("a", "speed")).toBeCloseTo(10, 0);

  const { x, y } = await pointAt(field("Serial"));
  await page.mouse.down();
  await page.mouse.move(x - 60, y, { steps: 2 });
  await page.mouse.up();
  expect([await field("Serial").isDisabled(), await valueOn("a", "serial")]).toEqual([true, 7]);

  await button("Combat").click();
  expect(await field("Stats Health").count()).toBe(0);
  await patrol.getByText("Speed").hover();
  await page.getByText("Metres in a second").waitFor();

  await button("Target").click();
  await page.keyboard.type("gat");
  await page.keyboard.press("Enter");
  expect(await valueOn("a", "target")).toEqual({ node: "gate" });

  await pointAt(row("B"));
  await page.mouse.down();
  await pointAt(button("Friends 1 Who"));
  await page.mouse.up();
  expect(await valueOn("a", "friends")).toEqual([{ who: { node: "b" }, trust: 0 }]);
  expect(await selection()).toEqual(["a"]);

  await run("node.delete", { ids: ["gate"] });
  expect(await button("Target").textContent()).toBe("Missing: gate");
  await button("Clear Target").click();
  expect(await valueOn("a", "target")).toBe(null);
  expect(errors).toEqual([]);
});

test("curves and gradients are edited with the pointer and the keyboard", async () => {
  const { page, errors, enter, fromMenu, valueOn, field, button, history, pointAt } = await openPatrols({});
  const track = (name) => page.getByRole("group", { name: `${name} editor` }).locator(".key-track");
  const near = (time, value) => ({ time: expect.closeTo(time, 1), value: expect.closeTo(value, 1) });
  await button("Edit Fade").click();
  await pointAt(track("Fade"), 0.5, 0.5);
  await page.mouse.down();
  await pointAt(track("Fade"), 0.3, 0.1);
  await page.mouse.up();
  const drawn = await valueOn("a", "fade");
  expect(drawn).toEqual([near(0, 0), near(0.3, 0.9), near(1, 1)]);
  expect(await history()).toEqual(["Select A", "Set Fade on A"]);

  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Shift+ArrowDown");
  const nudged = {
    time: expect.closeTo(drawn[1].time + 0.01, 6),
    value: expect.closeTo(drawn[1].value - 0.001, 6),
  };
  expect((await valueOn("a", "fade"))[1]).toEqual(nudged);
  await page.keyboard.press("Enter");
  expect(await valueOn("a", "fade")).toHaveLength(4);
  await page.keyboard.press("Delete");

  await pointAt(button("Fade key 3"));
  await page.mouse.down();
  await pointAt(track("Fade"), 0.1, 0.8);
  expect((await valueOn("a", "fade"))[2]).toEqual(near(0.31, 0.2));
  await page.keyboard.press("Escape");
  await page.mouse.up();
  // Text that is half typed when a key is added is kept, and so is the key.
  await field("Fade Value").click();
  await page.keyboard.type("0.25");
  await button("Add a key to Fade").click();
  expect(await valueOn("a", "fade")).toHaveLength(4);
  await page.keyboard.press("Backspace");
  await button("Fade key 2").click();
  await fromMenu("Fade To Next", "Linear", "menuitemcheckbox");
  expect(await valueOn("a", "fade")).toEqual([
    { time: 0, value: 0 },
    { ...nudged, interpolation: "linear" },
    { time: 1, value: 0.25 },
  ]);

  await button("Edit Glow").click();
  await button("Glow stop 1").click();
  await page.keyboard.press("Enter");
  expect((await valueOn("a", "glow"))[1]).toEqual({ time: 0.5, color: "#808080" });
  await enter("Glow Color", "f40");
  await enter("Glow Opacity", "0.5");
  await pointAt(button("Glow stop 2"));
  await page.mouse.down();
  await pointAt(track("Glow"), 0.7);
  await page.mouse.up();
  await button("Glow stop 1").click();
  await button("Remove the stop from Glow").click();
  expect(await valueOn("a", "glow")).toEqual([
    { time: expect.closeTo(0.7, 1), color: "#ff4400", alpha: 0.5 },
    { time: 1, color: "#ffffff" },
  ]);
  expect(errors).toEqual([]);
});

test("a plugin's rows, headers, field editor and grid come and go with it, and a failure stays in its row", async () => {
  const { page, errors, enter, valueOn, panel, field, button, run, pointAt } = await openPatrols(
    {
      route: [
        [0, 0, 0],
        [1, 0, 0],
      ],
    },
    {},
    { "plugins/patrol/editor.tsx": editor },
  );
  const inspector = panel("Inspector");
  expect(await inspector.textContent()).toMatch(/Chosen: a.*Patrol2 stops.*Speed.*PaceHurrySteadySerial/);

  const slider = inspector.locator(".property-grid .property-grid .slider");
  await pointAt(slider, 0.3);
  await page.mouse.down();
  await pointAt(slider, 1.2);
  expect(await field("Radius").inputValue()).toBe("10.00");
  await page.mouse.up();
  await button("Turn from 0").click();
  expect(await page.evaluate(() => window.brushes)).toEqual([
    { radius: 10, heading: 0 },
    { radius: 10, heading: 90 },
  ]);
  expect(errors).toEqual([]);

  await button("Hurry").click();
  expect(await inspector.getByRole("alert").textContent()).toBe("fragile failed: Too fast");
  await enter("Speed", "3");
  await inspector.getByText("Steady").waitFor();

  await run("plugin.unload", { name: "patrol" });
  await inspector.getByText("No plugin declares this component").waitFor();
  expect(await inspector.textContent()).toContain('"speed": 3');
  expect(await inspector.textContent()).not.toMatch(/Hurry|Chosen/);
  await run("plugin.load", { name: "patrol" });
  await button("Hurry").waitFor();
  await enter("Speed", "4");
  expect(await valueOn("a", "speed")).toBe(4);
});

test("the search, a curve and a half-typed field work in a window of their own", async () => {
  const { page, errors, valueOn, node, row } = await openPatrols({});
  const opened = page.waitForEvent("popup");
  await dockOf(page).fromTabMenu("Inspector", "Pop Out");
  const view = await opened;
  view.on("pageerror", (error) => errors.push(error.message));
  await view.waitForFunction(() => document.body && getComputedStyle(document.body).userSelect === "none");
  const { button, field, pointAt } = panelsOf(view);
  await button("Add Component").click();
  await view.keyboard.type("light");
  await view.keyboard.press("ArrowDown");
  await view.keyboard.press("Enter");
  await button("Point Light menu").waitFor();
  expect(Object.keys((await node("a")).components)).toEqual(["Patrol", "PointLight"]);

  await button("Edit Fade").click();
  await button("Fade key 2").waitFor();
  await view.locator(".key-track").scrollIntoViewIfNeeded();
  await button("Fade key 2").hover();
  await view.mouse.down();
  await pointAt(view.locator(".key-track"));
  await view.mouse.up();
  expect((await valueOn("a", "fade"))[1]).toEqual({
    time: expect.closeTo(0.5, 1),
    value: expect.closeTo(0.5, 1),
  });

  await field("Speed").click();
  await view.keyboard.type("6");
  await row("B").click();
  expect([await valueOn("a", "speed"), await valueOn("b", "speed")]).toEqual([6, 2]);
  expect(errors).toEqual([]);
});
