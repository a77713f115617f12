import fc from "fast-check";
import { expect, test } from "vitest";
import {
  expectClose,
  expectUndoRedoAndReopenToAgree,
  openEditor,
} from "../../../test/support/editor-driver.ts";
import { cutter, drawnTriangles, exportedScene, measureSolid, shape } from "../../../test/support/solids.ts";
import { commands, menuGroups, overlays, pointerHandlers } from "../../editor/index.ts";
import { UserError } from "../../plugin/index.ts";
import { gizmoEditor } from "../gizmo/editor.tsx";
import { edgeOfKey, isClosed, solidOf, topologyOf } from "../meshes/schema.ts";
import { navigationEditor } from "../navigation/editor.tsx";
import { selectEditor } from "../select/editor.tsx";
import { elementOverlay } from "./element-overlay.ts";
import { elementHandler } from "./element-picking.ts";
import { paintFaceOnDrop } from "./face-drop.ts";
import { frameElements } from "./frame-elements.ts";

const picking = {
  id: "picking",
  activate(context) {
    context.add(pointerHandlers, elementHandler);
    context.add(overlays, elementOverlay);
    context.add(commands, frameElements);
  },
};

const cube = (more) => shape("cube", { size: [2, 2, 2] }, more);
const [TOP, FRONT, RIGHT] = [
  [0.3, 2, 0.4],
  [-0.6, 0.5, 1],
  [1, 0.4, -0.5],
];

async function editing(key, nodes = [cube()], more = {}) {
  const driver = await openEditor({ nodes, plugins: [selectEditor, gizmoEditor, picking], ...more });
  await driver.lookAt([4, 5, 7], [0, 1, 0]).select([nodes[0].id]).run("mode.blockout");
  return driver.key(key);
}

const measured = (driver, id = "cube") => measureSolid(drawnTriangles(driver, id));
const selected = async (driver) => (await driver.run("mesh.read")).items;
const whyNot = (driver, id) => driver.editor.registry.find(commands, id).disabled(driver.editor);
const meshOf = (driver, id = "cube") => solidOf(driver.editor.registry, driver.node(id)).mesh;

function expectSolid(driver, volume, id) {
  expect(measured(driver, id)).toMatchObject({ closed: true, volume: expect.closeTo(volume, 4) });
}

test("1 to 4 and Tab choose the kind, a selection is converted, and choosing changes no bytes", async () => {
  const driver = await editing("4");
  const start = driver.text();
  driver.click(TOP);
  const counts = [];
  for (const key of ["3", "2", "4"]) counts.push((await selected(driver.key(key))).length);
  expect(counts).toEqual([4, 4, 1]);
  expect(driver.key("Tab").api.view.handles().length).toBeGreaterThan(0);
  await expect(driver.run("mesh.read")).rejects.toThrow("Choose vertices, edges or faces");
  expect(await driver.key("Tab").run("mesh.read")).toMatchObject({ kind: "face", items: { length: 1 } });
  expect([driver.text(), driver.api.dirty, driver.history.at(-1)]).toEqual([start, false, "Select 1 face"]);
});

test("a click takes what is seen, Shift toggles, a box leaves out what is hidden, and another shape takes over", async () => {
  const driver = await editing("2", [cube(), shape("other", {}, { position: [3, 0, 0] })]);
  await driver.run("gizmo.tool", { tool: "select" });
  expect(await selected(driver.click([-1, 0, -1]))).toEqual([]);
  driver.click([1, 2, 1]).hold({ shift: true }).click([-1, 2, 1]).click([1, 0, 1]).click([-1, 2, 1]).hold({});
  expect((await selected(driver)).map((vertex) => meshOf(driver).vertices[vertex])).toEqual([
    [1, 2, 1],
    [1, 0, 1],
  ]);
  const boxed = async (key) =>
    (await selected(driver.key(key).moveTo({ x: 5, y: 5 }).press().moveTo({ x: 990, y: 590 }).release()))
      .length;
  expect([await boxed("2"), await boxed("3"), await boxed("4")]).toEqual([7, 9, 3]);
  await driver.run("selection.through");
  expect([await boxed("2"), await boxed("3"), await boxed("4")]).toEqual([8, 12, 6]);
  expect(await driver.click([3, 1, 0]).run("mesh.read")).toMatchObject({ id: "other", items: { length: 1 } });
});

test("keys widen a selection by loop, ring, growth, plane and connection", async () => {
  const driver = await editing("4", [cube()]);
  await driver.key("a", { mod: true }).run("mesh.subdivide", { cuts: 2 });
  await driver.run("gizmo.tool", { tool: "select" });
  const after = async (from, ...keys) => {
    driver.click(from);
    for (const key of keys) driver.key(...key);
    return (await selected(driver)).length;
  };
  const middle = [0, 1, 1];
  expect([
    await after(middle, ["c", { alt: true }]),
    await after(middle, ["L", { shift: true }]),
    await after(middle, ["l", { alt: true }]),
  ]).toEqual([9, 54, 12]);
  expect(await after(middle, ["]"])).toBeGreaterThanOrEqual(5);
  expect(await after(middle, ["c", { alt: true }], ["["])).toBe(1);
  driver.key("3");
  expect([
    await after([1 / 3, 1, 1], ["l", { alt: true }]),
    await after([1 / 3, 1, 1], ["r", { alt: true }]),
  ]).toEqual([12, 12]);
});

test("a widening that changes nothing says so", async () => {
  const driver = (await editing("4")).click(TOP);
  const remarks = [];
  driver.editor.remarked.subscribe((text) => remarks.push(text));
  driver.run("mesh.selectCoplanar");
  driver.run("mesh.selectConnected");
  expect(remarks).toEqual(["Coplanar finds nothing to change in this selection"]);
});

test("the first drag converts the shape, keeps its material and cutter, and one undo brings the shape back", async () => {
  const red = { id: "red", type: "Material" };
  const nodes = [
    shape("cube", { size: [2, 2, 2], material: { res: "red" }, collide: false }),
    cutter("hole", "cube", [0, 0, 0], [1, 0.5, 1]),
  ];
  const driver = await editing("4", nodes, { resources: [red] });
  await driver.api.idle();
  const start = driver.text();
  driver.click(TOP).dragHandle("move.y", { by: 1, origin: [0, 2, 0] });
  expect(driver.node("cube").components).toEqual({
    EditableMesh: expect.objectContaining({ material: { res: "red" }, collide: false }),
  });
  expectSolid(driver, 11.5);
  expect(driver.history.at(-1)).toBe("Move 1 face");
  await driver.run("edit.undo");
  expect([driver.text(), (await selected(driver)).length]).toEqual([start, 1]);
});

test("the gizmo works in a turned and scaled node, stands on the normal, scales, and extrudes with Shift", async () => {
  const driver = await editing("4", [
    shape("cube", { kind: "wedge", size: [2, 2, 2] }, { scale: [2, 1, 1] }),
  ]);
  const slope = [0, Math.SQRT1_2, Math.SQRT1_2];
  driver.click([0.5, 0.5, 0.5]).key("t").key("t");
  driver
    .hold({ shift: true })
    .grab("move.y")
    .carry({ origin: [0, 1, 0], along: slope, by: slope })
    .release()
    .hold({});
  expectSolid(driver, 8 + 4 * Math.sqrt(8));
  expect(driver.history.at(-1)).toBe("Extrude 1 face");
  driver.key("r").grab("scale.x").type("0.5").key("Enter");
  expectSolid(driver, 8 + 3 * Math.sqrt(8));
});

test("with individual origins each face shrinks about its own middle", async () => {
  const driver = await editing("4");
  await driver.run("mesh.select", { kind: "face", items: [1, 3] });
  await driver.run("gizmo.pivot", { mode: "individual" });
  driver.key("r").grab("scale.x").type("0.5").key("Enter");
  expectSolid(driver, 8);
  driver.release().grab("scale.y").type("0.5").key("Enter");
  expectSolid(driver, 4);
});

test("an operation shows as it is adjusted, Escape takes it back, and a click keeps it and selects what it made", async () => {
  const driver = await editing("4");
  const start = driver.click(TOP).text();
  driver.moveTo([0, 2, 0]).key("x");
  expectSolid(driver, 10);
  driver.moveTo([0, 3, 0]);
  expectSolid(driver, 14);
  expect(driver.painted()).toContainEqual(["label", expect.anything(), "Extrude 1.50 m", expect.anything()]);
  expect(driver.key("Escape").text()).toBe(start);
  driver.key("n").type("0.5").press().release().key("x").type("-1").key("Enter");
  expectSolid(driver, 7);
  const { vertices, faces, items } = await driver.run("mesh.read");
  expect(faces[items[0]].map((corner) => vertices[corner].map(Math.abs))).toEqual(
    Array(4).fill([0.5, 1, 0.5]),
  );
  expect(driver.history.slice(-2)).toEqual(["Inset 1 face", "Extrude 1 face"]);
  expectUndoRedoAndReopenToAgree(driver, start);
});

test("bevel, loop cut, subdivide, bridge, weld and mirror by their keys", async () => {
  const edge = async () => (await editing("3")).click([0, 2, 1]);
  const bevelled = (await edge()).key("b").type("0.5").key("Enter");
  expectSolid(bevelled, 8 - 0.25);
  expect(meshOf((await edge()).key("b").key("]").key("]").key("Enter")).faces).toHaveLength(9);

  const looped = (await edge()).key("c").moveTo([0.5, 2, 1]).press().release();
  const { vertices, items } = await looped.run("mesh.read");
  expect(items.flat().map((vertex) => vertices[vertex][0])).toEqual(Array(8).fill(0.5));

  expect(await selected((await editing("4")).click(TOP).key("u").key("]").key("Enter"))).toHaveLength(9);

  const tunnel = await editing("4");
  await tunnel.run("mesh.select", { kind: "face", items: [1, 3] });
  await tunnel.run("mesh.inset", { distance: 0.5 });
  expectSolid(tunnel.key("g").key("Enter"), 6);

  expectSolid((await editing("4")).click(TOP).key("v").key("Enter"), 8 / 3);

  const mirrored = (await editing("4")).key("m").key("z").key("z").key("Enter");
  expectSolid(mirrored, 16);
  expect(Math.min(...meshOf(mirrored).vertices.map(([, , z]) => z))).toBe(-3);
});

test("delete, fill, flip, detach and snap to grid", async () => {
  const driver = await editing("4", [cube({ position: [0.1, 0, 0] })]);
  const start = driver.text();
  driver.click(TOP).key("Delete");
  expect([measured(driver).closed, driver.history.at(-1)]).toEqual([false, "Delete 1 face"]);
  expectSolid(driver.key("3").click([0, 2, 1]).key("j"), 8);
  expect(await driver.run("mesh.read")).toMatchObject({ kind: "face", items: { length: 1 } });
  expectSolid(driver.key("4").key("a", { mod: true }).key("F", { shift: true }), -8);
  driver.key("F", { shift: true }).key("G", { shift: true });
  expect(
    meshOf(driver)
      .vertices.map(([x]) => x)
      .sort(),
  ).toEqual([...Array(4).fill(-1.1), ...Array(4).fill(0.9)]);
  driver.key("a", { alt: true }).click(RIGHT).key("D", { shift: true });
  expect([measured(driver).area, measured(driver, driver.selection[0]).area]).toEqual([
    expect.closeTo(20),
    expect.closeTo(4),
  ]);
  driver.key("Delete");
  expect(driver.childIds()).toEqual(["cube"]);
  expectUndoRedoAndReopenToAgree(driver, start);
});

test("the keys that cut and duplicate nodes leave a node alone while its faces are edited", async () => {
  const driver = await editing("4");
  const [start, remarks] = [driver.text(), []];
  driver.editor.remarked.subscribe((remark) => remarks.push(remark));
  driver.click(TOP).key("x", { mod: true }).key("d", { mod: true });
  expect([driver.text(), remarks]).toEqual([start, Array(2).fill(expect.stringContaining("Press Tab"))]);
  expect(driver.key("Tab").key("d", { mod: true }).childIds()).toHaveLength(2);
});

test("an operation that can't apply says why, and one that fails loses nothing", async () => {
  const driver = await editing("1");
  expect(whyNot(driver, "mesh.extrude")).toMatch(/Choose vertices/);
  driver.key("4").click(TOP);
  const reasons = ["bridge", "loopCut", "fill", "extrude"].map((name) => whyNot(driver, `mesh.${name}`));
  expect(reasons).toEqual([
    expect.stringMatching(/two/),
    expect.stringMatching(/edge/),
    expect.stringMatching(/hole|open/),
    undefined,
  ]);
  const start = driver.text();
  await expect(driver.run("mesh.bridge", { segments: 1 })).rejects.toThrow(/two/);
  await expect(driver.run("mesh.bevel", { segments: 900 })).rejects.toThrow(/segments/);
  await expect(driver.run("mesh.inset", { cuts: 1 })).rejects.toThrow(/cuts/);
  await expect(driver.run("mesh.select", { kind: "face", items: [6] })).rejects.toThrow("has no such face");
  driver.key("v").type("0.1").key("Enter");
  expect([driver.text(), driver.history.at(-1)]).toEqual([start, "Select 1 face"]);
});

test("the knife keeps to its first face, and its neighbours get the new vertices", async () => {
  const driver = await editing("3");
  driver.key("k").click([-0.97, 0.5, 1]).moveTo([0, 1.5, 1]);
  expect(meshOf(driver).faces).toHaveLength(7);
  driver.press().release().click([1, 0.5, 0]);
  expect(driver.history.at(-1)).toBe("Knife on cube");
  const mesh = meshOf(driver);
  expect([isClosed(mesh), mesh.faces.length, mesh.vertices.slice(8).map(([, , z]) => z)]).toEqual([
    true,
    7,
    [1, 1, 1],
  ]);
  expect(await selected(driver)).toHaveLength(2);
  expectSolid(driver, 8);
});

test("a closed knife path makes a face that can be pushed in", async () => {
  const driver = await editing("4");
  driver.key("k");
  for (const corner of [
    [-0.5, 0.5],
    [0.5, 0.5],
    [0.5, 1.5],
    [-0.5, 1.5],
    [-0.5, 0.5],
  ])
    driver.click([...corner, 1]);
  await driver.run("mesh.extrude", { distance: -0.5 });
  expectSolid(driver, 7.5);
});

test("faces keep their own material and texture placement through an edit, and export with them", async () => {
  const files = { "red.material.json": JSON.stringify({ plinth: 1, type: "Material", color: "#ff0000" }) };
  const driver = await editing("4", [cube()], { files });
  const front = driver.moveTo(FRONT).pointer;
  await paintFaceOnDrop.drop(driver.editor, "red.material.json", driver.tab.scene.requireNode("cube"), front);
  driver.click(FRONT);
  await driver.run("mesh.setFaces", { values: { offset: [0.25, 0], scale: [2, 4], rotation: 90 } });
  await driver.run("mesh.subdivide", { cuts: 1 });
  await expect(driver.run("mesh.setFaces", { values: { scale: "big" } })).rejects.toThrow("two numbers");
  const { meshes, triangles } = await exportedScene(driver);
  expect(
    meshes.map(({ material, geometry }) => [material.color.getHexString(), geometry.index.count / 3]).sort(),
  ).toEqual([
    ["bdb6aa", 14],
    ["ff0000", 8],
  ]);
  const uvAt = (x, y) =>
    triangles
      .flat()
      .find(({ point, normal }) => normal.z === 1 && point.x === x && point.y === y)
      .uv.toArray()
      .slice(0, 2);
  expectClose([uvAt(-1, 2), uvAt(1, 2), uvAt(-1, 0)].flat(), [0.25, 0, 0.25, -0.5, 1.25, 0]);
});

test("a mesh in a prefab's instance is edited as an override", async () => {
  const files = { "cube.scene.json": JSON.stringify({ plinth: 1, nodes: [cube()] }) };
  const driver = await editing(
    "4",
    ["a", "b"].map((id) => ({ id, instance: { path: "cube.scene.json" } })),
    { files },
  );
  await driver.api.idle();
  await driver.run("mesh.select", { id: "a/cube", kind: "face", items: [4] });
  for (const distance of [1, 0.5]) await driver.run("mesh.extrude", { distance });
  expectSolid(driver, 14, "a/cube");
  expectSolid(driver, 8, "b/cube");
  expectUndoRedoAndReopenToAgree(driver);
});

test("resetting or pasting the component never takes a node's geometry", async () => {
  const driver = await editing("4", [cube(), shape("other", {})]);
  await driver.click(TOP).run("mesh.extrude", { distance: 1 });
  await driver.run("component.reset", { type: "EditableMesh" });
  expectSolid(driver, 12);
  const text = await driver.run("component.copy", { type: "EditableMesh" });
  await expect(driver.run("component.paste", { ids: ["other"], text })).rejects.toThrow("Duplicate");
});

test("a mesh that can't be read is named in Problems and in an export, and is saved as it was", async () => {
  const broken = { id: "bad", components: { EditableMesh: { vertices: [[0, 0, 0]], faces: [[0, 1, 2]] } } };
  const driver = await editing("4", [broken]);
  expect(await driver.run("problems.list")).toMatchObject([
    { severity: "error", message: expect.stringContaining("face 0 names the vertex 1") },
  ]);
  expect((await exportedScene(driver)).warnings).toEqual([expect.stringContaining('"bad" can\'t be read')]);
  expect(JSON.parse(driver.text()).nodes[0].components).toEqual(broken.components);
});

const STEPS = [
  ["face", (run, amount) => run("mesh.extrude", { distance: amount - 0.3 })],
  ["face", (run, amount) => run("mesh.inset", { distance: amount / 2 })],
  ["edge", (run, amount) => run("mesh.bevel", { distance: amount / 3, segments: Math.ceil(amount * 2) })],
  ["vertex", (run, amount) => run("mesh.bevel", { distance: amount / 3 })],
  ["face", (run) => run("mesh.bridge", { segments: 1 })],
  ["face", (run) => run("mesh.subdivide", { cuts: 1 })],
  ["edge", (run, amount) => run("mesh.loopCut", { slide: amount - 0.5 })],
  ["edge", (run) => run("mesh.weld", { distance: 100 })],
  ["vertex", (run) => run("mesh.snapToGrid")],
  ["face", (run) => run("mesh.selectConnected").then(() => run("mesh.mirror", { axis: "y" }))],
  ["face", (run) => run("mesh.selectConnected").then(() => run("mesh.flip"))],
  [
    "face",
    async (run, amount) => {
      const {
        vertices,
        faces,
        items: [face],
      } = await run("mesh.read");
      const along = (side) =>
        vertices[faces[face][side]].map(
          (value, axis) => value + (vertices[faces[face][side + 1]][axis] - value) * amount * 0.9,
        );
      await run("mesh.knife", { face, points: [along(0), along(1)] });
    },
  ],
];

test("random operations keep a closed mesh closed, and undo to the same bytes", async () => {
  const step = fc.record({
    what: fc.constantFrom(...STEPS),
    picks: fc.array(fc.nat(999), { minLength: 1, maxLength: 3 }),
    amount: fc.integer({ min: 1, max: 10 }),
  });
  const kinds = fc.constantFrom(
    "box",
    "wedge",
    "stairs",
    "arch",
    "room",
    "cylinder",
    "cone",
    "sphere",
    "capsule",
  );
  let done = 0;
  const property = fc.asyncProperty(
    kinds,
    fc.array(step, { minLength: 4, maxLength: 8 }),
    async (kind, steps) => {
      const driver = await openEditor({
        nodes: [shape("cube", { kind, size: [3, 2, 4], sides: 6, steps: 3 })],
      });
      const start = driver.text();
      for (const {
        what: [element, act],
        picks,
        amount,
      } of steps) {
        const mesh = meshOf(driver);
        const all =
          element === "edge"
            ? [...topologyOf(mesh).facesOfEdge.keys()].map(edgeOfKey)
            : [...(element === "face" ? mesh.faces : mesh.vertices).keys()];
        await driver.run("mesh.select", {
          id: "cube",
          kind: element,
          items: picks.map((pick) => all[pick % all.length]),
        });
        const before = driver.text();
        await act((id, args) => driver.run(id, args), amount / 10).then(
          () => done++,
          (error) => {
            if (!(error instanceof UserError)) throw error;
            expect(driver.text()).toBe(before);
          },
        );
        expect([isClosed(meshOf(driver)), measured(driver).closed]).toEqual([true, true]);
      }
      expectUndoRedoAndReopenToAgree(driver, start);
    },
  );
  const numRuns = Number(process.env.PLINTH_RUNS ?? 80);
  await fc.assert(property, { numRuns, seed: Number(process.env.PLINTH_SEED ?? 1) });
  expect(done).toBeGreaterThan(numRuns * 3);
});

test("a click that does not drag goes through the gizmo to the face behind it", async () => {
  const driver = await editing("4");
  const top = await selected(driver.click(TOP));
  driver.key("a", { mod: true });
  const bare = await editing("4");
  const behind = await selected(bare.click(driver.handle("move.y")));
  expect([behind, await selected(driver.click(driver.handle("move.y")))]).toEqual([top, top]);
  expect(driver.node("cube").components).toHaveProperty("Shape");
});

test("distances are the world's metres on a stretched shape", async () => {
  const driver = await editing("4", [shape("cube", {}, { scale: [2, 2, 4] })]);
  driver.click(TOP).key("n").type(".5").key("Enter");
  driver.key("x").type("1").key("Enter");
  expectSolid(driver, 16 + 1 * 3 * 1);
  await driver.run("edit.undo");
  driver.moveTo([0, 2, 0]).key("x").click([0, 2.5, 0]);
  expectSolid(driver, 16 + 1 * 3 * 1);
});

test("F frames the selected elements, and with none the node", async () => {
  const driver = await editing("2", [cube()], { plugins: [selectEditor, navigationEditor, picking] });
  const framed = async () => {
    await driver.key("f").api.idle();
    return driver.wait(1).tab.camera.pose.target;
  };
  driver.click([1, 2, 1]);
  expectClose(await framed(), [1, 2, 1]);
  await driver.run("mesh.selectNone");
  expectClose(await framed(), [0, 1, 0]);
});

test("the right-click menu deletes elements while they are edited, and otherwise the node", async () => {
  const driver = await editing("4");
  const deletes = () =>
    menuGroups(driver.editor, "viewport", {})
      .flat()
      .flatMap(({ command }) => (command?.endsWith(".delete") ? command : []));
  expect(deletes()).toEqual(["mesh.delete"]);
  driver.key("1");
  expect(deletes()).toEqual(["node.delete"]);
});
