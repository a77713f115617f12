// Each of the editor's derived structures, compared with one that is made afresh or by brute force.
import { Matrix4, PerspectiveCamera, Triangle, Vector3 } from "three";
import { expect } from "vitest";
import { componentTypes } from "../../../src/document/index.ts";
import { outlineOf } from "../../../src/features/hierarchy/outline.ts";
import { liveProblems } from "../../../src/features/problems/live-problems.ts";
import { finish, SceneProblems } from "../../../src/features/problems/scene-problems.ts";
import { SharedMaterials } from "../../../src/render/materials.ts";
import { World } from "../../../src/render/world.ts";
import { expectIndexesToEqualARebuild, expectQueriesToEqualBruteForce } from "../random-edits.ts";

const sortedIds = (nodes) => Array.from(nodes, ({ id }) => id).sort();

function expectComponentSets({ scene, editor }) {
  const nodes = [...scene.nodes.values()];
  const names = editor.registry.all(componentTypes).map(({ name }) => name);
  expect(names.map((name) => sortedIds(scene.withComponent(name)))).toEqual(
    names.map((name) => sortedIds(nodes.filter(({ record }) => record.components?.[name]))),
  );
}

function expectHierarchyRows({ tab }) {
  const outline = outlineOf(tab);
  const list = (parent, depth) =>
    parent.children.flatMap((node) => [
      `${depth} ${node.id}`,
      ...(outline.isUnfolded(node) ? list(node, depth + 1) : []),
    ]);
  const rows = Array.from({ length: outline.rows.count }, (_, index) => outline.rows.at(index));
  expect(rows.map(({ depth, node }) => `${depth} ${node.id}`)).toEqual(list(tab.scene.root, 0));
}

/** Problems keeps the reverse references: which nodes' findings depend on which nodes, resources and files. */
async function expectProblems(user) {
  const { editor, scene } = user;
  const live = editor.service(liveProblems);
  await live.current();
  const fresh = new SceneProblems(scene, live.files);
  await finish(fresh, live.files, editor.project.work);
  await live.current();
  const texts = (problems) =>
    problems
      .list()
      .map(({ node, message }) => `${node}: ${message}`)
      .sort();
  expect(texts(live.ofScene)).toEqual(texts(fresh));
  fresh.dispose();
}

/** The area of all that three would draw, and where that area lies. Neither depends on how it is batched. */
function measureDrawn(world) {
  world.prepare(new PerspectiveCamera(), { target: new Vector3(), distance: 10 }, "editor");
  const [triangle, matrix, middle, moment] = [new Triangle(), new Matrix4(), new Vector3(), new Vector3()];
  let area = 0;
  for (const mesh of world.batches.stage.children.filter(({ visible, isMesh }) => visible && isMesh)) {
    const { index, attributes, drawRange } = mesh.geometry;
    const corners = Math.min(drawRange.count, (index ?? attributes.position).count);
    for (let instance = 0; instance < (mesh.isInstancedMesh ? mesh.count : 1); instance++) {
      if (mesh.isInstancedMesh) mesh.getMatrixAt(instance, matrix).premultiply(mesh.matrixWorld);
      else matrix.copy(mesh.matrixWorld);
      for (let at = 0; at + 2 < corners; at += 3) {
        [triangle.a, triangle.b, triangle.c].forEach((point, corner) => {
          point
            .fromBufferAttribute(attributes.position, index?.getX(at + corner) ?? at + corner)
            .applyMatrix4(matrix);
        });
        area += triangle.getArea();
        moment.addScaledVector(triangle.getMidpoint(middle), triangle.getArea());
      }
    }
  }
  return [Math.log1p(area), ...moment.divideScalar(area || 1)];
}

const worlds = new WeakMap();

function expectBatches({ scene, editor }) {
  const open = () => new World(scene, new SharedMaterials(editor.registry, undefined, () => undefined));
  if (!worlds.has(scene)) worlds.set(scene, open());
  const fresh = open();
  expect(measureDrawn(worlds.get(scene))).toEqual(
    measureDrawn(fresh).map((value) => expect.closeTo(value, 3)),
  );
  fresh.dispose();
}

/** A rebuild makes its own geometry for edited meshes and text, so geometry is told apart by its size. */
const bySize = (part) => (part.bulk ? "bulk" : part.geometry.attributes.position?.count);

const unchanged = new WeakMap();

/** True if the scene has told of no change since this was last asked, and its text agrees. */
function isAsLastChecked(user) {
  const { scene } = user;
  const text = user.text();
  if (!unchanged.has(scene)) scene.changed.subscribe(() => unchanged.set(scene, undefined));
  const isSame = unchanged.get(scene) === text;
  unchanged.set(scene, text);
  return isSame;
}

export async function expectAllIndexesToHold(user) {
  expectHierarchyRows(user);
  if (isAsLastChecked(user)) return;
  // What a run or a preview shows is not in the scene's text.
  if (user.scene.isLive || user.tab.document.held) expectQueriesToEqualBruteForce(user);
  else expectIndexesToEqualARebuild(user, bySize);
  expectComponentSets(user);
  expectBatches(user);
  if (!user.scene.isLive && !user.tab.document.openTransaction) await expectProblems(user);
  expect(user.faults).toEqual([]);
}
