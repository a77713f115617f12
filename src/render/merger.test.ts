import fc from "fast-check";
import {
  Box3,
  BufferAttribute,
  BufferGeometry,
  Frustum,
  Matrix3,
  Matrix4,
  PerspectiveCamera,
  Triangle,
  Vector3,
} from "three";
import { describe, expect, it } from "vitest";
import { openEditor } from "../../test/support/editor-driver.ts";
import { applyEdit, randomEdits } from "../../test/support/random-edits.ts";
import { componentTypes, defineComponent, field } from "../document/index.ts";
import { materialDraw } from "../features/materials/draw.ts";
import { definePlugin } from "../plugin/index.ts";
import { defineMeshSource, isWithin, meshSources } from "../scene/index.ts";
import { IdPass } from "./id-pass.ts";
import { SharedMaterials } from "./materials.ts";
import { FEWEST_VERTICES_PER_CHUNK, MOST_VERTICES_PER_CHUNK } from "./merged-batch.ts";
import { World } from "./world.ts";

const Rubble = defineComponent({
  name: "Rubble",
  fields: {
    seed: field.number(),
    triangles: field.number(),
    material: field.resource({ type: "Material" }),
  },
});

/** Loose triangles. Each vertex's UV names its geometry and its triangle, so it can be found again in any buffer. */
function rubbleGeometry(serial, triangles) {
  const filled = (Type, size, value) =>
    new BufferAttribute(
      Type.from({ length: triangles * 3 * size }, (_, at) => value(at)),
      size,
    );
  const geometry = new BufferGeometry()
    .setAttribute(
      "position",
      filled(Float32Array, 3, (at) => Math.sin(at * at + serial)),
    )
    .setAttribute(
      "uv",
      filled(Float32Array, 2, (at) => (at % 2 ? at : serial)),
    )
    .setAttribute(
      "crease",
      filled(Uint8Array, 3, (at) => Number(at % 7 < 3)),
    );
  geometry.computeVertexNormals();
  return geometry;
}

function rubblePlugin() {
  const known = new Map();
  const parts = ({ seed, triangles, material }) => {
    const key = `${seed} ${triangles}`;
    if (!known.has(key)) known.set(key, rubbleGeometry(known.size, triangles));
    return [{ geometry: known.get(key), material, mergeable: true }];
  };
  return definePlugin({
    id: "rubble",
    activate(context) {
      context.add(componentTypes, Rubble);
      context.add(meshSources, defineMeshSource(Rubble, parts));
    },
  });
}

const rubble = (index, values = {}, more = {}) => ({
  id: `r${index}`,
  position: [(index % 50) * 4, 0, Math.floor(index / 50) * 4],
  components: { Rubble: { seed: index, triangles: 40, ...values } },
  ...more,
});
const heap = (length, values) => Array.from({ length }, (_, index) => rubble(index, values));

/** Takes buffers as three's renderer does, whole when new and then by their ranges, until their geometry is disposed. */
class Gpu {
  copies = new Map();
  geometries = new Set();
  bytesSent = 0;

  send({ geometry }) {
    const attributes = () => [...Object.values(geometry.attributes), geometry.index ?? []].flat();
    if (!this.geometries.has(geometry)) {
      geometry.addEventListener("dispose", () => {
        this.geometries.delete(geometry);
        for (const attribute of attributes()) this.copies.delete(attribute);
      });
    }
    this.geometries.add(geometry);
    for (const attribute of attributes()) this.sendAttribute(attribute);
  }

  sendAttribute(attribute) {
    const { array, version, updateRanges } = attribute;
    const copy = this.copies.get(attribute);
    if (!copy) {
      this.copies.set(attribute, Object.assign(attribute.clone(), { version }));
      this.bytesSent += array.byteLength;
    } else if (copy.version < version) {
      for (const { start, count } of updateRanges.length > 0
        ? updateRanges
        : [{ start: 0, count: array.length }]) {
        copy.array.set(array.subarray(start, start + count), start);
        this.bytesSent += count * array.BYTES_PER_ELEMENT;
      }
      copy.version = version;
      attribute.clearUpdateRanges();
    }
  }
}

async function openWorld(nodes) {
  const resources = ["red", "glass"].map((id) => ({ id, type: "Material" }));
  const editor = await openEditor({ nodes, resources, plugins: [rubblePlugin(), materialDraw] });
  const world = new World(editor.tab.scene, new SharedMaterials(editor.editor.registry, undefined, () => {}));
  const { stage, maskStage } = world.batches;
  const gpu = new Gpu();
  const prepare = () => {
    world.highlight(editor.tab.selection.nodes);
    world.prepare(new PerspectiveCamera(), { target: new Vector3(), distance: 10 }, "editor");
  };
  /** Gives the bytes of geometry that the frame sent. */
  const draw = () => {
    prepare();
    gpu.bytesSent = 0;
    for (const mesh of [...maskStage.children, ...stage.children]) if (mesh.visible) gpu.send(mesh);
    return gpu.bytesSent;
  };
  const set = (ids, path, value) => editor.run("node.set", { ids, path, value });
  draw();
  return { editor, world, stage, maskStage, gpu, prepare, draw, set };
}

const corners = new Triangle();
const [facing, normal] = [new Vector3(), new Vector3()];
const weigh = ({ x, y, z }) => x + 2 * y + 3 * z;

/** Adds placed triangles to a sum for each geometry, which any change of place, winding, normal, UV or crease alters. */
function tally(sums, { attributes, index, count }, matrix, sphere) {
  const { position, normal: normals, uv, crease } = attributes;
  const normalMatrix = new Matrix3().getNormalMatrix(matrix);
  const side = matrix.determinant() < 0 ? -1 : 1;
  for (let at = 0; at < count; at += 3) {
    const vertices = [at, at + 1, at + 2].map((place) => index?.getX(place) ?? place);
    corners.setFromAttributeAndIndices(position, ...vertices);
    if (corners.a.lengthSq() + corners.b.lengthSq() + corners.c.lengthSq() === 0) continue;
    const points = [corners.a, corners.b, corners.c].map((point) => point.applyMatrix4(matrix));
    if (sphere && sphere.distanceToPoint(corners.a) > 1e-3)
      throw new Error("It would be culled while in view");
    const sum = sums.get(uv.getX(vertices[0])) ?? { triangles: 0, value: 0 };
    sums.set(uv.getX(vertices[0]), sum);
    sum.triangles++;
    sum.value +=
      side * weigh(facing.subVectors(points[1], points[0]).cross(normal.subVectors(points[2], points[0])));
    vertices.forEach((vertex, corner) => {
      const lit = weigh(normal.fromBufferAttribute(normals, vertex).applyNormalMatrix(normalMatrix));
      const edges = weigh(normal.fromBufferAttribute(crease, vertex));
      sum.value += (1 + (uv.getY(vertex) % 5)) * (weigh(points[corner]) + lit + edges);
    });
  }
}

const isRubble = (node) => !node.hidden && node.record.components?.Rubble;

function sumsOfNodes(nodes) {
  const sums = new Map();
  for (const node of nodes.filter(isRubble)) {
    const { attributes } = node.parts.find((part) => part.mergeable).geometry;
    tally(sums, { attributes, count: attributes.position.count }, node.worldMatrix());
  }
  return sums;
}

/** From the GPU's copies. A mask has only positions, which it shares with the mesh that has the rest. */
function sumsOnGpu(gpu, meshes, drawn) {
  const sums = new Map();
  for (const mesh of meshes.filter(({ visible }) => visible)) {
    const { index, drawRange, attributes: own } = mesh.geometry;
    const whole = drawn.find(({ geometry }) => geometry.attributes.position === own.position).geometry;
    if (whole.index || !whole.attributes.crease) continue;
    const attributes = Object.fromEntries(
      Object.entries(whole.attributes).map(([name, attribute]) => [name, gpu.copies.get(attribute)]),
    );
    const copy = {
      attributes,
      index: gpu.copies.get(index),
      count: Math.min(drawRange.count, own.position.count),
    };
    const sphere = mesh.boundingSphere.clone().applyMatrix4(mesh.matrixWorld);
    for (let instance = 0; instance < mesh.count; instance++)
      tally(sums, copy, mesh.getMatrixAt(instance, new Matrix4()).premultiply(mesh.matrixWorld), sphere);
  }
  return sums;
}

function expectSameSums(actual, expected) {
  const differs = ([serial, { triangles, value }]) =>
    actual.get(serial)?.triangles !== triangles ||
    !(Math.abs(actual.get(serial).value - value) < 0.01 * triangles);
  expect([...expected].filter(differs)).toEqual([]);
  expect(actual.size).toBe(expected.size);
}

function expectToShowTheScene({ editor, world, stage, maskStage, gpu }) {
  const { scene, selection } = editor.tab;
  const nodes = [...scene.nodes.values()];
  const outlined = nodes.filter((node) => selection.nodes.some((root) => isWithin(node, root)));
  expectSameSums(sumsOnGpu(gpu, stage.children, stage.children), sumsOfNodes(nodes));
  expectSameSums(sumsOnGpu(gpu, maskStage.children, stage.children), sumsOfNodes(outlined));
  const bounds = world.batches.highlightBounds().expandByScalar(1e-3);
  expect(outlined.filter(isRubble).every((node) => bounds.containsBox(node.worldBounds()))).toBe(true);
  const inUse = new Set([...stage.children, ...maskStage.children].map(({ geometry }) => geometry));
  expect([...gpu.geometries].filter((geometry) => !inUse.has(geometry))).toEqual([]);
}

/** The usual random edits, but on rubble, and with no scale that flattens or shears: instances can't light those. */
function onRubble(edit) {
  const values = {
    seed: edit.other % 3,
    triangles: [0, 5, 400, 600, 1500][edit.other % 5],
    material: { res: edit.other % 7 < 5 ? "red" : "glass" },
  };
  if (edit.kind === "add") return { ...edit, content: { components: { Rubble: values } } };
  if (edit.kind !== "set") return edit;
  const [path, value] = edit.setting;
  if (path === "scale") return { ...edit, setting: [path, value.map((part) => (part < 0 ? -1 : 1))] };
  return /^(components|instance)/.test(path) ? { ...edit, setting: ["components.Rubble", values] } : edit;
}

const VERTEX_BYTES = 36;

describe("mergeable parts", () => {
  it("are drawn and outlined exactly as the scene holds them after random edits", {
    timeout: 0,
  }, async () => {
    const node = (_, index) =>
      rubble(
        index,
        { triangles: 450, material: { res: index % 8 ? "red" : "glass" } },
        { parent: index > 3 ? `r${index % 4}` : undefined },
      );
    const property = fc.asyncProperty(randomEdits, async (edits) => {
      const view = await openWorld(Array.from({ length: 58 }, node));
      for (const edit of edits) {
        await applyEdit(view.editor, onRubble(edit));
        // Some frames cover several edits, and in some the meshes are out of view, so nothing is sent.
        if (edit.other % 4 === 1) view.prepare();
        if (edit.other % 4 < 2) continue;
        view.draw();
        expectToShowTheScene(view);
      }
      view.world.dispose();
      expect(view.gpu.copies.size).toBe(0);
    });
    await fc.assert(property, {
      seed: Number(process.env.PLINTH_SEED ?? 4),
      numRuns: Number(process.env.PLINTH_RUNS ?? 12),
    });
  });

  it("take a few calls for 2,500 meshes, of which a close view culls most", async () => {
    const { stage, draw } = await openWorld(heap(2500));
    expect(stage.children.length).toBeLessThanOrEqual((2 * 2500 * 120) / MOST_VERTICES_PER_CHUNK);
    const camera = new PerspectiveCamera(40, 1, 0.1, 5);
    const frustum = new Frustum().setFromProjectionMatrix(camera.projectionMatrix);
    const seen = stage.children.filter((mesh) => frustum.intersectsObject(mesh));
    expect(seen.length).toBeGreaterThan(0);
    expect(seen.length).toBeLessThan(stage.children.length / 2);
    expect(stage.children.every((mesh) => mesh.castShadow && mesh.receiveShadow)).toBe(true);
    expect(draw()).toBe(0);
  });

  it("send only a node's own vertices while it is moved or reshaped", async () => {
    const view = await openWorld(heap(1200));
    const { editor, stage, gpu, draw, set } = view;
    editor.select(["r60"]);
    draw();
    const [meshes, buffers] = [[...stage.children], gpu.copies.size];
    for (let step = 1; step <= 100; step++) {
      const triangles = 30 + (step % 21);
      await set(["r60"], "components.Rubble", { seed: -step, triangles });
      // Its old run is erased, its new one is written, and the mask is told where that is.
      expect(draw()).toBeLessThanOrEqual(150 * (12 + VERTEX_BYTES + 4));
      await set(["r60"], "position.y", step / 100);
      expect(draw()).toBe(triangles * 3 * 24);
    }
    expect(stage.children.every((mesh, index) => mesh === meshes[index])).toBe(true);
    expect(gpu.copies.size).toBe(buffers);
    expectToShowTheScene(view);
  });

  it("keep to few calls however many are dragged about, and however many are deleted", async () => {
    const view = await openWorld(heap(2500));
    const { editor, stage, draw, set } = view;
    const ids = heap(2500).map(({ id }) => id);
    for (let step = 1; step <= 12; step++) {
      await set(ids.slice(step * 100, step * 100 + 1000), `position.${"xyz"[step % 3]}`, step * 300);
      draw();
      expect(stage.children.length).toBeLessThanOrEqual((2500 * 120) / FEWEST_VERTICES_PER_CHUNK);
    }
    expectToShowTheScene(view);
    await editor.run("node.delete", { ids: ids.filter((_, index) => index % 25 > 0) });
    draw();
    expect(stage.children.map(({ geometry }) => geometry.drawRange.count)).toEqual([100 * 120]);
  });

  it("are instanced while many share a geometry, and merged again when few do", async () => {
    const { editor, stage, draw } = await openWorld([...heap(1000, { seed: -1 }), rubble(1000)]);
    expect(stage.children.map((mesh) => mesh.count).sort()).toEqual([1, 1000]);
    await editor.run("node.delete", { ids: heap(997).map(({ id }) => id) });
    draw();
    expect(stage.children.map(({ geometry }) => geometry.drawRange.count)).toEqual([4 * 120]);
  });

  it("keep a mesh each while they are large or blended", async () => {
    const large = rubble(9, { triangles: 2000 });
    const { editor, stage, draw } = await openWorld([...heap(5, { material: { res: "glass" } }), large]);
    const blended = () => stage.children.map(({ material }) => material.transparent).sort();
    expect(stage.children.map(({ geometry }) => geometry)).toContain(
      editor.tab.scene.node("r9").parts[0].geometry,
    );
    expect(blended()).toEqual([false, false]);
    await editor.run("resource.set", { id: "glass", path: "opacity", value: 0.5 });
    draw();
    expect(blended()).toEqual([false, true, true, true, true, true]);
    await editor.run("edit.undo");
    draw();
    expect(blended()).toEqual([false, false]);
  });

  it("face and wind the right way when they are stretched, sheared and mirrored", async () => {
    const view = await openWorld([
      rubble(1, {}, { scale: [3, 0.5, -1], rotation: [10, 20, 30] }),
      rubble(2, {}, { parent: "r1", rotation: [0, 45, 20] }),
    ]);
    expectToShowTheScene(view);
    await view.set(["r1"], "scale.z", 2);
    view.draw();
    expectToShowTheScene(view);
  });

  it("are rounded only once far from the origin", async () => {
    const { editor, stage } = await openWorld([rubble(0, {}, { position: [50_000.123, 0, 0] })]);
    const own = editor.tab.scene.node("r0").parts[0].geometry.attributes.position;
    const { position } = stage.children[0].geometry.attributes;
    for (let vertex = 0; vertex < own.count; vertex++)
      expect(position.getX(vertex)).toBe(Math.fround(own.getX(vertex) + 50_000.123));
  });

  it("give the outline the bounds of just what is selected", async () => {
    const { editor, world, draw } = await openWorld(heap(20));
    editor.select(["r7"]);
    draw();
    expect(world.batches.highlightBounds()).toEqual(editor.tab.scene.node("r7").worldBounds());
    editor.select([]);
    draw();
    expect(world.batches.highlightBounds()).toEqual(new Box3());
  });

  it("take one call in the id pass, which frees its buffers", async () => {
    const { editor } = await openWorld(heap(500));
    const gpu = new Gpu();
    const drawn = [];
    const renderer = {
      setRenderTarget() {},
      clear() {},
      render: ({ children }) => drawn.push(...children) && gpu.send(children[0]),
      readRenderTargetPixelsAsync(...given) {
        const { id, position } = drawn[0].geometry.attributes;
        given.at(-1).set(id.array.subarray((position.count - 1) * 4));
      },
    };
    const nodes = [...editor.tab.scene.nodes.values()];
    const seen = await new IdPass(renderer).visible(nodes, new PerspectiveCamera(), 1, 1);
    expect([drawn.length, gpu.copies.size, seen.map(({ id }) => id)]).toEqual([1, 0, [nodes.at(-1).id]]);
  });
});
