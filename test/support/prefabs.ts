import { expect } from "vitest";
import { Scene } from "../../src/scene/index.ts";
import { box } from "./editor-driver.ts";

export const sceneText = (id, nodes, more = {}) =>
  JSON.stringify({ plinth: 1, id: `scn_${id}`, nodes, ...more });
export const pathOf = (name) => `prefabs/${name}.scene.json`;
export const placing = (id, name, more = {}) => ({ id, instance: { path: pathOf(name) }, ...more });

/** A chest with a red lid and a lamp that watches the lid, and a room with two chests and a key on one. */
export const PREFABS = {
  [pathOf("chest")]: sceneText(
    "chest",
    [
      box("base", [0, 0, 0], { name: "Base" }),
      box("lid", [0, 1, 0], {
        name: "Lid",
        parent: "base",
        components: { Shape: { material: { res: "red" } } },
      }),
      {
        id: "lamp",
        name: "Lamp",
        components: { PointLight: { range: 3 }, Watch: { target: { node: "lid" } } },
      },
    ],
    { resources: [{ id: "red", type: "Material", color: "#ff0000" }] },
  ),
  [pathOf("room")]: sceneText("room", [
    placing("left", "chest", { position: [-2, 0, 0], overrides: { lid: { rotation: [30, 0, 0] } } }),
    placing("right", "chest", { position: [2, 0, 0] }),
    box("key", [0, 1, 0], { parent: "left/lid" }),
  ]),
};

/** The tree that was kept up to date must be the one that a fresh start gives. */
export function expectTreeToMatchRebuild({ editor, tab }) {
  const fresh = new Scene(editor.registry, tab.document, editor.project.templates, editor.project.assets);
  const describeAll = (scene) =>
    Object.fromEntries(
      [...scene.nodes].map(([id, node]) => [
        id,
        [node.record, node.parent.id, node.children.map((child) => child.id), node.worldMatrix().toArray()],
      ]),
    );
  expect(describeAll(tab.scene)).toEqual(describeAll(fresh));
  fresh.dispose();
}
