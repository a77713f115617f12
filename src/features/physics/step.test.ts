import { Vector3 } from "three";
import { describe, expect, test } from "vitest";
import { startWorld } from "../../../test/support/worlds.ts";
import { resourceTable } from "../../document/index.ts";
import { subtreeBounds } from "../../scene/index.ts";
import { defineComponent, PHYSICS } from "../../simulation/index.ts";

const floor = { id: "floor", position: [0, -1, 0], components: { Shape: { size: [60, 1, 60] } } };
const crate = (id, position, components = {}, more = {}) => ({
  id,
  position,
  components: { Shape: {}, RigidBody: {}, ...components },
  ...more,
});
const material = (id, values) => ({ id, type: "PhysicsMaterial", ...values });
const madeOf = (id) => ({ Collider: { material: { res: id } } });
const heightOf = (world, id) => world.position(id)[1];

function boundsOf({ simulation }, id) {
  simulation.flush();
  return subtreeBounds([simulation.scene.requireNode(id)]);
}

function listener() {
  const heard = [];
  const names = ["collisionEnter", "collisionExit", "triggerEnter", "triggerExit"];
  const callbacks = names.map((name) => [name, (_, other) => heard.push(`${name} ${other.id}`)]);
  return { heard, scripts: [defineComponent({ name: "Ear", ...Object.fromEntries(callbacks) })] };
}

describe("bodies", () => {
  test("one falls half of g t², and there is no ground", async () => {
    const world = (await startWorld({ nodes: [crate("crate", [0, 3, 0])] })).step(60);
    expect(heightOf(world, "crate")).toBeCloseTo(3 - 9.81 / 2, 1);
    expect(world.node("crate").body.velocity.y).toBeCloseTo(-9.81, 3);
    expect(world.node("crate").body.mass).toBeCloseTo(100, 3);
  });

  test("a stack comes to rest, and is then no longer placed", async () => {
    const world = await startWorld({ nodes: [floor, crate("a", [0, 0.2, 0]), crate("b", [0, 1.5, 0])] });
    const { simulation } = world.step(300);
    expect(heightOf(world, "b")).toBeCloseTo(1, 2);
    expect(simulation.takeFrame().isAtRest).toBe(true);
    expect(world.step().simulation.takeFrame().moved).toEqual([]);
  });

  test.each([
    ["scaled", {}, { scale: [2, 0.5, 3] }],
    ["mirrored", {}, { scale: [1, -2, 1], rotation: [20, 30, 0] }],
    ["under a turned, scaled parent", { scale: [2, 2, 2], rotation: [30, 40, 10] }, {}],
    ["under a mirrored parent", { scale: [-1, 1, 1], rotation: [0, 40, 20] }, { rotation: [10, 0, 0] }],
    ["under an uneven parent", { scale: [3, 1, 1] }, { rotation: [0, 0, 30] }],
  ])("one that is %s lands flat on the floor as it is drawn", async (_, parent, own) => {
    const nodes = [
      floor,
      { id: "group", position: [0, 4, 0], ...parent },
      crate("crate", [0, 0, 0], {}, { parent: "group", ...own }),
    ];
    const world = (await startWorld({ nodes })).step(400);
    expect(boundsOf(world, "crate").min.y).toBeCloseTo(0, 2);
    expect(world.simulation.abilities.find(PHYSICS).isAtRest).toBe(true);
  });

  test("a sheared box and a squashed ball are met where they are drawn", async () => {
    const world = await startWorld({
      nodes: [
        { id: "wide", scale: [3, 1, 1] },
        { id: "sheared", parent: "wide", rotation: [0, 0, 45], components: { Shape: {} } },
        { id: "ball", position: [9, 0, 0], scale: [2, 0.5, 2], components: { Shape: { kind: "sphere" } } },
        { id: "eye" },
      ],
    });
    const top = (x) => world.node("eye").raycast([x, 9, 0], [0, -1, 0]).point.y;
    expect(top(0)).toBeCloseTo(Math.SQRT1_2, 3);
    expect(top(-1)).toBeCloseTo(Math.SQRT1_2 + 1 / 3, 3);
    expect(top(9.6)).toBeCloseTo(0.25 + 0.25 * 0.8, 1.7);
  });

  test("geometry below a body is part of it, and a body below it moves by itself", async () => {
    const world = await startWorld({
      nodes: [
        floor,
        { id: "table", position: [0, 3, 0], components: { RigidBody: { mass: 7 } } },
        { id: "leg", parent: "table", position: [0, -1, 0], components: { Shape: {} } },
        crate("balloon", [5, 0, 0], { RigidBody: { gravityScale: 0 } }, { parent: "table" }),
      ],
    });
    world.step(200);
    expect(heightOf(world, "table")).toBeCloseTo(1, 2);
    expect(world.node("table").body.mass).toBeCloseTo(7, 3);
    expect(new Vector3(...world.position("balloon")).distanceTo(new Vector3(5, 3, 0))).toBeLessThan(1e-3);
  });

  test("a model collides by its triangles, falls as one body, and can be turned off", async () => {
    const corners = [0, 1, 2, 3, 4, 5, 6, 7].map((n) => `v ${(n & 1) * 2 - 1} ${n & 2} ${(n & 4) / 2 - 1}`);
    const faces = ["1 2 6 5", "3 7 8 4", "1 3 4 2", "5 6 8 7", "1 5 7 3", "2 4 8 6"].map(
      (face) => `f ${face}`,
    );
    const model = (id, position, components) => ({
      id,
      position,
      components,
      instance: { path: "cube.obj" },
    });
    const world = await startWorld({
      files: { "cube.obj": [...corners, ...faces].join("\n") },
      nodes: [
        floor,
        model("solid", [0, 0, 0]),
        model("falling", [0, 3, 0], { RigidBody: {} }),
        model("ghost", [5, 0, 0], { Collider: { shape: "none" } }),
        crate("crate", [5, 3, 0]),
      ],
    });
    world.step(200);
    expect(heightOf(world, "falling")).toBeCloseTo(2, 1.7);
    expect(heightOf(world, "crate")).toBeCloseTo(0, 2);
  });

  test("a plane stops a small, fast body, and shapes of no size do no harm", async () => {
    const kinds = ["box", "sphere", "wedge", "stairs", "cylinder", "plane"];
    const flat = kinds.flatMap((kind, index) =>
      [
        [0, 0, 0],
        [1, 0, 1],
        [0, 1, 0],
      ].map((scale, row) =>
        crate(`${kind}${row}`, [index * 3 + 3, 1, row * 3], { Shape: { kind } }, { scale }),
      ),
    );
    const plane = { id: "plane", components: { Shape: { kind: "plane", size: [60, 1, 60] } } };
    const world = await startWorld({
      nodes: [plane, crate("pebble", [0, 40, 0], { Shape: { size: [0.1, 0.1, 0.1] } }), ...flat],
    });
    world.step(300);
    expect(boundsOf(world, "pebble").min.y).toBeCloseTo(0, 1.7);
    for (const { id } of flat) expect(heightOf(world, id), id).toBeGreaterThan(-0.1);
  });

  test("a shower of small boxes stays on a thin floor", async () => {
    const boxes = Array.from({ length: 100 }, (_, n) =>
      crate(
        `b${n}`,
        [(n % 10) * 4 - 20, 1 + n * 0.37, Math.floor(n / 10) * 4 - 20],
        { Shape: { size: [0.2, 0.2, 0.2] } },
        { rotation: [(n % 2) * n * 13, n * 7, (n % 2) * n * 5] },
      ),
    );
    const world = (
      await startWorld({
        nodes: [{ id: "thin", components: { Shape: { size: [200, 0.05, 200] } } }, ...boxes],
      })
    ).step(260);
    expect(boxes.filter(({ id }) => heightOf(world, id) < 0)).toEqual([]);
  });

  test.each(["cylinder", "wedge"])("thin plates (%s) that land flat stay on a plane", async (kind) => {
    const plates = Array.from({ length: 25 }, (_, n) =>
      crate(`p${n}`, [(n % 5) * 4, 1 + n / 5, Math.floor(n / 5) * 4], {
        Shape: { kind, size: [1, 0.02, 1] },
      }),
    );
    const world = (
      await startWorld({
        nodes: [{ id: "plane", components: { Shape: { kind: "plane", size: [60, 1, 60] } } }, ...plates],
      })
    ).step(120);
    expect(plates.filter(({ id }) => heightOf(world, id) < -0.05)).toEqual([]);
  });

  test("a hidden shape collides, and one with collide off does not", async () => {
    const off = { id: "off", position: [0, 2, 0], components: { Shape: { collide: false } } };
    const world = await startWorld({ nodes: [{ ...floor, hidden: true }, off, crate("crate", [0, 4, 0])] });
    expect(heightOf(world.step(200), "crate")).toBeCloseTo(0, 2);
  });

  test("between steps it is shown part of the way, and turning it then does not hold it back", async () => {
    const Spin = defineComponent({
      name: "Spin",
      process: (self) => {
        self.rotation.y += 100;
      },
    });
    const nodes = [
      crate("crate", [0, 0, 0], { RigidBody: { gravityScale: 0, lockRotation: true }, Spin: {} }),
    ];
    const world = await startWorld({ nodes, scripts: [Spin] });
    world.node("crate").body.velocity.x = 60;
    world.simulation.advance(1.25 / 60);
    expect(world.position("crate")[0]).toBeCloseTo(0.25, 4);
    for (let frame = 0; frame < 4; frame++) world.simulation.advance(1 / 60);
    expect(world.position("crate")[0]).toBeCloseTo(4.25, 4);
    expect(world.node("crate").rotation.toArray()).toEqual([0, 500, 0]);
  });

  test("a force lasts one step, and an impulse acts at once", async () => {
    const world = await startWorld({
      nodes: [crate("crate", [0, 0, 0], { RigidBody: { mass: 2, gravityScale: 0 } })],
    });
    const { body } = world.node("crate");
    body.applyImpulse([4, 0, 0]);
    body.applyForce([0, 120, 0]);
    world.step(5);
    expect(body.velocity.distanceTo(new Vector3(2, 1, 0))).toBeLessThan(1e-4);
    expect(() => body.moveAndSlide([1, 0, 0])).toThrow(
      'needs a kinematic body, and that of "crate" is dynamic',
    );
    world.node("crate").free();
    world.step();
    body.applyImpulse([1, 0, 0]);
    expect(body.mass).toBe(0);
  });

  test("two runs give the same numbers", async () => {
    const pile = Array.from({ length: 30 }, (_, n) =>
      crate(`c${n}`, [(n % 2) / 3, n * 1.5 + 1, 0], {}, { rotation: [n * 7, n * 31, 0] }),
    );
    const run = async () => [
      ...(await startWorld({ nodes: [floor, ...pile] })).step(200).simulation.takeFrame().poses,
    ];
    const first = await run();
    expect(first).toHaveLength(180);
    expect(await run()).toEqual(first);
  });
});

describe("surfaces", () => {
  test.each([false, true])(
    "a ball bounces to the square of its bounce (with a ray at a moved node each step: %s)",
    async (probes) => {
      const ball = crate("ball", [0, 4, 0], { Shape: { kind: "sphere" }, ...madeOf("rubber") });
      const post = { id: "post", position: [9, 0, 0], components: { Shape: {} } };
      const world = await startWorld({
        nodes: [floor, ball, post],
        resources: [material("rubber", { bounce: 0.8 })],
      });
      const heights = Array.from({ length: 130 }, () => {
        if (probes) {
          world.node("post").position.x += 0.01;
          world.node("post").raycast([9, 9, 0], [0, -1, 0]);
        }
        return heightOf(world.step(), "ball");
      });
      expect(Math.abs(Math.max(...heights.slice(60)) - 4 * 0.64)).toBeLessThan(0.2);
    },
  );

  test("a small ball bounces as a large one does", async () => {
    const ball = crate("ball", [0, 4, 0], {
      Shape: { kind: "sphere", size: [0.1, 0.1, 0.1] },
      ...madeOf("rubber"),
    });
    const world = await startWorld({
      nodes: [floor, ball],
      resources: [material("rubber", { bounce: 0.8 })],
    });
    const heights = Array.from({ length: 130 }, () => heightOf(world.step(), "ball"));
    expect(Math.abs(Math.max(...heights.slice(60)) - 4 * 0.64)).toBeLessThan(0.2);
  });

  test.each([0.2, 0.7])("on a slope of 30°, friction %d leaves g (sin − μ cos)", async (friction) => {
    const nodes = [
      { id: "slope", rotation: [0, 0, 30] },
      ...[floor, crate("crate", [0, 0, 0])].map((node) => ({
        ...node,
        parent: "slope",
        components: { ...node.components, ...madeOf("it") },
      })),
    ];
    const world = (await startWorld({ nodes, resources: [material("it", { friction })] })).step(60);
    expect(world.node("crate").body.velocity.length()).toBeCloseTo(
      Math.max(0, 9.81 * (0.5 - friction * Math.cos(Math.PI / 6))),
      1,
    );
  });

  test.each(["auto", "mesh"])("a crate slides over flush tiles (%s) without snagging", async (shape) => {
    const tiles = Array.from({ length: 20 }, (_, n) => ({
      id: `t${n}`,
      position: [n, -1, 0],
      components: { Shape: { size: [1, 1, 4] }, Collider: { shape } },
    }));
    const world = await startWorld({
      nodes: [...tiles, crate("crate", [0.3, 0, 0], madeOf("ice"))],
      resources: [material("ice", { friction: 0 })],
    });
    world.step(20).node("crate").body.velocity.x = 5;
    const heights = Array.from({ length: 180 }, () => heightOf(world.step(), "crate"));
    expect(Math.max(...heights)).toBeLessThan(0.01);
    expect(world.node("crate").body.velocity.x).toBeGreaterThan(4.9);
  });

  test("layers decide what collides and what a ray meets", async () => {
    const shelf = {
      id: "shelf",
      position: [0, 2, 0],
      components: { Shape: { size: [9, 1, 9] }, Collider: { layer: 2 } },
    };
    const nodes = [
      floor,
      shelf,
      crate("held", [2, 4, 0]),
      crate("through", [-2, 4, 0], { Collider: { collidesWith: ["1"] } }),
    ];
    const world = await startWorld({ nodes });
    const ray = (options) => world.node("held").raycast([2, 9, 0], [0, -1, 0], options);
    expect(ray()).toMatchObject({ distance: 6, node: { id: "shelf" }, normal: { y: 1 } });
    expect(ray({ layers: [1] }).node.id).toBe("floor");
    expect(ray({ maxDistance: 5 })).toBeUndefined();
    world.step(200);
    expect(heightOf(world, "held")).toBeCloseTo(3, 2);
    expect(heightOf(world, "through")).toBeCloseTo(0, 2);
  });
});

describe("contacts", () => {
  test("a body of many parts tells once of each node, and of one that is freed", async () => {
    const { heard, scripts } = listener();
    const zone = {
      id: "zone",
      position: [0, 2, 0],
      components: { Collider: { shape: "box", trigger: true } },
    };
    const world = await startWorld({
      scripts,
      nodes: [floor, zone, crate("stairs", [0, 4, 0], { Shape: { kind: "stairs" }, Ear: {} })],
    });
    world.step(200);
    expect(heard).toEqual(["triggerEnter zone", "triggerExit zone", "collisionEnter floor"]);
    expect(world.node("stairs").raycast([0, 9, 0], [0, -1, 0]).node.id).toBe("floor");
    expect(world.node("stairs").raycast([0, 9, 0], [0, -1, 0], { triggers: true }).node.id).toBe("zone");
    world.node("floor").set("components.Shape.size", [50, 1, 50]);
    world.step(5).node("floor").free();
    world.step(30);
    expect(heard.slice(3)).toEqual(["collisionExit floor"]);
    expect(heightOf(world, "stairs")).toBeLessThan(-1);
  });
});

describe("live changes", () => {
  const resting = async (under = floor) =>
    (
      await startWorld({ nodes: [{ id: "group" }, { ...under, parent: "group" }, crate("crate", [0, 0, 0])] })
    ).step(200);

  test("moving a floor's parent wakes what slept on it", async () => {
    const world = await resting();
    expect(world.node("crate").body.sleeping).toBe(true);
    world.node("group").position.y = -2;
    expect(heightOf(world.step(120), "crate")).toBeCloseTo(-2, 2);
  });

  test("a script teleports a body, changes its type, and takes it away", async () => {
    const world = await resting();
    const node = world.node("crate");
    node.position = [5, 5, 0];
    node.set("components.RigidBody.type", "static");
    expect(world.step(30).position("crate")).toEqual([5, 5, 0]);
    node.set("components.RigidBody.type", "dynamic");
    node.scale = [2, 2, 2];
    expect(heightOf(world.step(200), "crate")).toBeCloseTo(0, 2);
    expect(node.body.mass).toBeCloseTo(800, 1);
    node.set("components.RigidBody", null);
    expect(node.body).toBeUndefined();
    expect(world.node("floor").raycast([5, 9, 0], [0, -1, 0]).distance).toBeCloseTo(7, 2);
  });

  test("a kinematic platform carries what rests on it", async () => {
    const world = await resting({
      ...floor,
      components: { ...floor.components, RigidBody: { type: "kinematic" } },
    });
    for (let step = 0; step < 120; step++) {
      world.node("group").position.x += 1 / 60;
      world.step();
    }
    // It slips v² / 2μg while it gathers speed.
    expect(world.position("crate")[0]).toBeCloseTo(2 - 1 / (2 * 0.6 * 9.81), 1);
  });

  test("an edit of a material reaches the bodies that use it", async () => {
    const world = await startWorld({
      nodes: [crate("crate", [0, 0, 0], madeOf("it"))],
      resources: [material("it", {})],
    });
    world
      .step()
      .simulation.scene.document.transact("Edit", (edit) =>
        edit.put(resourceTable, material("it", { density: 700 })),
      );
    expect(world.node("crate").body.mass).toBeCloseTo(700, 2);
  });

  test("a spawned body falls, and a ray meets it at once", async () => {
    const world = await resting();
    world.simulation.add(crate("new", [4, 2, 0]));
    expect(world.node("crate").raycast([4, 9, 0], [0, -1, 0]).node.id).toBe("new");
    expect(heightOf(world.step(120), "new")).toBeCloseTo(0, 2);
  });
});

describe("joints", () => {
  const joined = async (Joint, more = []) =>
    startWorld({
      nodes: [crate("arm", [0, 0, 0], { Joint, RigidBody: { mass: 10, linearDamping: 1 } }), ...more],
    });

  test("a hinge swings to its limit, and its motor turns at the speed asked", async () => {
    const world = await joined({
      type: "hinge",
      anchor: [-2, 0, 0],
      axis: [0, 0, 1],
      limited: true,
      min: -30,
      max: 60,
    });
    expect(world.step(200).node("arm").rotation.z).toBeCloseTo(-30, 0);
    world.node("arm").set("components.Joint.motorSpeed", 45);
    world.node("arm").set("components.Joint.motorForce", 1e5);
    expect(Math.abs(world.step(60).node("arm").rotation.z - 15)).toBeLessThan(1.5);
    expect(world.step(120).node("arm").rotation.z).toBeCloseTo(60, 0);
  });

  test.each([
    [{ type: "slider", axis: [1, 1, 0], limited: true, min: -Math.SQRT2, max: 0 }, [-1, -1, 0]],
    [{ type: "rope", otherAnchor: [0, 1, 0], length: 3 }, [0, -2, 0]],
    [{ type: "spring", otherAnchor: [0, 2, 0], stiffness: 200, damping: 40 }, [0, -98.1 / 200, 0]],
    [{ type: "ball", anchor: [0, 3, 0] }, [0, 0, 0]],
  ])("%j rests at %j", async (joint, rest) => {
    const world = (await joined(joint)).step(400);
    expect(new Vector3(...world.position("arm")).distanceTo(new Vector3(...rest))).toBeLessThan(0.03);
  });

  test("a fixed joint keeps how two bodies stood, until one is freed", async () => {
    const post = crate("post", [2, 0, 0], { RigidBody: { type: "static" } }, { rotation: [10, 50, 0] });
    const world = (await joined({ other: { node: "post" } }, [post])).step(60);
    expect(new Vector3(...world.position("arm")).length()).toBeLessThan(0.01);
    expect(world.node("arm").rotation.length()).toBeLessThan(0.5);
    world.node("post").free();
    expect(heightOf(world.step(60), "arm")).toBeLessThan(-2);
  });
});

test("settling drops only the loose nodes, each as one body", async () => {
  const part = (id, position) => ({
    id,
    parent: "pair",
    position,
    components: { Shape: { collide: false } },
  });
  const world = await startWorld({
    options: { kind: "settle", loose: ["pair", "empty"] },
    nodes: [
      floor,
      crate("held", [9, 3, 0]),
      { id: "empty" },
      { id: "pair", position: [0, 3, 0] },
      part("a", [-1, 0, 0]),
      part("b", [1, 0, 0]),
    ],
  });
  expect(world.step().simulation.abilities.find(PHYSICS).isAtRest).toBe(false);
  expect(world.step(300).simulation.abilities.find(PHYSICS).isAtRest).toBe(true);
  expect(heightOf(world, "pair")).toBeCloseTo(0, 2);
  expect(world.position("held")).toEqual([9, 3, 0]);
});

describe("in 2D", () => {
  const settings = { space: "2d" };
  const sprite = (id, position, components, more) => ({
    id,
    position,
    components: { Sprite: {}, ...components },
    ...more,
  });
  const ground = sprite("ground", [0, -16, 0], { Collider2D: {} }, { scale: [40, 1, 1] });

  test("a sprite falls at 981 px/s², through plain sprites and onto a collider", async () => {
    const nodes = [
      ground,
      sprite("cloud", [0, 300, 0]),
      sprite("box", [0, 600, 5], { RigidBody: {} }, { scale: [-1, 2, 1] }),
    ];
    const world = await startWorld({ settings, nodes });
    expect(world.step(60).node("box").body.velocity.y).toBeCloseTo(-981, 1);
    expect(heightOf(world.step(200), "box")).toBeCloseTo(32, 0);
    expect(world.position("box")[2]).toBe(5);
    expect(world.node("box").body.mass).toBeCloseTo(0.32 * 0.64 * 100, 2);
    const { points, colors } = world.simulation.takeFrame(true).debugLines;
    expect(points.length / 3).toBe(colors.length / 4);
    expect(Math.max(...points)).toBeCloseTo(640, 1);
  });

  test("ellipses, triggers, hinges and rays work as in 3D", async () => {
    const { heard, scripts } = listener();
    const world = await startWorld({
      settings,
      scripts,
      nodes: [
        ground,
        { id: "zone", position: [0, 100, 0], components: { Collider2D: { shape: "circle", trigger: true } } },
        sprite(
          "egg",
          [0, 200, 0],
          { RigidBody: {}, Collider2D: { shape: "circle" }, Ear: {} },
          { scale: [2, 1, 1] },
        ),
        sprite("arm", [300, 300, 0], {
          RigidBody: {},
          Joint: { type: "hinge", anchor: [-50, 0, 0], limited: true, min: -30 },
        }),
      ],
    });
    world.step(200);
    expect(heard).toEqual(["triggerEnter zone", "triggerExit zone", "collisionEnter ground"]);
    expect(heightOf(world, "egg")).toBeCloseTo(16, 0);
    expect(world.node("arm").rotation.z).toBeCloseTo(-30, 0);
    expect(world.node("egg").raycast([-200, 50], [0, -1]).distance).toBeCloseTo(50, 3);
  });
});
