import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { headlessPlugins } from "../apps/headless-plugins.ts";
import { Registry } from "../plugin/index.ts";
import { mergeScenes, readScene, writeScene } from "./index.ts";

const registry = new Registry(headlessPlugins);
const textOf = (scene) => JSON.stringify({ plinth: 1, ...(Array.isArray(scene) ? { nodes: scene } : scene) });

function written(text) {
  const { document, sceneId } = readScene(registry, text, "result");
  return writeScene(registry, document, sceneId);
}

function merge(base, ours, theirs) {
  const sides = Object.entries({ base, ours, theirs }).map(([name, one]) => [
    name,
    { name, text: textOf(one) },
  ]);
  const { text, conflicts } = mergeScenes(registry, Object.fromEntries(sides));
  expect(written(text)).toBe(text);
  const { nodes, resources = [], ...settings } = JSON.parse(text);
  const byId = Object.fromEntries([...nodes, ...resources].map(({ id, order: _, ...rest }) => [id, rest]));
  return { text, byId, settings, nodes, conflicts: conflicts.map(({ name, conflict }) => [name, conflict]) };
}

/** Merges three versions of one node. */
function mergeNode(...versions) {
  const { byId, conflicts } = merge(...versions.map((keys) => [{ id: "a", ...keys }]));
  return { node: byId.a, conflicts: conflicts.map(([, conflict]) => conflict) };
}
const shape = (Shape) => ({ components: { Shape } });

describe("merges cleanly", () => {
  test("edits, additions and deletions of different nodes, in files with no order keys", () => {
    const [a, b, c] = [{ id: "a" }, { id: "b" }, { id: "c" }];
    const { byId, conflicts } = merge(
      [a, b, c],
      [{ ...a, name: "A" }, c],
      [{ id: "new" }, a, b, { ...c, hidden: true }],
    );
    expect([byId, conflicts]).toEqual([{ a: { name: "A" }, c: { hidden: true }, new: {} }, []]);
  });

  test.each([
    ["different keys", {}, { name: "A" }, { position: [1, 2, 3] }, { name: "A", position: [1, 2, 3] }],
    ["the same edit", {}, { name: "A" }, { name: "A" }, { name: "A" }],
    ["a spelt-out default", {}, { scale: [1, 1, 1] }, { scale: [2, 2, 2] }, { scale: [2, 2, 2] }],
    [
      "fields",
      shape({}),
      shape({ kind: "cone" }),
      shape({ collide: false }),
      shape({ kind: "cone", collide: false }),
    ],
    [
      "one component for another",
      shape({}),
      {},
      { components: { Shape: {}, Guard: {} } },
      { components: { Guard: {} } },
    ],
    [
      "groups",
      { groups: ["x", "y"] },
      { groups: ["x", "y", "o"] },
      { groups: ["y", "t"] },
      { groups: ["y", "o", "t"] },
    ],
    [
      "overrides",
      { overrides: { lid: { name: "L" } } },
      {},
      { overrides: { lid: { name: "L", hidden: true } } },
      { overrides: { lid: { hidden: true } } },
    ],
  ])("of one node: %s", (_, base, ours, theirs, node) => {
    expect(mergeNode(base, ours, theirs)).toEqual({ node, conflicts: [] });
  });

  test("a move to another parent against a move among the old siblings", () => {
    const scene = (keys) => [{ id: "p" }, { id: "a", ...keys }];
    const { nodes, conflicts } = merge(
      scene({ order: "a1" }),
      scene({ order: "a5" }),
      scene({ parent: "p", order: "a0" }),
    );
    expect([nodes[0], conflicts]).toEqual([{ id: "a", parent: "p", order: "a0" }, []]);
  });
});

describe("keeps both sides of", () => {
  test("a field that both changed, and merges the rest", () => {
    const conflicts = [{ path: ["position"], ours: [1, 0, 0], theirs: [0, 2, 0] }];
    expect(mergeNode({}, { position: [1, 0, 0] }, { position: [0, 2, 0], name: "A" })).toEqual({
      node: { name: "A", position: [1, 0, 0], conflicts },
      conflicts,
    });
  });

  test("references, which are never mixed", () => {
    const [ours, theirs] = [{ res: "red" }, { path: "a.material.json" }];
    const { node } = mergeNode(shape({}), shape({ material: ours }), shape({ material: theirs }));
    expect(node).toEqual({
      ...shape({ material: ours }),
      conflicts: [{ path: ["components", "Shape", "material"], ours, theirs }],
    });
  });

  test("a mesh, whose faces and vertices belong together", () => {
    const mesh = (fields) => ({
      components: { EditableMesh: { faces: [[0, 1, 2]], vertices: [1], ...fields } },
    });
    const { node, conflicts } = mergeNode(
      mesh({}),
      mesh({ vertices: [2] }),
      mesh({ faces: [[2, 1, 0]], collide: false }),
    );
    expect(node.components).toEqual(mesh({ vertices: [2], collide: false }).components);
    expect(conflicts.map(({ theirs }) => theirs)).toEqual([
      { faces: [[2, 1, 0]], vertices: [1], collide: false },
    ]);
  });

  test("a delete against an edit, whichever side deleted", () => {
    const [base, edited] = [[{ id: "a" }], [{ id: "a", name: "Door" }]];
    expect(merge(base, [], edited).byId.a).toEqual({ name: "Door", conflicts: [{ deletedBy: "ours" }] });
    expect(merge(base, edited, []).conflicts).toEqual([["Door", { deletedBy: "theirs" }]]);
  });

  test("a deleted branch that gained a child, and a deleted material that gained a user", () => {
    const nodes = [{ id: "top" }, { id: "mid", parent: "top" }, { id: "other", parent: "top" }];
    const resources = [{ id: "red", type: "Material" }];
    const added = { id: "new", parent: "mid/inner", ...shape({ material: { res: "red" } }) };
    const { byId, conflicts } = merge({ nodes, resources }, [], { nodes: [...nodes, added], resources });
    expect(Object.keys(byId)).toEqual(["mid", "new", "top", "red"]);
    expect(conflicts).toEqual(["mid", "top", "red"].map((name) => [name, { deletedBy: "ours" }]));
  });

  test("a parent cycle that neither side had", () => {
    const { byId, conflicts } = merge(
      [{ id: "a" }, { id: "b", name: "B" }],
      [
        { id: "a", parent: "b" },
        { id: "b", name: "B" },
      ],
      [{ id: "a" }, { id: "b", name: "B", parent: "a" }],
    );
    expect([byId.a.parent, byId.b.parent]).toEqual(["b", undefined]);
    expect(conflicts).toEqual([["B", { path: ["parent"], theirs: "a" }]]);
  });

  test("a top-level key", () => {
    const { settings } = merge({ fog: 0 }, { fog: 1 }, { fog: 2, space: "2d" });
    expect(settings).toMatchObject({
      fog: 1,
      space: "2d",
      conflicts: [{ path: ["fog"], ours: 1, theirs: 2 }],
    });
  });
});

test("any three trees merge into one that opens, and a side that changed nothing gives the other", () => {
  const node = fc.record({ name: fc.constantFrom("x", "y", "z"), above: fc.nat(6) });
  const tree = fc.tuple(fc.shuffledSubarray([..."abcdef"]), fc.array(node, { minLength: 6, maxLength: 6 }));
  const scene = tree.map(([ids, keys]) =>
    ids.map((id, at) => ({
      id,
      order: "a0",
      name: keys[at].name,
      parent: ids.slice(0, at)[keys[at].above % (at + 1)],
    })),
  );
  fc.assert(
    fc.property(scene, scene, scene, (base, ours, theirs) => {
      const { text } = merge(base, ours, theirs);
      // No new name is lost: it is the node's, or it is in the node's conflicts.
      for (const { id, name } of [...ours, ...theirs])
        if (name !== base.find((other) => other.id === id)?.name)
          expect(text.split("\n").find((line) => line.includes(`"id":"${id}"`))).toContain(`"${name}"`);
      expect(merge(base, base, theirs).text).toBe(written(textOf(theirs)));
      expect(merge(base, ours, base).text).toBe(written(textOf(ours)));
    }),
    { numRuns: Number(process.env.PLINTH_RUNS ?? 300), seed: 1 },
  );
});
