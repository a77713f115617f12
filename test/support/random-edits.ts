import fc from "fast-check";
import { Box3, Euler, MathUtils, Matrix4, Quaternion, Ray, Vector3 } from "three";
import { expect } from "vitest";
import { nodeTable, readScene } from "../../src/document/index.ts";
import { UserError } from "../../src/plugin/index.ts";
import { Scene } from "../../src/scene/index.ts";

const pick = fc.nat(1000);
const picks = fc.array(pick, { minLength: 1, maxLength: 4 });
const triple = (number) => fc.tuple(number, number, number);
const position = triple(fc.integer({ min: -30, max: 30 }));
const rotation = triple(fc.constantFrom(0, 0, 30, 90, 179, 270));
const scale = triple(fc.constantFrom(1, 1, 1, 2, 0.5, -1, 0));
const material = fc.constantFrom(null, { res: "red" }, { res: "glass" }, { res: "nowhere" });

const content = fc.oneof(
  fc.constant({}),
  fc.record({
    components: fc.record({ Shape: fc.record({ kind: fc.constantFrom("box", "sphere"), material }) }),
  }),
  fc.constant({ components: { PointLight: {}, Unknown: { target: { node: "n1" } } } }),
  fc.record({ instance: fc.record({ path: fc.constantFrom("chest.toy", "missing.toy") }) }),
);

const setting = fc.oneof(
  fc.tuple(fc.constant("position"), position),
  fc.tuple(fc.constant("rotation"), rotation),
  fc.tuple(fc.constant("scale"), scale),
  fc.tuple(fc.constantFrom("hidden", "locked"), fc.boolean()),
  fc.tuple(fc.constantFrom("name", "order"), fc.string({ maxLength: 3 })),
  fc.tuple(fc.constantFrom("components.Shape", "components.PointLight"), fc.constantFrom({}, null)),
  fc.tuple(fc.constant("components.Shape.material"), material),
  fc.tuple(fc.constant("components.Shape.size"), triple(fc.integer({ min: -1, max: 5 }))),
  fc.tuple(fc.constant("instance"), fc.constantFrom(null, { path: "chest.toy" }, { path: "missing.toy" })),
);

const step = (kind, fields = {}) =>
  fc.record({ kind: fc.constant(kind), ids: picks, other: pick, ...fields });

/** Edits whose targets are numbers, which `applyEdit` turns into whichever nodes exist by then. */
export const randomEdits = fc.array(
  fc.oneof(
    step("add", { content, position }),
    step("set", { setting }),
    step("set", { setting }),
    step("reparent"),
    step("reorder"),
    step("rawParent"),
    step("opacity", { value: fc.constantFrom(1, 0.5) }),
    step("abandon", { position }),
    step("throw", { position }),
    ...["node.delete", "node.duplicate", "node.group", "edit.copy", "edit.cut", "selection.set"].map((id) =>
      step(id),
    ),
    ...["edit.undo", "edit.undo", "edit.redo", "edit.paste"].map((command) =>
      step("plain", { command: fc.constant(command) }),
    ),
  ),
  { minLength: 10, maxLength: 40 },
);

export function startingScene() {
  const node = (_, index) => ({
    id: `n${index}`,
    parent: index > 3 ? `n${index % 4}` : undefined,
    position: [(index * 7) % 23, index % 3, (index * 11) % 19],
    ...(index % 10 === 2
      ? { instance: { path: "chest.toy" } }
      : { components: { Shape: { material: { res: index % 2 ? "red" : "glass" } } } }),
  });
  const resources = ["red", "glass"].map((id) => ({ id, type: "Material" }));
  return { nodes: Array.from({ length: 80 }, node), resources };
}

function editHalfway(document, id, position, ending) {
  const transaction = document.begin("Halfway");
  transaction.update(() => {
    const record = transaction.get(nodeTable, id);
    if (record) transaction.put(nodeTable, { ...record, position });
    transaction.put(nodeTable, { id: "passing", order: "a0", parent: id, components: { Shape: {} } });
  });
  ending(transaction);
}

function commandFor(edit, ids, other, otherParent) {
  switch (edit.kind) {
    case "add":
      return ["node.add", { ...edit.content, position: edit.position, parent: other }];
    case "set":
      return ["node.set", { ids, path: edit.setting[0], value: edit.setting[1] }];
    case "reparent":
      return ["node.reparent", { ids, parent: other ?? null }];
    case "reorder":
      return ["node.reparent", { ids, parent: otherParent, before: other }];
    case "rawParent":
      return ["node.set", { ids, path: "parent", value: other ?? null }];
    case "opacity":
      return ["resource.set", { id: "glass", path: "opacity", value: edit.value }];
    case "plain":
      return [edit.command];
    default:
      return [edit.kind, { ids }];
  }
}

/** An edit may be refused, but only with a message for people, and then it must change nothing. */
export async function applyEdit(editor, edit) {
  const { scene, document } = editor.tab;
  // Tree order, because new ids are random and a seed must always pick the same nodes.
  const all = [];
  for (const stack = [...scene.root.children]; stack.length > 0; stack.push(...all.at(-1).children))
    all.push(stack.pop());
  const ids = all.length === 0 ? [] : edit.ids.map((number) => all[number % all.length].id);
  const other = all[edit.other % (all.length + 10)];
  const before = editor.text();
  try {
    if (edit.kind === "abandon")
      editHalfway(document, ids[0], edit.position, (transaction) => transaction.cancel());
    else if (edit.kind === "throw") {
      editHalfway(document, ids[0], edit.position, (transaction) =>
        transaction.update(() => {
          throw new UserError("On purpose");
        }),
      );
    } else await editor.run(...commandFor(edit, ids, other?.id, other?.parent.id || null));
    if (edit.kind === "abandon") expect(editor.text()).toBe(before);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    expect(editor.text()).toBe(before);
  }
  await editor.api.idle();
}

const numbers = (values) => [...values].map((value) => value.toFixed(5).replace(/^-(0\.0+)$/, "$1")).join();
const idsOf = (nodes) => [...nodes].map((node) => node.id);

function describeScene(scene, describePart) {
  const nodes = [scene.root, ...scene.nodes.values()].map((node) => {
    const { min, max } = node.worldBounds();
    const geometry = node.parts.map(describePart);
    return `${node.id} in ${node.parent?.id} [${idsOf(node.children)}] ${node.hidden} ${geometry} ${numbers([...node.worldMatrix().elements, ...min, ...max])}`;
  });
  return { nodes: nodes.sort(), lights: idsOf(scene.withComponent("PointLight")).sort() };
}

/** The world matrix by three's own maths, from the records alone. */
function worldByThree(node) {
  if (!node.parent) return new Matrix4();
  const { position = [0, 0, 0], rotation = [0, 0, 0], scale = [1, 1, 1] } = node.record;
  const turn = new Quaternion().setFromEuler(new Euler(...rotation.map(MathUtils.degToRad), "YXZ"));
  return worldByThree(node.parent).multiply(
    new Matrix4().compose(new Vector3(...position), turn, new Vector3(...scale)),
  );
}

/** Compares the live scene's indexes with those of a scene built afresh from its text, and with brute force. */
export function expectIndexesToEqualARebuild(editor, describePart = (part) => part.geometry.uuid) {
  const { registry, project } = editor.editor;
  const { scene } = editor.tab;
  const rebuilt = new Scene(
    registry,
    readScene(registry, editor.text(), "rebuilt").document,
    project.templates,
    project.assets,
  );
  expect(describeScene(scene, describePart)).toEqual(describeScene(rebuilt, describePart));
  rebuilt.dispose();
  expectQueriesToEqualBruteForce(editor);
}

export function expectQueriesToEqualBruteForce(editor) {
  const { scene } = editor.tab;
  const nodes = [...scene.nodes.values()];
  const differs = (node) =>
    worldByThree(node).elements.some(
      (value, index) =>
        !(Math.abs(value - node.worldMatrix().elements[index]) < 1e-6 * (1 + Math.abs(value))),
    );
  expect(idsOf(nodes.filter(differs))).toEqual([]);
  const region = new Box3(new Vector3(0, -5, 0), new Vector3(15, 5, 15));
  const ray = new Ray(new Vector3(-5, 1.5, -4), new Vector3(1, 0, 1).normalize());
  for (const test of [
    (bounds) => bounds.intersectsBox(region),
    (bounds) => ray.intersectsBox(bounds),
    () => true,
  ]) {
    const expected = nodes.filter(
      (node) => !node.hidden && node.parts.length > 0 && test(node.worldBounds()),
    );
    expect(idsOf(scene.spatial.search(test)).sort()).toEqual(idsOf(expected).sort());
  }
  expect(editor.tab.selection.nodes.filter((node) => scene.node(node.id) !== node)).toEqual([]);
}
