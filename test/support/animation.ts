import { AnimationMixer, Box3, LoopOnce, Vector3 } from "three";
import { shownGeometry, withDescendants } from "../../src/scene/index.ts";
import { floats, model, toGlb } from "./models.ts";

/** `keys` are `[time, value, more]`. */
export const track = (node, path, keys, more = {}) => ({
  node,
  path,
  ...more,
  keys: keys.map(([time, value, rest]) => ({ time, value, ...rest })),
});

export const clip = (id, duration, tracks, events = []) => ({
  id,
  type: "AnimationClip",
  duration,
  tracks,
  events,
});

export const animator = (names, more = {}) => ({
  Animator: { clips: Object.fromEntries(names.map((name) => [name, { res: name }])), ...more },
});

export const state = (id, type, values) => ({ id, type, at: [0, 0], ...(values && { values }) });

/** `conditions` are `[key, is, value]`. */
export const transition = (from, to, conditions = [], more = {}) => ({
  ...{ id: `${from}-${to}`, from, output: "out", to, input: "in" },
  values: {
    conditions: conditions.map(([key, is, value = ""]) => ({ key, is, value: String(value) })),
    ...more,
  },
});

/** Idle, walk and run by the speed that a controller sets, with the Knight's names for them. */
export const KNIGHT_FILES = {
  "moves.blackboard.json": JSON.stringify({ plinth: 1, keys: { speed: { type: "number" } } }),
  "moves.animation-graph.json": JSON.stringify({
    plinth: 1,
    blackboard: { path: "moves.blackboard.json" },
    nodes: [
      { ...state("start", "start"), at: [-260, 0] },
      state("idle", "clip", { clip: "Idle" }),
      { ...state("walk", "clip", { clip: "Walking_A" }), at: [320, 120] },
      { ...state("run", "clip", { clip: "Running_A" }), at: [640, 0] },
    ],
    links: [
      transition("start", "idle"),
      transition("idle", "walk", [["speed", "above", 0.2]]),
      transition("walk", "idle", [["speed", "below", 0.2]]),
      transition("walk", "run", [["speed", "above", 5]]),
      transition("run", "walk", [["speed", "below", 5]]),
    ],
  }),
};

/**
 * A strip 0.4 wide that stands two metres tall on the joints Shoulder, Elbow and Hand, a metre apart. Its clip Bend
 * turns the elbow a right angle about Z in a second, and its morph target Wide doubles its width.
 */
export function armModel() {
  const rows = [0, 1, 2];
  const lowered = (metres) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -metres, 0, 1];
  return toGlb(
    model({
      accessors: [
        ["VEC3", floats(...rows.flatMap((y) => [-0.2, y, 0, 0.2, y, 0]))],
        ["VEC4", Uint8Array.from(rows.flatMap((y) => [y, 0, 0, 0, y, 0, 0, 0]))],
        ["VEC4", floats(...rows.flatMap(() => [1, 0, 0, 0, 1, 0, 0, 0]))],
        ["MAT4", floats(...rows.flatMap(lowered))],
        ["SCALAR", floats(0, 1)],
        ["VEC4", floats(0, 0, 0, 1, 0, 0, Math.SQRT1_2, Math.SQRT1_2)],
        ["SCALAR", Uint16Array.of(0, 1, 3, 0, 3, 2, 2, 3, 5, 2, 5, 4)],
        ["VEC3", floats(...rows.flatMap(() => [-0.2, 0, 0, 0.2, 0, 0]))],
      ],
      scenes: [{ nodes: [0, 1] }],
      nodes: [
        { name: "Skin", mesh: 0, skin: 0 },
        { name: "Shoulder", children: [2] },
        { name: "Elbow", translation: [0, 1, 0], children: [3] },
        { name: "Hand", translation: [0, 1, 0] },
      ],
      materials: [
        { doubleSided: true, pbrMetallicRoughness: { baseColorFactor: [1, 0, 0, 1], metallicFactor: 0 } },
      ],
      meshes: [
        {
          extras: { targetNames: ["Wide"] },
          primitives: [
            {
              attributes: { POSITION: 0, JOINTS_0: 1, WEIGHTS_0: 2 },
              indices: 6,
              material: 0,
              targets: [{ POSITION: 7 }],
            },
          ],
        },
      ],
      skins: [{ joints: [1, 2, 3], inverseBindMatrices: 3 }],
      animations: [
        {
          name: "Bend",
          samplers: [{ input: 4, output: 5 }],
          channels: [{ sampler: 0, target: { node: 2, path: "rotation" } }],
        },
      ],
    }),
  );
}

export const named = (scene, name, within = scene.root) =>
  withDescendants([within]).find(({ label }) => label === name);

/** The exact world bounds of a scene's triangles as they are posed, as six numbers. */
export function posedBounds(scene) {
  const [box, point] = [new Box3(), new Vector3()];
  for (const node of scene.nodes.values()) {
    for (const part of node.parts) {
      const { position } = shownGeometry(node, part).attributes;
      for (let at = 0; at < position.count; at++)
        box.expandByPoint(point.fromBufferAttribute(position, at).applyMatrix4(node.worldMatrix()));
    }
  }
  return [...box.min, ...box.max];
}

/** Poses what three has loaded with three's own mixer. */
export function poseWithThree({ scene, animations }, name, time) {
  const mixer = new AnimationMixer(scene);
  const action = mixer.clipAction(animations.find((one) => one.name === name)).setLoop(LoopOnce);
  Object.assign(action, { clampWhenFinished: true }).play();
  mixer.update(time);
  scene.updateMatrixWorld(true);
  return scene;
}
