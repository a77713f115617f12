import fc from "fast-check";
import { Ray, Vector3 } from "three";
import { expect, test } from "vitest";
import { expectUndoRedoAndReopenToAgree, openEditor } from "../../../test/support/editor-driver.ts";
import { cutter, drawnTriangles, exportedScene, measureSolid, shape } from "../../../test/support/solids.ts";
import { raycast } from "../../scene/index.ts";
import { isClosed, solidOf, volumeOf } from "../meshes/schema.ts";

const wall = (more) => shape("wall", { size: [4, 3, 0.2] }, more);
const door = (more) => cutter("door", "wall", [0.5, 0, 0], [1, 2, 0.2], more);

async function open(nodes, more) {
  const driver = await openEditor({ nodes, ...more });
  await driver.api.idle();
  return driver;
}

const measured = (driver, id) => measureSolid(drawnTriangles(driver, id));
const closedWith = (volume, digits = 5) => ({
  closed: true,
  volume: expect.closeTo(volume, digits),
  area: expect.any(Number),
});
const set = (driver, id, path, value) => driver.run("node.set", { ids: [id], path, value });
const findings = async (driver) => (await driver.run("problems.list")).map(({ message }) => message);

test("a doorway that is flush with three faces leaves a closed wall, and only the wall is exported", async () => {
  const driver = await open([wall({ position: [100.3, 7.1, -3.7], rotation: [0, 37, 0] }), door()]);
  const { triangles, scene } = await exportedScene(driver);
  expect(measureSolid(triangles)).toEqual(closedWith(2, 4));
  expect(measureSolid(triangles).area).toBeCloseTo(2 * 10 + 0.2 * (14 + 4), 4);
  expect(scene.getObjectByName("door")).toBeUndefined();
  expect(await driver.run("node.colliders", { id: "door" })).toEqual([]);
  expect(await driver.run("node.colliders", { id: "wall" })).toMatchObject([
    { type: "mesh", vertices: { length: 16 } },
  ]);
});

test("the result follows its cutter as it is moved, resized, hidden, reparented and deleted", async () => {
  const driver = await open([wall(), door(), shape("other", { size: [4, 3, 0.2] })]);
  const start = driver.text();
  await set(driver, "door", "position.x", 2);
  expect(measured(driver, "wall")).toEqual(closedWith(2.2));
  await set(driver, "door", "components.Shape.size.y", 3);
  expect(measured(driver, "wall")).toEqual(closedWith(2.1));
  await set(driver, "door", "hidden", true);
  expect(measured(driver, "wall")).toEqual(closedWith(2.4));
  await driver.run("edit.undo");
  await driver.run("node.reparent", { ids: ["door"], parent: "other" });
  expect([measured(driver, "wall"), measured(driver, "other")]).toEqual([closedWith(2.4), closedWith(2.1)]);
  await driver.run("node.delete", { ids: ["door"] });
  expect(measured(driver, "other")).toEqual(closedWith(2.4));
  expectUndoRedoAndReopenToAgree(driver, start);
});

test("moving a wall reruns no boolean, and moving a cutter touches only its own wall", async () => {
  const driver = await open([
    wall(),
    door(),
    shape("other", {}),
    cutter("hole", "other", [0, 0, 0], [0.5, 2, 0.5]),
  ]);
  const { parts } = driver.tab.scene.requireNode("wall");
  await set(driver, "wall", "position.x", 2);
  expect(driver.tab.scene.requireNode("wall").parts).toBe(parts);
  const placed = [];
  driver.tab.scene.changed.subscribe((change) => placed.push(...change.placed.map(({ id }) => id)));
  await set(driver, "door", "position.x", 1);
  expect(placed).toEqual(["door", "wall"]);
});

test.each([
  ["union", [2, 0, 0], 16, 40],
  ["union", [1, 0, 0], 12, 32],
  ["intersect", [1, 1, 0], 2, 10],
  ["subtract", [2, 0, 0], 8, 24],
  ["subtract", [0, 0, 0], 0, 0],
])("%s with a cube at %j", async (operation, position, volume, area) => {
  const size = [2, 2, 2];
  const driver = await open([shape("a", { size }), shape("b", { size }, { position })]);
  await driver.run("boolean.combine", { operation, ids: ["a", "b"] });
  await driver.api.idle();
  expect(measureSolid((await exportedScene(driver)).triangles)).toEqual({
    ...closedWith(volume),
    area: expect.closeTo(area, 5),
  });
});

test("a cutter's own cutter leaves a mullion, a mirrored cutter cuts, and a cut face wears the cutter's material", async () => {
  const driver = await open(
    [
      wall(),
      { ...door({ material: { res: "red" } }), scale: [-1, 1, 1] },
      cutter("bar", "door", [0, 0, 0], [0.5, 2, 1]),
    ],
    { resources: [{ id: "red", type: "Material", color: "#ff0000" }] },
  );
  expect(measured(driver, "wall")).toEqual(closedWith(2.2));
  expect(driver.tab.scene.requireNode("wall").parts.map(({ material }) => material)).toEqual(
    expect.arrayContaining([null, { res: "red" }]),
  );
});

test.each([0, 17, 30, 45, 63.3])(
  "no skin is left where a cutter is flush with faces that are slanted by %d°",
  async (angle) => {
    const turned = (id, size, operation) =>
      shape(id, { size, operation }, { parent: "post", rotation: [0, angle, 0], position: [0, 1, 0] });
    const along = new Vector3(1.3, 0, 0).applyAxisAngle(new Vector3(0, 1, 0), (angle * Math.PI) / 180);
    const window = {
      ...turned("window", [1, 1, 0.3], "subtract"),
      position: [along.x, 2, along.z].map((value) => Number(value.toFixed(6))),
    };
    const driver = await open([shape("post", {}), turned("panel", [6, 3, 0.3], "union"), window]);
    expect(measured(driver, "post")).toEqual(closedWith(1 + 5.4 - 0.3, 3));
    const across = new Vector3(along.z, 0, -along.x).normalize();
    expect(raycast(driver.tab.scene, new Ray(along.clone().setY(2.5).sub(across), across))).toBeUndefined();
  },
);

test("boxes on a grid of tenths give the volume that counting cells gives", async () => {
  const span = fc.tuple(fc.integer({ min: 0, max: 5 }), fc.integer({ min: 1, max: 4 }));
  const operand = fc.record({
    operation: fc.constantFrom("subtract", "subtract", "union", "intersect"),
    spans: fc.tuple(span, span, span),
    turned: fc.boolean(),
  });
  const property = fc.asyncProperty(fc.array(operand, { minLength: 1, maxLength: 5 }), async (operands) => {
    const nodes = operands.map(({ operation, spans: [x, y, z], turned }, index) =>
      shape(
        `part${index}`,
        { operation, size: (turned ? [z, y, x] : [x, y, z]).map(([, length]) => length * 0.1) },
        {
          parent: "host",
          position: [(x[0] + x[1] / 2 - 3) * 0.1, y[0] * 0.1, (z[0] + z[1] / 2 - 3) * 0.1],
          rotation: [0, turned ? 90 : 0, 0],
        },
      ),
    );
    const driver = await open([shape("host", { size: [0.6, 0.6, 0.6] }), ...nodes]);
    const isFilled = (cell) =>
      operands.reduce(
        (filled, { operation, spans }) => {
          const inside = spans.every(
            ([start, length], axis) => cell[axis] >= start && cell[axis] < start + length,
          );
          return operation === "union" ? filled || inside : filled && inside === (operation === "intersect");
        },
        cell.every((at) => at < 6),
      );
    const cells = Array.from({ length: 1000 }, (_, at) => [
      at % 10,
      Math.floor(at / 10) % 10,
      Math.floor(at / 100),
    ]).filter(isFilled);
    const names = new Set(cells.map(String));
    const bare = cells.flatMap((cell) =>
      [0, 1, 2].flatMap((axis) =>
        [-1, 1].filter((step) => !names.has(String(cell.with(axis, cell[axis] + step)))),
      ),
    );
    const expected = { ...closedWith(cells.length / 1000, 6), area: expect.closeTo(bare.length / 100, 5) };
    expect(measured(driver, "host")).toEqual(expected);
    if (cells.length === 0) return;
    await driver.run("boolean.bake", { ids: ["host"] });
    expect(measured(driver, "host")).toEqual(expected);
    expect(isClosed(solidOf(driver.editor.registry, driver.node("host")).mesh)).toBe(true);
  });
  await fc.assert(property, {
    numRuns: Number(process.env.PLINTH_RUNS ?? 100),
    seed: Number(process.env.PLINTH_SEED ?? 1),
  });
});

test("baking gives whole polygons, keeps what a cutter held, and is one step", async () => {
  const driver = await open([
    wall(),
    door(),
    { id: "lamp", parent: "door", position: [0, 2, 0] },
    cutter("window", "wall", [-1, 1, 0], [1, 1, 1]),
  ]);
  const start = driver.text();
  await driver.select(["window"]).run("boolean.bake");
  const { mesh } = solidOf(driver.editor.registry, driver.node("wall"));
  expect([isClosed(mesh), volumeOf(mesh)]).toEqual([true, expect.closeTo(1.8)]);
  expect(mesh.faces.length).toBeLessThanOrEqual(20);
  expect([driver.node("window"), driver.node("door").components, driver.worldPosition("lamp")]).toEqual([
    undefined,
    {},
    [0.5, 2, 0],
  ]);
  expect(driver.history).toEqual(["Select window", "Bake wall"]);
  expectUndoRedoAndReopenToAgree(driver, start);
});

test("one cutter can cut the next wall too, and goes on doing so when the first is baked", async () => {
  const next = shape("next", { size: [4, 3, 0.2] }, { position: [0, 0, -0.2] });
  const driver = await open([
    wall(),
    next,
    cutter("door", "wall", [0, 0, -0.1], [1, 2, 0.4], { alsoCuts: [{ node: "next" }] }),
  ]);
  expect([measured(driver, "wall"), measured(driver, "next")]).toEqual([closedWith(2), closedWith(2)]);
  await set(driver, "next", "position.x", 2);
  expect(measured(driver, "next")).toEqual(closedWith(2.2));
  await driver.run("boolean.bake", { ids: ["wall"] });
  expect(driver.node("door").parent).toBe("next");
  expect([measured(driver, "wall"), measured(driver, "next")]).toEqual([closedWith(2), closedWith(2.2)]);
});

test("a plane gets a hole with no sides", async () => {
  const driver = await open([
    shape("floor", { kind: "plane", size: [4, 0, 4] }),
    cutter("pit", "floor", [0, -1, 0], [1, 1, 1]),
  ]);
  expect(measured(driver, "floor").area).toBeCloseTo(15);
});

test("the instances of a prefab share one result", async () => {
  const files = { "wall.scene.json": JSON.stringify({ plinth: 1, nodes: [wall(), door()] }) };
  const driver = await open(
    ["a", "b"].map((id) => ({ id, instance: { path: "wall.scene.json" } })),
    { files },
  );
  expect(measured(driver, "a/wall")).toEqual(closedWith(2));
  expect(driver.tab.scene.requireNode("a/wall").parts).toBe(driver.tab.scene.requireNode("b/wall").parts);
});

test("a cutter that can't cut is a problem with its cause, and its wall is still drawn", async () => {
  const driver = await open([
    wall(),
    door({ kind: "plane" }),
    cutter("stray", undefined, [0, 0, 0], [1, 1, 1]),
  ]);
  expect(measured(driver, "wall")).toEqual(closedWith(2.4));
  expect(await findings(driver)).toEqual(
    expect.arrayContaining([
      '"wall" is drawn without its booleans: "door" is not closed, so it has no inside.',
      "Its operation is subtract, but it has no parent to act on.",
    ]),
  );
  expect((await driver.run("scene.export", { path: "level.glb" })).warnings).toEqual([
    '"wall" is drawn without its booleans: "door" is not closed, so it has no inside.',
  ]);
  await expect(driver.run("boolean.bake", { ids: ["wall"] })).rejects.toThrow('"door" is not closed');
  await set(driver, "door", "components.Shape.kind", "box");
  expect(await findings(driver)).toHaveLength(1);
});

const twoWalls = () => [
  wall(),
  shape("next", { size: [4, 3, 0.2] }, { position: [0, 0, -0.2] }),
  cutter("door", "wall", [0, 0, -0.1], [1, 2, 0.4], { alsoCuts: [{ node: "next" }] }),
];

test("deleting a wall that a cutter also cuts is no problem, and undo brings it back with its doorway", async () => {
  const driver = await open(twoWalls());
  await driver.run("node.delete", { ids: ["next"] });
  expect([await findings(driver), measured(driver, "wall")]).toEqual([[], closedWith(2)]);
  await driver.run("edit.undo");
  expect(measured(driver, "next")).toEqual(closedWith(2));
});

test("a cutter acts through a group, and follows it as it is moved, hidden and reparented", async () => {
  const driver = await open([wall(), door(), shape("other", { size: [4, 3, 0.2] })]);
  const start = driver.text();
  const group = await driver.run("node.group", { ids: ["door"] });
  expect([await findings(driver), measured(driver, "wall")]).toEqual([[], closedWith(2)]);
  await set(driver, group, "position.x", 2);
  expect(measured(driver, "wall")).toEqual(closedWith(2.2));
  await set(driver, group, "hidden", true);
  expect(measured(driver, "wall")).toEqual(closedWith(2.4));
  await driver.run("edit.undo");
  await driver.run("node.reparent", { ids: [group], parent: null });
  expect(await findings(driver)).toEqual([expect.stringContaining('neither "Group" nor anything above it')]);
  await driver.run("node.reparent", { ids: [group], parent: "other" });
  expect([measured(driver, "wall"), measured(driver, "other")]).toEqual([closedWith(2.4), closedWith(2.2)]);
  expect(await findings(driver)).toEqual([]);
  expectUndoRedoAndReopenToAgree(driver, start);
});

test("a prefab of a cutter cuts the wall that its instance is in", async () => {
  const driver = await open([wall(), door()]);
  const instance = await driver.run("prefab.create", { ids: ["door"], path: "door.scene.json" });
  const [copy] = await driver.run("node.duplicate", { ids: [instance] });
  await set(driver, copy, "position.x", -1);
  expect(measured(driver, "wall")).toEqual(closedWith(1.6));
  await driver.run("boolean.bake", { ids: ["wall"] });
  expect(measured(driver, "wall")).toEqual(closedWith(1.6));
});

test.each([
  ["wall", "next"],
  ["next", "wall"],
])("joining two walls to %s keeps the doorway through both, baked or not", async (kept, joined) => {
  const driver = await open(twoWalls());
  await driver.run("boolean.combine", { operation: "union", ids: [kept, joined] });
  expect(measured(driver, kept)).toEqual(closedWith(4));
  await driver.run("boolean.bake", { ids: [kept] });
  expect([[...driver.tab.scene.nodes.keys()], measured(driver, kept)]).toEqual([[kept], closedWith(4)]);
});

test.each(["wall", "next"])(
  "baking the shape that %s is joined to leaves the other wall's doorway",
  async (id) => {
    const driver = await open([...twoWalls(), shape("post", {}, { position: [5, 0, 0] })]);
    await driver.run("boolean.combine", { operation: "union", ids: ["post", id] });
    await driver.run("boolean.bake", { ids: ["post"] });
    const other = id === "wall" ? "next" : "wall";
    expect([measured(driver, "post"), measured(driver, other)]).toEqual([closedWith(3), closedWith(2)]);
    expect(driver.node("door")).toMatchObject({ parent: other, components: { Shape: { alsoCuts: [] } } });
  },
);

test("a wall in an instance can be baked while its cutter opens the next wall", async () => {
  const driver = await open(twoWalls());
  const inner = `${await driver.run("prefab.create", { ids: ["wall"], path: "wall.scene.json" })}/wall`;
  await driver.run("boolean.bake", { ids: [inner] });
  expect(driver.node(inner).components).toHaveProperty("EditableMesh");
  expect([measured(driver, inner), measured(driver, "next")]).toEqual([closedWith(2), closedWith(2)]);
});

async function selectFacesAt(driver, id, height) {
  const { vertices, faces } = solidOf(driver.editor.registry, driver.tab.scene.requireNode(id).record).mesh;
  const items = [...faces.keys()].filter((face) =>
    faces[face].corners.every((at) => vertices[at][1] === height),
  );
  await driver.run("mesh.select", { id, kind: "face", items });
}

test("a wall keeps its doorway, with its sides, when its unseen underside is deleted", async () => {
  const driver = await open([wall(), door()]);
  await selectFacesAt(driver, "wall", 0);
  await driver.run("mesh.delete");
  expect(await findings(driver)).toEqual([]);
  expect(measured(driver, "wall").area).toBeCloseTo(2 * 10 + 0.2 * (10 + 5));
});

test("a box that is flipped into a room gets a hole with no sides, with its ceiling or without", async () => {
  const driver = await open([
    shape("room", { size: [4, 3, 4] }),
    cutter("door", "room", [0, 0.5, 2.25], [1, 2, 0.5]),
  ]);
  await driver.run("mesh.select", { id: "room", kind: "face", items: [0, 1, 2, 3, 4, 5] });
  await driver.run("mesh.flip");
  expect(measured(driver, "room").area).toBeCloseTo(80 - 2);
  await selectFacesAt(driver, "room", 3);
  await driver.run("mesh.delete");
  expect([await findings(driver), measured(driver, "room").area]).toEqual([[], expect.closeTo(64 - 2)]);
});

test("a mesh with a bent hole is drawn uncut, and says why", async () => {
  const driver = await open([wall(), door()]);
  await driver.run("mesh.select", { id: "wall", kind: "vertex", items: [0] });
  await driver.run("mesh.delete");
  expect(await findings(driver)).toEqual([expect.stringContaining('"wall" is not closed')]);
});
