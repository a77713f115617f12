import fc from "fast-check";
import { OrthographicCamera, Vector3 } from "three";
import { expect, it } from "vitest";
import { openEditor } from "../../test/support/editor-driver.ts";
import { FLAT, png, sprite } from "../../test/support/sprites.ts";
import { isWithin, withDescendants } from "../scene/index.ts";
import { SharedMaterials } from "./materials.ts";
import { World } from "./world.ts";

/** More than one draw call can use. Each is known by its width. */
const IMAGES = 24;
const files = Object.fromEntries(
  Array.from({ length: IMAGES }, (_, index) => [`${index}.png`, png(["r".repeat(index + 1)])]),
);

async function openWorld(nodes) {
  const editor = await openEditor({ nodes, files, settings: FLAT });
  const world = new World(editor.tab.scene, new SharedMaterials(editor.editor.registry, undefined, () => {}));
  /** The meshes of the next frame, in the order in which they would be drawn. */
  const frame = () => {
    world.highlight(editor.tab.selection.nodes);
    world.prepare(new OrthographicCamera(), { target: new Vector3(), distance: 1 }, "editor");
    return world.batches.stage.children.toSorted((a, b) => a.renderOrder - b.renderOrder);
  };
  return { editor, frame };
}

/** What the GPU would be given: each instance's corner, its texture's width and whether it is outlined. */
function drawnBy(meshes) {
  return meshes.flatMap(({ geometry: { attributes, instanceCount }, material }) =>
    Array.from({ length: instanceCount }, (_, index) => [
      new Vector3().fromBufferAttribute(attributes.originAndMark, index).toArray(),
      material.uniforms.textures.value[attributes.acrossAndTexture.getW(index)].image.width,
      attributes.originAndMark.getW(index) === 1,
    ]),
  );
}

function expectedOf({ tab: { scene, selection } }) {
  const orderOf = (node) => node.record.components.Sprite.order ?? 0;
  return withDescendants(scene.root.children)
    .filter((node) => !node.hidden)
    .sort((a, b) => orderOf(a) - orderOf(b) || a.worldCoordinate(2) - b.worldCoordinate(2))
    .map((node) => [
      node.worldPosition().toArray(),
      Number.parseInt(node.record.components.Sprite.texture.path, 10) + 1,
      selection.nodes.some((root) => isWithin(node, root)),
    ]);
}

const EDITS = [
  (id, _other, n) => ["node.set", { ids: [id], path: "position", value: [n, -n, 0] }],
  (id, other, n) => ["node.set", { ids: [id, other], path: "position.z", value: n % 3 }],
  (id, _other, n) => ["node.set", { ids: [id], path: "components.Sprite.order", value: n % 3 }],
  (id, _other, n) => [
    "node.set",
    { ids: [id], path: "components.Sprite.texture", value: { path: `${n % IMAGES}.png` } },
  ],
  (id, _other, n) => ["node.set", { ids: [id], path: "order", value: `a${n % 10}` }],
  (id, _other, n) => ["node.set", { ids: [id], path: "hidden", value: n % 2 === 0 }],
  (id, other) => ["node.reparent", { ids: [id], parent: other }],
  (id) => ["node.delete", { ids: [id] }],
  (id, other) => ["selection.set", { ids: [id, other] }],
  (id, _other, n) => [
    "node.add",
    { ...sprite("", `${n % IMAGES}.png`, [n, n], { pivot: [0, 0] }), id: `${id}-${n}`, parent: id },
  ],
  () => ["edit.undo"],
];

it("draws exactly the scene's sprites, in order, after any edits", async () => {
  const edit = fc.tuple(fc.nat(EDITS.length - 1), fc.nat(), fc.nat(), fc.nat(99), fc.boolean());
  const property = fc.asyncProperty(fc.array(edit, { minLength: 20, maxLength: 50 }), async (edits) => {
    const nodes = Array.from({ length: 60 }, (_, index) =>
      sprite(
        `s${index}`,
        `${index % IMAGES}.png`,
        [index, 0],
        { pivot: [0, 0] },
        index % 3 ? { parent: `s${index - 1}` } : {},
      ),
    );
    const { editor, frame } = await openWorld(nodes);
    const { scene } = editor.tab;
    for (const [kind, first, second, number, draws] of edits) {
      const all = [...scene.nodes.values()];
      const [node, other] = [all[first % all.length], all[second % all.length]];
      const [command, args] = node ? EDITS[kind](node.id, other.id, number) : ["edit.undo"];
      const refused =
        (command === "node.reparent" && isWithin(other, node)) || (args?.id && scene.node(args.id));
      if (!refused) await editor.run(command, args);
      if (draws) expect(drawnBy(frame())).toEqual(expectedOf(editor));
    }
  });
  await fc.assert(property, {
    seed: Number(process.env.PLINTH_SEED ?? 1),
    numRuns: Number(process.env.PLINTH_RUNS ?? 40),
  });
});

it("draws 10,000 sprites in five calls, sends one of them for a move, and refills one run for an edit", async () => {
  const { editor, frame } = await openWorld(
    Array.from({ length: 10_000 }, (_, index) =>
      sprite(`s${index}`, `${index % 4}.png`, [index, 0], { pivot: [0, 0] }),
    ),
  );
  const numbersSent = () =>
    frame().flatMap(({ geometry }) =>
      geometry.attributes.region.data.updateRanges.splice(0).map(({ count }) => count),
    );
  expect(numbersSent()).toHaveLength(5);
  await editor.run("node.set", { ids: ["s5000"], path: "position", value: [1, 2, 0] });
  expect(numbersSent()).toEqual([20]);
  await editor.run("node.set", { ids: ["s5000"], path: "components.Sprite.opacity", value: 0.5 });
  expect(numbersSent()).toHaveLength(1);
  for (let index = 0; index < 40; index++) {
    await editor.run("node.add", sprite(`new${index}`, "0.png", [0, 0], { pivot: [0, 0] }, { parent: "s7" }));
    frame();
  }
  expect(frame().length).toBeLessThanOrEqual(6);
  expect(drawnBy(frame())).toEqual(expectedOf(editor));
});
