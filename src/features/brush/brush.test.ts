import { readFileSync } from "node:fs";
import { transform } from "esbuild";
import { describe, expect, it } from "vitest";
import { box, openEditor } from "../../../test/support/editor-driver.ts";
import * as library from "../../apps/library/everywhere.ts";
import { raycast } from "../../scene/index.ts";
import { addBrushMode, brushOf } from "./commands.ts";

/** A mode of an outsider's, which notes its stamps and counts them in the floor's name. */
async function openWithProbe(brush = {}) {
  const [stamps, remarks] = [[], []];
  const tool = {
    id: "mark",
    title: "Mark",
    icon: "pointer",
    hint: "Mark",
    begin: ({ edit }) => ({
      stamp(stamp) {
        if (stamp.point.x > 40) throw new Error("Too far east.");
        stamps.push(stamp);
        return stamp.point.z < 20 && stamp.strength > 0;
      },
      flush: () => edit.set("floor", "name", `${stamps.length} stamps`),
      whyNothing: () => "Nothing sticks in the south",
    }),
  };
  const mode = {
    id: "probe",
    title: "Probe",
    icon: "pointer",
    brush: { radius: 4, spacing: 0.5, ...brush },
    tools: [tool, { ...tool, id: "refuse", whyNot: () => "Not today" }],
    surfaceAt: ({ tab }, ray) => raycast(tab.scene, ray),
    whyMissed: () => "No floor here",
  };
  const floor = box("floor", [0, -1, 0], { components: { Shape: { size: [100, 1, 100] } } });
  const plugin = { id: "probe", activate: (context) => addBrushMode(context, mode) };
  const driver = await openEditor({ nodes: [floor], plugins: [plugin] });
  await driver.run("mode.probe");
  driver.editor.remarked.subscribe((remark) => remarks.push(remark));
  return { driver: driver.lookAt([0, 120, 40]), stamps, remarks, state: brushOf(driver.editor, mode) };
}

const eastings = (stamps) => stamps.map(({ point }) => Math.round(point.x * 1000) / 1000 + 0);

describe("a stroke", () => {
  it("stamps at the press, with no move", async () => {
    const { driver, stamps } = await openWithProbe();
    expect(driver.click([3, 0, 0]).history).toEqual(["Mark Probe"]);
    expect(eastings(stamps)).toEqual([3]);
  });

  it.each([1, 3, 200])(
    "stamps once for each spacing travelled, when the way comes in %i events",
    async (events) => {
      const { driver, stamps } = await openWithProbe();
      driver.moveTo([0, 0, 0]).press();
      for (let event = 1; event <= events; event++) driver.moveTo([(11 * event) / events, 0, 0]);
      driver.release();
      expect(eastings(stamps)).toEqual([0, 2, 4, 6, 8, 10]);
      expect(driver.history).toHaveLength(1);
    },
  );

  it("is abandoned by Escape, and by a tool that fails", async () => {
    const { driver } = await openWithProbe();
    const before = driver.text();
    driver.moveTo([0, 0, 0]).press().moveTo([9, 0, 0]);
    expect(driver.text()).not.toBe(before);
    driver.key("Escape").moveTo([12, 0, 0]).release();
    driver.moveTo([30, 0, 0]).press().moveTo([48, 0, 0]).release();
    expect([driver.text(), driver.history]).toEqual([before, []]);
    expect(driver.messages.at(-1)).toContain("Too far east.");
  });

  it("is inverted while Shift is held", async () => {
    const { driver, stamps } = await openWithProbe();
    driver
      .moveTo([0, 0, 0])
      .press()
      .hold({ shift: true })
      .moveTo([2.5, 0, 0])
      .hold({})
      .moveTo([4.5, 0, 0])
      .release();
    expect(stamps.map(({ invert }) => invert)).toEqual([false, true, false]);
  });

  it("scales its strength, or its radius, by a pen's pressure", async () => {
    const { driver, stamps, state } = await openWithProbe({ strength: 0.8 });
    const tap = (pressure) => driver.hold({ pressure }).click([0, 0, 0]);
    tap(0.5);
    tap(0);
    state.settings.set({ ...state.settings.value, pressure: ["radius"] });
    tap(0.5);
    expect(stamps.map(({ strength, radius }) => [Number(strength.toFixed(3)), radius])).toEqual([
      [0.4, 4],
      [0.04, 4],
      [0.8, 2],
    ]);
  });

  it("follows its falloff curve, and ends at the radius", async () => {
    const falloff = [
      { time: 0, value: 1, interpolation: "linear" },
      { time: 1, value: 0.2 },
    ];
    const { driver, stamps } = await openWithProbe({ falloff });
    driver.click([0, 0, 0]);
    expect([0, 1, 3, 4, 9].map(stamps[0].falloff)).toEqual(
      [1, 0.8, 0.4, 0, 0].map((value) => expect.closeTo(value)),
    );
  });
});

it("says why it did nothing, and leaves no step", async () => {
  const { driver, remarks, state } = await openWithProbe();
  driver.click([0, 0, 30]).click([0, 0, -70]);
  state.settings.set({ ...state.settings.value, strength: 0 });
  driver.click([0, 0, 0]).key("2").click([0, 0, 0]);
  expect(remarks).toEqual([
    "Nothing sticks in the south",
    "No floor here",
    "The brush's strength is 0",
    "Not today",
  ]);
  expect([driver.history, driver.selection]).toEqual([[], []]);
});

it("is resized by [ and ], and drawn as a ring of that radius on the surface", async () => {
  const { driver, state } = await openWithProbe();
  driver.keyDown("]", "BracketRight").keyDown("]", "BracketRight").keyDown("[", "BracketLeft");
  expect(state.settings.value.radius).toBe(4.8);
  const [, ring] = driver
    .moveTo([0, 0, 0])
    .painted()
    .find(([method]) => method === "line");
  for (const pixel of ring) {
    const { point } = raycast(driver.tab.scene, driver.tab.camera.rayAt(pixel));
    expect(point.length()).toBeCloseTo(4.8, 3);
  }
});

it("refuses a stroke's unknown tools and settings by name", async () => {
  const { driver } = await openWithProbe();
  const stroke = (more) => driver.run("probe.stroke", { tool: "mark", points: [[0, 0, 0]], ...more });
  await expect(stroke({ tool: "dig" })).rejects.toThrow('Probe has no tool "dig". It has mark, refuse.');
  await expect(stroke({ brush: { size: 2 } })).rejects.toThrow('brush has no "size"');
  await expect(stroke({ brush: { radius: -1 } })).rejects.toThrow("radius");
  expect(await stroke({})).toEqual({ changed: true });
});

it("runs the documented brush on the public exports alone", async () => {
  const docs = readFileSync(new URL("../../../docs/plugins.md", import.meta.url), "utf8");
  const { code } = await transform(/```ts\n(const drop.+?)```/s.exec(docs)[1], { loader: "ts" });
  const activate = (context) =>
    new Function("context", ...Object.keys(library), code)(context, ...Object.values(library));
  const floor = box("floor", [0, -1, 0], { components: { Shape: { size: [100, 1, 100] } } });
  const driver = await openEditor({ nodes: [floor], plugins: [{ id: "rubble", activate }] });
  await driver.run("rubble.stroke", {
    tool: "drop",
    points: [
      [0, 0, 0],
      [8, 0, 0],
    ],
    brush: { spacing: 1 },
    options: { size: 0.1 },
  });
  expect([driver.history, driver.childIds().length]).toEqual([["Drop Rubble"], 4]);
});
