import fc from "fast-check";
import { expect, it } from "vitest";
import { box, openEditor } from "../../../test/support/editor-driver.ts";
import { expectTreeToMatchRebuild, PREFABS, pathOf, placing } from "../../../test/support/prefabs.ts";
import { UserError } from "../../plugin/index.ts";

const SCENES = ["scenes/main.scene.json", pathOf("room"), pathOf("chest")];

/** Each takes a node of the active scene, another, and a number. */
const EDITS = [
  (id, _, number) => ["node.set", { ids: [id], path: "position", value: [number, 0, 0] }],
  (id) => ["node.set", { ids: [id], path: "hidden", value: true }],
  (id, other) => ["node.set", { ids: [id], path: "components.Watch", value: { target: { node: other } } }],
  (id) => ["node.add", box(undefined, [0, 1, 0], { parent: id })],
  (id, _, number) => ["node.add", placing(undefined, number % 2 ? "chest" : "room", { parent: id })],
  (id) => ["node.set", { ids: [id], path: "instance", value: null }],
  (id) => ["node.delete", { ids: [id] }],
  (id, other) => ["node.reparent", { ids: [id], parent: other }],
  (id) => ["prefab.apply", { ids: [id] }],
  (id) => ["prefab.revert", { ids: [id] }],
  (id) => ["prefab.unpack", { ids: [id] }],
  () => ["edit.undo"],
  () => ["edit.redo"],
  (_id, _other, number) => ["scene.open", { path: SCENES[number % SCENES.length] }],
  (_id, _other, number) => ["scene.open", { path: SCENES[number % SCENES.length] }],
];

it("keeps every open scene's tree equal to a rebuild through random edits of nested prefabs", async () => {
  const step = fc.tuple(fc.nat(EDITS.length - 1), fc.nat(500), fc.nat(500), fc.nat(9));
  const property = fc.asyncProperty(fc.array(step, { minLength: 25, maxLength: 40 }), async (steps) => {
    const driver = await openEditor({
      files: PREFABS,
      nodes: [placing("r", "room"), placing("c", "chest", { parent: "r/key" })],
    });
    for (const [edit, first, second, number] of steps) {
      // Sorted by place and not by id, since new ids are random.
      const ids = [];
      const list = (node) => ids.push(node.id) && node.children.forEach(list);
      driver.tab.scene.root.children.forEach(list);
      const [command, args] = EDITS[edit](
        ids[first % ids.length] ?? "none",
        ids[second % ids.length] ?? "none",
        number,
      );
      await driver
        .run(command, args && JSON.parse(JSON.stringify(args)))
        .catch((error) => expect(error).toBeInstanceOf(UserError));
      await driver.api.idle();
      for (const tab of driver.editor.tabs.all.value)
        expectTreeToMatchRebuild({ editor: driver.editor, tab });
    }
  });
  await fc.assert(property, {
    seed: Number(process.env.PLINTH_SEED ?? 1),
    numRuns: Number(process.env.PLINTH_RUNS ?? 25),
  });
});
