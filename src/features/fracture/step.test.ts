import { BoxGeometry, Matrix3, Matrix4, PlaneGeometry, SphereGeometry, TorusGeometry, Vector3 } from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { describe, expect, test } from "vitest";
import { corpusFile, corpusTest } from "../../../test/support/corpus.ts";
import { FLOOR } from "../../../test/support/runs.ts";
import { startWorld } from "../../../test/support/worlds.ts";
import { readValues } from "../../document/index.ts";
import { defineComponent, PHYSICS } from "../../simulation/index.ts";
import { Fracture } from "./fracture.ts";
import { piecesOf, wholeOfNode } from "./pieces.ts";
import { wholeOf } from "./whole.ts";

function wholeFrom(geometry, matrix = new Matrix4()) {
  const normalMatrix = new Matrix3().getNormalMatrix(matrix);
  return wholeOf([{ part: { geometry, material: null }, matrix, normalMatrix }], "Thing");
}

const cut = (whole, values) => piecesOf(undefined, whole, readValues(Fracture, values));
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** Of the triangles that are drawn. Those of a closed surface have areas that cancel out. */
function drawn({ surfaces }) {
  const [numbers, facing] = [surfaces.flatMap(({ attributes }) => attributes.position), new Vector3()];
  let volume = 0;
  for (let at = 0; at < numbers.length; at += 9) {
    const [a, b, c] = [0, 3, 6].map((corner) => new Vector3().fromArray(numbers, at + corner));
    volume += a.dot(b.clone().cross(c)) / 6;
    facing.add(b.sub(a).cross(c.sub(a)));
  }
  return { volume, gap: facing.length() };
}

const hollow = mergeGeometries([new BoxGeometry(2, 2, 2), new BoxGeometry(1, 1, 1).scale(-1, 1, 1)]);
const [RINGS, SIDES] = [24, 12];
const torusVolume =
  RINGS * Math.sin((2 * Math.PI) / RINGS) * (SIDES / 2) * Math.sin((2 * Math.PI) / SIDES) * 0.3 ** 2;

describe.each([
  ["a box", wholeFrom(new BoxGeometry(1, 2, 3)), 6],
  ["a mirrored box", wholeFrom(new BoxGeometry(1, 2, 3), new Matrix4().makeScale(-2, 1, 1)), 12],
  ["a hollow box", wholeFrom(hollow), 7],
  ["a ring", wholeFrom(new TorusGeometry(1, 0.3, SIDES, RINGS)), torusVolume],
])("%s", (_name, whole, volume) => {
  test.each([2, 12, 60])("splits into %i closed pieces that add up to it", (count) => {
    for (const seed of [1, 2, 3]) {
      const pieces = cut(whole, { pieces: count, seed, clustering: seed === 3 ? 1 : 0 });
      expect(pieces).toHaveLength(count);
      expect(sum(pieces.map((piece) => drawn(piece).volume))).toBeCloseTo(volume, 5);
      for (const piece of pieces) {
        expect(drawn(piece).gap).toBeLessThan(1e-6);
        expect(drawn(piece).volume).toBeCloseTo(piece.volume, 6);
      }
    }
  });
});

test("a seed always gives the same pieces, grain stretches them and clustering shrinks those at the focus", () => {
  const box = wholeFrom(new BoxGeometry(1, 1, 1));
  expect(cut(box, { seed: 5 })).toEqual(cut(box, { seed: 5 }));
  expect(cut(box, { seed: 5 })).not.toEqual(cut(box, { seed: 6 }));
  const reach = (pieces, axis) =>
    sum(
      pieces.map(({ surfaces }) =>
        Math.max(...surfaces[0].attributes.position.filter((_, at) => at % 3 === axis)),
      ),
    );
  const splinters = cut(box, { pieces: 30, grain: [1, 8, 1] });
  expect(reach(splinters, 1)).toBeGreaterThan(reach(splinters, 0) * 2);
  const nearCorner = (values) =>
    cut(box, { pieces: 40, ...values }).filter(({ centre }) => centre.x + centre.y + centre.z > 0.5).length;
  expect(nearCorner({ clustering: 1, focus: [1, 1, 1] })).toBeGreaterThan(nearCorner({}) * 2);
});

test("an opening is filled and counted, and what has no inside is refused", () => {
  const box = new BoxGeometry(1, 1, 1);
  const open = wholeFrom(box.setIndex([...box.index.array].slice(6)));
  expect(open.holes).toBe(1);
  expect(sum(cut(open, {}).map((piece) => drawn(piece).volume))).toBeCloseTo(1, 6);
  expect(() => wholeFrom(new PlaneGeometry())).toThrow('"Thing" encloses nothing');
  expect(() => wholeFrom(new SphereGeometry(1, 200, 100))).toThrow("at most 20000");
  expect(() => wholeOf([], "Thing")).toThrow("has no mesh");
});

corpusTest("a model of several overlapping meshes keeps its volume and its materials", async () => {
  const knight = { id: "knight", instance: { path: "knight.glb" }, components: { Breakable: {} } };
  const world = await startWorld({
    nodes: [knight],
    files: { "knight.glb": corpusFile("characters/knight/Knight.glb") },
  });
  const { scene } = world.simulation;
  const whole = wholeOfNode(scene.requireNode("knight"));
  expect(sum(piecesOf(scene, whole, readValues(Fracture, {})).map(({ volume }) => volume))).toBeCloseTo(
    whole.volume,
    4,
  );
  world.node("knight").set("components.Breakable.broken", true);
  world.step();
  const materials = new Set(
    [...scene.withComponent("Shard")].flatMap(({ parts }) => parts.map(({ material }) => material)),
  );
  expect(
    [...materials].every((material) => whole.surfaces.some(({ part }) => part.material === material)),
  ).toBe(true);
  expect(materials.size).toBeGreaterThan(0);
});

describe("in a running world", () => {
  const shards = ({ simulation }) =>
    [...simulation.scene.withComponent("Shard")].map((node) => simulation.gameNode(node));
  const crate = (height, Breakable) => ({
    id: "crate",
    position: [0, height, 0],
    rotation: [0, 30, 0],
    scale: [2, 1, 1],
    components: { Shape: {}, RigidBody: { mass: 100 }, Breakable },
  });

  test("a crate outlasts a short fall and breaks in a long one, into pieces of its mass and volume that come to rest", async () => {
    // From 0.3 m it lands with 243 N·s, and from 1 m with 443.
    const gentle = await startWorld({ nodes: [FLOOR, crate(0.3, {})] });
    expect(shards(gentle.step(120))).toEqual([]);
    const heard = [];
    const Ear = defineComponent({
      name: "Ear",
      fields: {},
      ready: ({ world }) => world.on("broken", (impulse, sender) => heard.push([sender.id, impulse])),
    });
    const world = await startWorld({
      nodes: [FLOOR, crate(1, { fracture: { res: "few" } }), { id: "ear", components: { Ear: {} } }],
      resources: [{ id: "few", type: "Fracture", pieces: 7 }],
      scripts: [Ear],
    });
    const pieces = shards(world.step(400));
    const { scene } = world.simulation;
    expect(scene.node("crate")).toBeUndefined();
    expect(pieces).toHaveLength(7);
    expect(heard).toEqual([["crate", expect.closeTo(443, -2)]]);
    expect(sum(pieces.map(({ body }) => body.mass))).toBeCloseTo(100, 2);
    expect(sum(pieces.map(({ id }) => drawn(scene.node(id).record.components.Shard).volume))).toBeCloseTo(
      2,
      6,
    );
    for (const { worldPosition } of pieces) expect(worldPosition.y).toBeGreaterThan(0);
    expect(world.simulation.abilities.find(PHYSICS).isAtRest).toBe(true);
  });

  test.each([
    [4, false],
    [20, true],
  ])("a wall that bears 60 N·s, hit by 10 kg at %i m/s, lets it through: %s", async (speed, breaks) => {
    const wall = {
      id: "wall",
      components: { Shape: { size: [0.1, 1, 1] }, Breakable: { impulse: 60, scatter: 0 } },
    };
    const RigidBody = { mass: 10, gravityScale: 0 };
    const ball = {
      id: "ball",
      position: [-2, 0.3, 0],
      components: { Shape: { size: [0.4, 0.4, 0.4] }, RigidBody },
    };
    const world = await startWorld({ nodes: [wall, ball] });
    world.node("ball").body.velocity = [speed, 0, 0];
    world.step(60);
    expect(shards(world)).toHaveLength(breaks ? 12 : 0);
    expect(world.position("ball")[0] > 1).toBe(breaks);
  });

  test("a script breaks one where it stands, and the pieces go after their lifetime", async () => {
    const world = await startWorld({ nodes: [FLOOR, crate(0, { lifetime: 0.5 })] });
    world.step(5).node("crate").set("components.Breakable.broken", true);
    expect(shards(world.step())).toHaveLength(12);
    expect(shards(world.step(25))).toHaveLength(12);
    expect(shards(world.step(10))).toHaveLength(0);
  });

  test("what can't be broken stays, and says why once", async () => {
    const world = await startWorld({
      nodes: [{ id: "air", name: "Air", components: { Breakable: { broken: true } } }],
    });
    expect(world.step(3).simulation.takeEvents()).toMatchObject([
      { level: "warning", message: '"Air" has no mesh to break.' },
    ]);
    expect(world.simulation.scene.node("air")).toBeDefined();
  });
});
