import fc from "fast-check";
import { Euler, MathUtils, Quaternion } from "three";
import { describe, expect, test } from "vitest";
import {
  animator,
  armModel,
  clip,
  KNIGHT_FILES,
  named,
  posedBounds,
  poseWithThree,
  state,
  track,
  transition,
} from "../../../test/support/animation.ts";
import { corpusFile, corpusTest } from "../../../test/support/corpus.ts";
import { expectClose } from "../../../test/support/editor-driver.ts";
import { loadWithThree, measure } from "../../../test/support/gltf-checks.ts";
import { crate, FLOOR } from "../../../test/support/runs.ts";
import { startWorld } from "../../../test/support/worlds.ts";
import { defineComponent } from "../../simulation/index.ts";
import { blendWeights } from "./blend-weights.ts";
import { Motion } from "./motions.ts";
import { anglesOf, turnOf } from "./turns.ts";

const slide = (id, to, duration = 1, events = []) =>
  clip(
    id,
    duration,
    [
      track([], "position", [
        [0, [0, 0, 0]],
        [duration, to],
      ]),
    ],
    events,
  );
const hold = (id, at, duration = 1) => clip(id, duration, [track([], "position", [[0, at]])]);

function listener(...signals) {
  const heard = [];
  const Ear = defineComponent({
    name: "Ear",
    fields: {},
    ready: ({ world }) =>
      signals.map((signal) => world.on(signal, (value, sender) => heard.push([signal, value, sender.id]))),
  });
  return { heard, scripts: [Ear], ear: { id: "ear", components: { Ear: {} } } };
}

test("turns and angles agree with three's, at the poles too", () => {
  const angle = fc.oneof(fc.constantFrom(-90, 0, 90, 180), fc.integer({ min: -720, max: 720 }));
  fc.assert(
    fc.property(fc.tuple(angle, angle, angle), (angles) => {
      const ofThree = (given) =>
        new Quaternion().setFromEuler(new Euler(...given.map(MathUtils.degToRad), "YXZ"));
      expectClose(turnOf(angles), ofThree(angles).toArray(), 9);
      expect(ofThree(anglesOf(turnOf(angles).map((part) => part * 3))).angleTo(ofThree(angles))).toBeLessThan(
        1e-6,
      );
    }),
  );
});

describe.each([
  ["characters/knight/Knight.glb", ["Running_A", "Death_A", "2H_Melee_Attack_Spin"]],
  ["characters/fox/Fox.glb", ["Run", "Survey"]],
])("%s", (file, clips) => {
  corpusTest(
    "is posed as three's own loader and mixer pose it, within the bounds that rays and culling use",
    async () => {
      const bytes = corpusFile(file);
      for (const name of clips) {
        const world = await startWorld({
          files: { "a.glb": bytes },
          nodes: [{ id: "a", instance: { path: "a.glb" }, components: { Animator: { autoplay: name } } }],
        });
        const { scene } = world.step(25).simulation;
        const { min, max } = measure(poseWithThree(await loadWithThree(bytes), name, 25 / 60));
        const size = max[1] - min[1];
        expectClose(
          posedBounds(scene).map((value) => value / size),
          [...min, ...max].map((value) => value / size),
          4,
        );
        const bounds = [...scene.nodes.values()]
          .map((node) => node.worldBounds())
          .reduce((all, one) => all.union(one));
        expect([...bounds.min].every((value, axis) => value <= min[axis] + 1e-3)).toBe(true);
        expect([...bounds.max].every((value, axis) => value >= max[axis] - 1e-3)).toBe(true);
      }
    },
  );
});

corpusTest("a model's morph clip gives the weights that three's mixer does", async () => {
  const gltf = corpusFile("gltf-features/morph-stress/MorphStressTest.gltf");
  const world = await startWorld({
    files: { "a.gltf": gltf },
    nodes: [{ id: "a", instance: { path: "a.gltf" }, components: { Animator: { autoplay: "TheWave" } } }],
  });
  const { scene } = world.step(40).simulation;
  const [node] = scene.withComponent("Morph");
  globalThis.ProgressEvent ??= Event;
  const theirs = poseWithThree(await loadWithThree(gltf), "TheWave", 40 / 60).getObjectByProperty(
    "isMesh",
    true,
  );
  expect(Math.max(...theirs.morphTargetInfluences)).toBeGreaterThan(0.3);
  expectClose(Object.values(node.record.components.Morph.weights), theirs.morphTargetInfluences);
});

describe("an authored clip", () => {
  const play = (tracks, components = {}, more = {}) =>
    startWorld({
      nodes: [
        { id: "a", components: { ...animator(["one"], { autoplay: "one", loop: false }), ...components } },
      ],
      resources: [clip("one", 1, tracks)],
      ...more,
    });

  test.each([
    ["step", {}, 0],
    ["linear", {}, 2],
    // 8 × (3t² − 2t³), and with a handle of slope 16, 16 × t(1 − t)² more.
    ["bezier", {}, 1.25],
    ["bezier", { out: [16, 0, 0] }, 3.5],
  ])("goes a quarter of the way by a %s key %j as worked out on paper", async (shape, handles, x) => {
    const world = await play([
      track([], "position", [
        [0, [0, 0, 0], { shape, ...handles }],
        [1, [8, 0, 0]],
      ]),
    ]);
    expectClose(world.step(15).position("a"), [x, 0, 0]);
    expectClose(world.step(90).position("a"), [8, 0, 0]);
  });

  test("makes whole turns by its angles, and takes the short way if told to", async () => {
    const keys = [
      [0, [0, 0, 0]],
      [1, [0, 300, 0]],
    ];
    expect((await play([track([], "rotation", keys)])).step(45).node("a").rotation.y).toBeCloseTo(225);
    expect(
      (await play([track([], "rotation", keys, { shortest: true })])).step(45).node("a").rotation.y,
    ).toBeCloseTo(-45);
  });

  test("drives numbers within their range, colours and switches, and the drawing side hears of them", async () => {
    const world = await play(
      [
        track([], "components.PointLight.intensity", [
          [0, 1, { shape: "bezier", out: [-100] }],
          [1, 1],
        ]),
        track([], "components.PointLight.color", [
          [0, "#000000"],
          [1, "#ff8000"],
        ]),
        track([], "hidden", [
          [0, false],
          [0.4, true],
        ]),
      ],
      { PointLight: {} },
    );
    const node = world.step(30).node("a");
    expect([
      node.get("components.PointLight.intensity"),
      node.get("components.PointLight.color"),
      node.hidden,
    ]).toEqual([0, expect.stringMatching(/^#(7f|80)4000$/), true]);
    expect(world.simulation.takeFrame().changes).toContainEqual({ set: "a", path: ["hidden"], value: true });
    world.step(40).simulation.takeFrame();
    expect(world.step(5).simulation.takeFrame()).toMatchObject({ changes: [], moved: [] });
  });

  test("leaves out a track that is malformed or has no node, and plays the rest", async () => {
    const world = await play([
      track(["gone"], "position", [[0, [1, 1, 1]]]),
      { node: [], path: "scale", keys: [{ time: "soon" }, null] },
      track([], "components.Nothing.here", [[0, 1]]),
      track([], "position", [[0, [3, 0, 0]]]),
    ]);
    expect(world.step(2).position("a")).toEqual([3, 0, 0]);
  });

  test("moves a kinematic platform that carries a crate up", async () => {
    const lift = {
      Shape: { size: [3, 0.2, 3] },
      RigidBody: { type: "kinematic" },
      ...animator(["up"], { autoplay: "up", loop: false }),
    };
    const world = await startWorld({
      nodes: [{ id: "lift", components: lift }, crate("box", [0, 0.2, 0])],
      resources: [slide("up", [0, 2, 0], 2)],
    });
    expect(world.step(200).position("box")[1]).toBeCloseTo(2.2, 1);
  });
});

test("each event comes once in each play, however the frames fall", () => {
  const times = fc.array(fc.integer({ min: 0, max: 8 }), { minLength: 1, maxLength: 4 });
  const frames = fc.array(fc.integer({ min: 1, max: 20 }), { minLength: 1, maxLength: 40 });
  fc.assert(
    fc.property(times, frames, fc.boolean(), fc.boolean(), (eighths, steps, loop, isBackwards) => {
      const events = eighths.map((time, at) => ({ time: time / 8, signal: String(at) }));
      const motion = new Motion(
        "",
        () => ({ clips: [{ duration: 1, events }], weights: [1] }),
        loop,
        isBackwards ? -1 : 1,
      );
      const counts = events.map(() => 0);
      for (const step of steps) motion.advance(step / 16, ({ signal }) => counts[signal]++);
      const played = steps.reduce((sum, step) => sum + step, 0) / 16;
      const wanted = events.map(({ time }) => {
        const first = isBackwards ? 1 - time : time;
        return loop ? Math.max(Math.ceil(played - first), 0) : Number(played > first || played >= 1);
      });
      expect(counts).toEqual(wanted);
    }),
    { numRuns: 500 },
  );
});

describe("a script", () => {
  async function start() {
    const { heard, scripts, ear } = listener("creak", "animationEnded");
    const world = await startWorld({
      scripts,
      nodes: [
        ear,
        { id: "house" },
        { id: "door", parent: "house", position: [0, 0, 1], components: animator(["open", "far"]) },
      ],
      resources: [
        slide("open", [4, 0, 0], 1, [{ time: 0.5, signal: "creak", value: "loud" }]),
        hold("far", [0, 8, 0]),
      ],
    });
    return { world, heard, door: world.node("house").animator };
  }

  test("plays a clip, hears its events and its end, and stops it back to the authored pose", async () => {
    const { world, heard, door } = await start();
    door.play("open");
    expectClose(world.step(90).position("door"), [4, 0, 0]);
    expect([door.playing, door.hasEnded, door.time, door.clipNames]).toEqual([
      "open",
      true,
      1,
      ["open", "far"],
    ]);
    expect(heard).toEqual([
      ["creak", "loud", "door"],
      ["animationEnded", "open", "door"],
    ]);
    door.stop({ fade: 0.5 });
    expectClose(world.step(15).position("door"), [2, 0, 0.5]);
    expect(world.step(16).position("door")).toEqual([0, 0, 1]);
  });

  test("cross-fades, and turns a clip round from where it is", async () => {
    const { world, door } = await start();
    door.play("open");
    world.step(30);
    door.play("open", { speed: -1 });
    expectClose(world.step(15).position("door"), [1, 0, 0]);
    world.step(30);
    door.play("far", { fade: 1, loop: true });
    expectClose(world.step(15).position("door"), [0, 2, 0]);
  });

  test("is told the clips that there are when it asks for another", async () => {
    const { door } = await start();
    expect(() => door.play("shut")).toThrow('"door" has no clip "shut". It has open, far.');
  });

  test("sees what is parented to a joint follow it", async () => {
    const files = { "arm.glb": armModel() };
    const arm = {
      id: "arm",
      position: [5, 0, 0],
      instance: { path: "arm.glb" },
      components: { Animator: { autoplay: "Bend", loop: false } },
    };
    const hand = named((await startWorld({ files, nodes: [arm] })).simulation.scene, "Hand").id;
    const world = await startWorld({
      files,
      nodes: [arm, { id: "torch", parent: hand, position: [0, 0.5, 0] }],
    });
    expectClose(world.step(70).position("torch"), [3.5, 1, 0]);
  });
});

test("blend weights add up to one, are exact on a point, and are linear between neighbours on a line", () => {
  const place = fc.tuple(fc.integer({ min: -9, max: 9 }), fc.integer({ min: -9, max: 9 }));
  fc.assert(
    fc.property(fc.uniqueArray(place, { minLength: 1, selector: String }), place, (points, at) => {
      expect(blendWeights(points, at).reduce((sum, weight) => sum + weight)).toBeCloseTo(1);
      expect(blendWeights(points, points[0])[0]).toBe(1);
    }),
  );
  const line = [0, 4, 7].map((x) => [x, 0]);
  expectClose(blendWeights(line, [5, 0]), [0, 2 / 3, 1 / 3]);
  expect(blendWeights(line, [90, 0])).toEqual([0, 0, 1]);
});

describe("a graph", () => {
  const keys = {
    speed: { type: "number" },
    side: { type: "number" },
    hit: { type: "trigger" },
    alarm: { type: "boolean", shared: true },
  };
  const clips = [
    hold("rest", [0, 0, 0]),
    hold("east", [6, 0, 0], 0.5),
    hold("north", [0, 0, -6]),
    hold("up", [0, 6, 0], 0.25),
  ];
  async function start(nodes, links) {
    const components = animator(
      clips.map(({ id }) => id),
      { graph: { res: "graph" } },
    );
    const graph = {
      id: "graph",
      type: "AnimationGraph",
      blackboard: { res: "board" },
      nodes: [state("start", "start"), ...nodes],
      links,
    };
    const world = await startWorld({
      nodes: ["a", "b"].map((id) => ({ id, components })),
      resources: [...clips, graph, { id: "board", type: "Blackboard", keys }],
    });
    return { world: world.step(), a: world.node("a"), b: world.node("b") };
  }
  const single = (id, more) => state(id, "clip", { clip: id, ...more });

  test("takes a transition when all its conditions hold, over its cross-fade, for that node alone", async () => {
    const { world, a, b } = await start(
      [single("rest"), single("east")],
      [
        transition("start", "rest"),
        transition(
          "rest",
          "east",
          [
            ["speed", "above", 2],
            ["alarm", "on"],
          ],
          { fade: 0.5 },
        ),
      ],
    );
    a.blackboard.set("speed", 3);
    expect(world.step(5) && a.animator.playing).toBe("rest");
    world.simulation.takeFrame();
    b.blackboard.set("alarm", true);
    expectClose(world.step(10).position("a"), [2, 0, 0]);
    expect([a.animator.playing, b.animator.playing]).toEqual(["east", "rest"]);
    expect(world.simulation.takeFrame().events.map(({ data }) => data)).toEqual([
      { node: "a", state: "east", transition: "#rest-east" },
      { board: "board", values: { alarm: true } },
    ]);
  });

  test("spends a trigger from Any State, and comes back at the end of the state", async () => {
    const { world, a } = await start(
      [state("any", "any"), single("rest"), single("up", { loop: false })],
      [
        transition("start", "rest"),
        transition("any", "up", [["hit", "on"]], { fade: 0 }),
        transition("up", "rest", [], { fade: 0 }),
      ],
    );
    a.blackboard.set("hit", true);
    expect([world.step(14).position("a"), a.blackboard.get("hit")]).toEqual([[0, 6, 0], false]);
    expect(world.step(4).position("a")).toEqual([0, 0, 0]);
    a.animator.play("east", { fade: 0 });
    expect(world.step(10).position("a")).toEqual([6, 0, 0]);
    expect([world.step(50).position("a"), a.animator.playing]).toEqual([[0, 0, 0], "rest"]);
  });

  test("blends along one key and over two", async () => {
    const line = state("move", "blend1d", {
      key: "speed",
      smoothing: 0,
      points: [
        { clip: "rest", at: 0 },
        { clip: "east", at: 3 },
      ],
    });
    const one = await start([line], [transition("start", "move")]);
    one.a.blackboard.set("speed", 1);
    expectClose(one.world.step().position("a"), [2, 0, 0]);
    const points = [
      ["rest", [0, 0]],
      ["east", [1, 0]],
      ["north", [0, 1]],
    ].map(([name, at]) => ({ clip: name, at }));
    const two = await start(
      [state("move", "blend2d", { x: "side", y: "speed", points })],
      [transition("start", "move")],
    );
    for (const key of ["side", "speed"]) two.a.blackboard.set(key, 1);
    expect(two.world.step().position("a")[0]).toBeLessThan(2.5);
    expectClose(two.world.step(60).position("a"), [3, 0, -3]);
  });

  test("does not hang on a ring of transitions that all hold, or fail on a key that is missing", async () => {
    const always = [["speed", "equals", 0]];
    const { world, a } = await start(
      [single("rest"), single("east"), single("up")],
      [
        transition("start", "rest"),
        transition("rest", "east", always),
        transition("east", "rest", always),
        transition("rest", "up", [["nothing", "off"]], { priority: 5 }),
      ],
    );
    expect(Array.from({ length: 3 }, () => world.step() && a.animator.playing)).toEqual([
      "east",
      "rest",
      "east",
    ]);
  });

  test("has a blackboard that refuses an unknown key and a value of another type", async () => {
    const { a } = await start([single("rest")], [transition("start", "rest")]);
    expect(() => a.blackboard.get("sped")).toThrow('no key "sped". It has speed, side, hit, alarm.');
    expect(() => a.blackboard.set("speed", "fast")).toThrow('The key "speed" is a number');
    expect(() => a.blackboard.set("speed", Number.NaN)).toThrow("NaN");
  });
});

corpusTest("the third-person controller drives the Knight through idle, walk and run", async () => {
  const world = await startWorld({
    files: { ...KNIGHT_FILES, "knight.glb": corpusFile("characters/knight/Knight.glb") },
    nodes: [
      { ...FLOOR, scale: [200, 1, 200] },
      { id: "hero", components: { ThirdPersonController: {} } },
      {
        id: "knight",
        parent: "hero",
        instance: { path: "knight.glb" },
        components: { Animator: { graph: { path: "moves.animation-graph.json" } } },
      },
    ],
  });
  const after = (stepped) => stepped.step(20).node("knight").animator.playing;
  expect([
    after(world),
    after(world.press("KeyW")),
    after(world.press("ShiftLeft")),
    after(world.release("KeyW")),
  ]).toEqual(["idle", "walk", "run", "idle"]);
});
