import { MathUtils, Vector3 } from "three";
import { describe, expect, it } from "vitest";
import { box, expectUndoRedoAndReopenToAgree } from "../../../test/support/editor-driver.ts";
import { HARD, openOutdoors } from "../../../test/support/outdoors.ts";
import { brushOf } from "../brush/commands.ts";
import { gizmoEditor } from "../gizmo/editor.tsx";
import { navigationEditor } from "../navigation/editor.tsx";
import { foliageMode } from "./foliage-mode.ts";

const hard = (radius, more) => ({ brush: { radius, strength: 1, falloff: HARD }, ...more });
const upOf = ({ rotation }) => new Vector3(0, 1, 0).applyQuaternion(rotation);
const sized = (id, position, size) => box(id, position, { components: { Shape: { size } } });

async function openPalette(settings = {}, { terrain = { size: 64 }, ...project } = {}) {
  const editor = await openOutdoors(terrain, { plugins: [gizmoEditor, navigationEditor], ...project });
  const add = (more) =>
    editor.run("foliage.addKind", {
      path: "post.scene.json",
      settings: { density: 25, spacing: 0, ...more },
    });
  const { id } = await add(settings);
  await editor.run("mode.foliage");
  const set = (kind, name, value) =>
    editor.run("node.set", { ids: [id], path: `components.Foliage.kinds.${kind}.${name}`, value });
  return Object.assign(editor, { add, set, foliageId: id }).lookAt([0, 60, 30]);
}

/** A ramp of 45° from x = -6 up to a plateau 20 m high from x = 14. */
async function raiseRamp(editor) {
  await editor.shape("flatten", [[22, 0]], hard(10, { options: { level: "fixed", height: 20 } }));
  await editor.shape(
    "ramp",
    [
      [-6, 0],
      [14, 0],
    ],
    { brush: { radius: 10 }, options: { shoulder: 0 } },
  );
}

it("has its tools on 1 to 6", async () => {
  const editor = await openPalette();
  const { tool } = brushOf(editor.editor, foliageMode);
  expect([..."123456"].map((digit) => editor.key(digit) && tool.value.id)).toEqual([
    "paint",
    "single",
    "fill",
    "erase",
    "reapply",
    "select",
  ]);
});

describe("painting", () => {
  it("scatters at the entry's density, within its ranges, and never piles up", async () => {
    const editor = await openPalette({ scale: [2, 3], heading: [0, 90] });
    await editor.sow("paint", [[0, 0]], hard(20));
    const plants = editor.plants();
    expect(plants.length / (Math.PI * 4)).toBeCloseTo(25, -0.5);
    const headings = plants.map(({ rotation }) => 2 * Math.asin(rotation.y) * MathUtils.RAD2DEG);
    const ends = (values) => [Math.min(...values), Math.max(...values)].map(Math.round);
    expect([
      ends(plants.map(({ scale }) => scale * 10)),
      ends(headings.map((degrees) => degrees / 10)),
    ]).toEqual([
      [20, 30],
      [0, 9],
    ]);
    expect(plants.every(({ position }) => position.y === 0 && position.length() < 20)).toBe(true);
    expect(
      await editor.sow(
        "paint",
        [
          [0, 0],
          [1, 1],
        ],
        hard(15),
      ),
    ).toEqual({
      changed: false,
      reason: "post is already as dense here as its density and spacing allow",
    });
  });

  it("is one step by the pointer, which redo and a second try give again exactly", async () => {
    const editor = await openPalette();
    const before = editor.text();
    const stroke = () => editor.moveTo([-20, 0, 0]).press().moveTo([20, 0, 5]).release().text();
    const painted = stroke();
    expect(editor.history.at(-1)).toBe("Paint Foliage");
    editor.tab.document.undo();
    expect([editor.text(), stroke()]).toEqual([before, painted]);
    expectUndoRedoAndReopenToAgree(editor);
    await editor.run("scene.save");
    expect((await editor.reopen()).plants()).toEqual(editor.plants());
  });

  it("keeps the spacing, also across cells, and the smaller one between two kinds", async () => {
    const editor = await openPalette({ density: 200, spacing: 3 });
    await editor.add({ density: 200, spacing: 1 });
    await editor.sow(
      "paint",
      [
        [-8, 0],
        [8, 0],
      ],
      hard(8),
    );
    const plants = editor.plants();
    const least = (first, second) =>
      Math.min(
        ...plants
          .filter(({ kind }) => kind === first)
          .flatMap((one) =>
            plants
              .filter((other) => other !== one && other.kind === second)
              .map(({ position }) => position.distanceTo(one.position)),
          ),
      );
    expect([least(1, 1), least(1, 2), least(2, 2)].map(Math.floor)).toEqual([3, 1, 1]);
  });

  it("heeds the slope, altitude and layer filters, and says which one refused", async () => {
    const editor = await openPalette({ slope: [40, 50], alignment: 1 });
    await editor.add({ altitude: [19.9, 30], slope: [0, 5] });
    await editor.add({ layers: ["Sand"] });
    await raiseRamp(editor);
    await editor.shape("paint", [[-24, 0]], hard(5, { options: { layer: 3 } }));
    await editor.sow(
      "paint",
      [
        [-28, 0],
        [28, 0],
      ],
      hard(4),
    );
    const reach = (number) => {
      const eastings = editor
        .plants()
        .filter(({ kind }) => kind === number)
        .map(({ position }) => position.x);
      return [Math.min(...eastings), Math.max(...eastings)];
    };
    expect([1, 2, 3].map(reach)).toEqual(
      [
        [-6, 14],
        [14, 31],
        [-29, -19],
      ].map((ends) => ends.map((x) => expect.closeTo(x, -0.7))),
    );
    const onRamp = editor.plants().find(({ kind, position }) => kind === 1 && Math.abs(position.x - 4) < 5);
    expect(upOf(onRamp).toArray()).toEqual(
      [-Math.SQRT1_2, Math.SQRT1_2, 0].map((part) => expect.closeTo(part, 3)),
    );
    expect((await editor.sow("paint", [[-24, 24]])).reason).toBe("post grows only on Sand");
  });

  it("goes onto meshes: a floor under its roof, a wall, and not under a crate", async () => {
    const nodes = [
      sized("floor", [0, -1, 0], [40, 1, 40]),
      sized("roof", [0, 3, 0], [40, 1, 40]),
      sized("crate", [3, 0, 0], [4, 1, 4]),
      sized("wall", [0, 0, 30], [20, 10, 1]),
    ];
    const editor = await openPalette(
      { density: 100, slope: [0, 180], alignment: 1 },
      { terrain: null, nodes },
    );
    await editor.run("foliage.stroke", { tool: "paint", points: [[-2, -6, 0]], brush: { radius: 8 } });
    const isOverCrate = ({ x, z }) => Math.abs(x - 3) < 2 && Math.abs(z) < 2;
    expect(editor.plants().length).toBeGreaterThan(100);
    for (const { position } of editor.plants()) expect(position.y).toBeCloseTo(isOverCrate(position) ? 1 : 0);
    editor.tab.document.undo();
    await editor.run("foliage.stroke", {
      tool: "paint",
      points: [[0, 5, 31]],
      direction: [0, 0, -1],
      brush: { radius: 3 },
    });
    expect(editor.plants().length).toBeGreaterThan(15);
    for (const plant of editor.plants())
      expect([plant.position.z, upOf(plant).z]).toEqual([expect.closeTo(30.5), expect.closeTo(1)]);
  });
});

it("places a single one where the button is let go", async () => {
  const editor = await openPalette({ slope: [80, 90] });
  editor.key("2").moveTo([-5, 0, -5]).press().moveTo([4, 0, 7]).release().click([4, 0, 7]);
  const [first, second, ...more] = editor.plants();
  expect([first.position.toArray(), more]).toEqual([[4, 0, 7].map((part) => expect.closeTo(part)), []]);
  expect(first.seed).not.toBe(second.seed);
});

it("fills a terrain but for its holes and what stands on it, and clears it with Shift", async () => {
  const editor = await openPalette({}, { nodes: [sized("hut", [-16, 0, -16], [16, 4, 16])] });
  await editor.shape("holes", [[16, 16]], hard(6));
  editor.key("3").click([0, 0, 0]);
  const count = editor.plants().length;
  expect(count).toBeCloseTo((64 * 64 - 16 * 16 - Math.PI * 36) / 4, -1.2);
  editor.click([-16, 4, -16]);
  expect(editor.plants().length).toBe(count + 64);
  editor.hold({ shift: true }).click([0, 0, 0]);
  expect(editor.plants().map(({ position }) => position.y)).toEqual(Array(64).fill(expect.closeTo(4)));
  await editor.set(1, "density", 10000);
  await editor.run("node.set", {
    ids: [editor.terrainId],
    path: "components.Terrain.size",
    value: [500, 500],
  });
  await expect(editor.sow("fill", [[0, 0]])).rejects.toThrow("Lower its density");
});

it("erases only the ticked entries, and thins them at half strength", async () => {
  const editor = await openPalette();
  await editor.add();
  await editor.sow("fill", [[0, 0]]);
  await editor.set(2, "enabled", false);
  await editor.sow("erase", [[0, 0]], { brush: { radius: 99, strength: 0.5, falloff: HARD } });
  const counts = async () => (await editor.run("foliage.count")).map(({ count }) => count);
  expect(await counts()).toEqual([expect.closeTo(512, -2), 1024]);
  await editor.sow("paint", [[0, 0]], hard(99, { invert: true }));
  expect(await counts()).toEqual([0, 1024]);
  await editor.run("foliage.removeKind", { kind: 2 });
  expect(editor.node(editor.foliageId).components.Foliage.cells).toEqual({});
});

it("names a stroke in History by what Shift made it do", async () => {
  const editor = await openPalette();
  const steps = editor.history.length;
  for (const invert of [false, true]) {
    await editor.sow("paint", [[0, 0]], hard(8, { invert }));
    await editor.shape("holes", [[20, 20]], { invert });
  }
  expect(editor.history.slice(steps)).toEqual([
    "Paint Foliage",
    "Cut Holes",
    "Erase Foliage",
    "Refill Holes",
  ]);
});

it("reapplies an entry's new settings, and only then", async () => {
  const editor = await openPalette({ alignment: 0.5 });
  await raiseRamp(editor);
  await editor.sow("paint", [[-6, 0]], hard(8));
  const reapply = () => editor.sow("reapply", [[-6, 0]], hard(20));
  expect((await reapply()).reason).toBe("These instances already have their entry's settings");
  const low = editor.plants().filter(({ position }) => position.y <= 3);
  await editor.set(1, "scale", [5, 5]);
  await editor.set(1, "altitude", [0, 3]);
  await reapply();
  expect(editor.plants().map(({ seed, scale }) => [seed, scale])).toEqual(low.map(({ seed }) => [seed, 5]));
});

describe("selected instances", () => {
  async function openThree() {
    const editor = await openPalette({ scale: [1, 1] });
    for (const x of [-10, -2, 10]) await editor.sow("single", [[x, 5]]);
    const eastings = () =>
      editor
        .plants()
        .map(({ position }) => Math.round(position.x))
        .sort((a, b) => a - b);
    return Object.assign(editor.lookAt([0, 15, 45]).key("6"), { eastings });
  }

  it("are moved by the gizmo into another cell, as one step", async () => {
    const editor = await openThree();
    editor.click([-2, 1.5, 5]).dragHandle("move.x", { by: 6, origin: [-2, 0, 5] });
    expect([editor.eastings(), editor.history.at(-1)]).toEqual([[-10, 4, 10], "Move 1 instance"]);
    editor.dragHandle("move.x", { by: 2, origin: [4, 0, 5] });
    expect(editor.eastings()).toEqual([-10, 6, 10]);
    editor.grab("move.x").carry({ origin: [6, 0, 5], along: [1, 0, 0], by: [-12, 0, 0] });
    editor.carry({ origin: [6, 0, 5], along: [1, 0, 0], by: [14, 0, 0] }).release();
    expect(editor.eastings()).toEqual([-10, 8, 10]);
    expectUndoRedoAndReopenToAgree(editor);
  });

  it("are boxed, toggled and deleted, and Delete spares the selected terrain", async () => {
    const editor = await openThree();
    editor.key("Delete").moveTo([-14, 6, 5]).press().moveTo([14, -2, 5]).release();
    editor.hold({ mod: true }).click([10, 1.5, 5]).hold({}).key("Delete");
    expect([editor.eastings(), editor.history.at(-1)]).toEqual([[10], "Delete 2 instances"]);
    expect(editor.selection).toEqual([editor.terrainId]);
  });

  it("are duplicated by the key for nodes, which spares the selected terrain", async () => {
    const editor = await openThree();
    const steps = editor.history.length;
    editor.click([-2, 1.5, 5]).key("d", { mod: true }).key("d", { mod: true });
    editor.dragHandle("move.x", { by: 2, origin: [-2, 0, 5] });
    editor.key("x", { mod: true }).key("g", { mod: true });
    await editor.api.idle();
    expect(editor.eastings()).toEqual([-10, -2, -2, 0, 10]);
    expect(editor.history.slice(steps)).toEqual([
      "Duplicate 1 instance",
      "Duplicate 1 instance",
      "Move 1 instance",
    ]);
    expect(editor.remarks.at(-1)).toBe("Instances can't be grouped");
    expectUndoRedoAndReopenToAgree(editor);
  });

  it("are framed, and all of the ticked entries are selected at once", async () => {
    const editor = await openThree();
    editor.click([10, 1.5, 5]).key("f");
    const { target, distance } = editor.tab.camera.pose;
    expect([target.x, distance < 10]).toEqual([expect.closeTo(10, 3), true]);
    await editor.add();
    await editor.sow("single", [[20, 5]]);
    await editor.set(2, "enabled", false);
    editor.key("a", { mod: true }).key("Delete");
    expect(editor.eastings()).toEqual([20]);
  });

  it.each([5, -5])("drop to the ground from %i m", async (by) => {
    const editor = await openThree();
    const heights = () => editor.plants().map(({ position }) => Math.round(position.y) + 0);
    editor.click([-2, 1.5, 5]).dragHandle("move.y", { by, origin: [-2, 0, 5] });
    expect(heights()).toContain(by);
    editor.key("End");
    expect([heights(), editor.history.at(-1)]).toEqual([[0, 0, 0], "Drop 1 instance"]);
  });
});

describe("when the ground changes", () => {
  it("instances rise and lean with it, in the same step", async () => {
    const editor = await openPalette({ alignment: 1 }, { nodes: [sized("slab", [8, 0, 0], [4, 0.5, 4])] });
    await editor.sow("paint", [[0, 0]], hard(30));
    const [before, steps] = [editor.text(), editor.history.length];
    await editor.shape(
      "sculpt",
      [
        [0, 0],
        [6, 0],
      ],
      { brush: { radius: 16 } },
    );
    const ground = editor.ground();
    for (const plant of editor.plants()) {
      const { x, y, z } = plant.position;
      expect(y).toBeCloseTo(plant.isOnTerrain ? ground.heightAt(x, z) : 0.5, 4);
      if (plant.isOnTerrain) expect(upOf(plant).angleTo(ground.normalAt(x, z))).toBeLessThan(1e-3);
    }
    expect([ground.heightAt(0, 0) > 1, editor.history.length]).toEqual([true, steps + 1]);
    editor.tab.document.undo();
    expect(editor.text()).toBe(before);
  });

  it("they go with a hole, stretch with the terrain, and follow a layer's new name", async () => {
    const editor = await openPalette({ layers: ["Grass"] });
    await editor.sow("fill", [[0, 0]]);
    await editor.shape("holes", [[0, 0]], hard(10));
    const before = new Map(editor.plants().map(({ seed, position }) => [seed, position]));
    expect(Math.min(...[...before.values()].map((position) => position.length()))).toBeGreaterThan(9);
    const set = (path, value) =>
      editor.run("node.set", { ids: [editor.terrainId], path: `components.Terrain.${path}`, value });
    await set("size", [128, 64]);
    expect(editor.plants().length).toBe(before.size);
    for (const { seed, position } of editor.plants())
      expect(position.x).toBeCloseTo(before.get(seed).x * 2, 4);
    await set("layers.0.name", "Lawn");
    expect(editor.node(editor.foliageId).components.Foliage.kinds[1].layers).toEqual(["Lawn"]);
  });
});

it("says why nothing can be painted, and refuses what is no model", async () => {
  const editor = await openOutdoors({ size: 64 }, { files: { "notes.txt": "" } });
  await editor.run("mode.foliage");
  editor.lookAt([0, 60, 30]).click([0, 0, 0]);
  await expect(editor.run("foliage.addKind", { path: "notes.txt" })).rejects.toThrow("is not a model");
  await expect(editor.run("foliage.addKind", { path: "gone.glb" })).rejects.toThrow("gone.glb");
  await expect(
    editor.run("foliage.addKind", { path: "post.scene.json", settings: { wind: 2 } }),
  ).rejects.toThrow("wind");
  await editor.run("foliage.addKind", { path: "post.scene.json", settings: { enabled: false } });
  editor.click([0, 0, 0]);
  expect(editor.remarks).toEqual([
    "The palette is empty: add a model or a prefab in the Foliage panel",
    "No entry of the palette is ticked",
  ]);
});
