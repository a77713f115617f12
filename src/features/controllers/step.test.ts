import { describe, expect, test } from "vitest";
import { startWorld } from "../../../test/support/worlds.ts";
import { defineComponent } from "../../simulation/index.ts";

const shape = (id, position, Shape, more = {}) => ({ id, position, components: { Shape }, ...more });
const floor = shape("floor", [0, -1, 0], { size: [80, 1, 80] });
const track = (world, steps, id = "hero") => Array.from({ length: steps }, () => world.step().position(id));
const changes = (path, axis) => path.slice(1).map((point, index) => point[axis] - path[index][axis]);
const expectNear = (value, wanted, margin) =>
  expect(Math.abs(value - wanted), `${value} against ${wanted}`).toBeLessThan(margin);

describe.each(["FirstPersonController", "ThirdPersonController"])("%s", (controller) => {
  const start = async (nodes, more = {}, ground = [floor]) =>
    (
      await startWorld({
        nodes: [...ground, { id: "hero", components: { [controller]: {} } }, ...nodes],
        ...more,
      })
    ).step(10);

  test("stands quite still, with an active camera", async () => {
    const world = await start([]);
    const path = track(world, 30);
    expect(path.at(-1)).toEqual(path[0]);
    expectNear(path[0][1], 0, 0.015);
    expect(world.node("hero").child("Camera").get("components.Camera.active")).toBe(true);
  });

  test.each([
    [0.2, 0.3, []],
    [0.3, 0.2, []],
    [0.25, 0.1, []],
    [0.3, 0.25, ["ShiftLeft"]],
  ])("climbs and descends risers of %d on treads of %d %j at full speed", async (riser, tread, keys) => {
    const [height, depth] = [riser * 8, tread * 8];
    const world = await start([
      shape("stairs", [0, 0, -1 - depth / 2], { kind: "stairs", steps: 8, size: [2, height, depth] }),
      shape("landing", [0, 0, -6 - depth], { size: [2, height, 10] }),
    ]);
    const up = track(world.press("KeyW", ...keys), 70);
    expectNear(up.at(-1)[1], height, 0.015);
    expectNear(up.at(-1)[2], ((keys.length > 0 ? -7 : -4) * 70) / 60, 0.1);
    expect(Math.min(...changes(up, 1))).toBeGreaterThan(-0.005);
    const down = track(world.release("KeyW").press("KeyS"), 70);
    expectNear(down.at(-1)[1], 0, 0.015);
    expect(Math.max(...changes(down, 1))).toBeLessThan(0.005);
  });

  test("keeps to a ramp both ways, stands on it, and can't climb a steep one or a high step", async () => {
    const ramp = await start([shape("ramp", [0, 0, -5], { kind: "wedge", size: [2, 6, 8] })]);
    const path = [
      ...track(ramp.press("KeyW"), 90),
      ...track(ramp.release("KeyW"), 20),
      ...track(ramp.press("KeyS"), 60),
    ];
    // A sphere on a slope of 3 in 4 has its lowest point a quarter of its radius above it.
    for (const [, y, z] of path.slice(25)) expectNear(y, (-1 - z) * 0.75 + 0.075, 0.02);
    expectNear(path[109][2], path[90][2], 1e-3);
    for (const block of [{ kind: "wedge", size: [2, 4, 2] }, { size: [2, 0.45, 2] }]) {
      const world = await start([shape("block", [0, 0, -2], block)]);
      expect(Math.max(...track(world.press("KeyW"), 90).map(([, y]) => y))).toBeLessThan(0.05);
    }
  });

  test.each(["auto", "mesh"])(
    "slides along a wall of flush pieces (%s), over tiles, and rests in a corner",
    async (kind) => {
      const piece = (id, position, size) => ({
        id,
        position,
        components: { Shape: { size }, Collider: { shape: kind } },
      });
      const row = Array.from({ length: 8 }, (_, n) => [
        piece(`wall${n}`, [n, 0, -1], [1, 3, 1]),
        piece(`tile${n}`, [n, -1, 0], [1, 1, 4]),
      ]);
      const world = await start([piece("end", [7, 0, 0], [1, 3, 4])], {}, row.flat());
      const path = track(world.press("KeyW", "KeyD"), 170);
      for (const stride of changes(path.slice(0, 120), 0)) expectNear(stride, 4 / 60 / Math.SQRT2, 0.003);
      for (const [, y, z] of path.slice(10)) expect(Math.hypot(y, z + 0.2)).toBeLessThan(0.025);
      for (const axis of [0, 1, 2])
        for (const shake of changes(path.slice(150), axis)) expectNear(shake, 0, 1e-3);
    },
  );

  test.each(["box", "plane"])("walks level on a %s that is 2 km across", async (kind) => {
    const world = await start([], {}, [
      shape("land", [5, kind === "box" ? -1 : 0, 3], { kind, size: [2000, 1, 2000] }),
    ]);
    const path = track(world.press("KeyW"), 120);
    for (const [, y] of path) expectNear(y, 0, 0.015);
    expectNear(path.at(-1)[2], -8, 0.05);
  });

  test("goes through a cut doorway into a trigger", async () => {
    const heard = [];
    const Exit = defineComponent({
      name: "Exit",
      triggerEnter: (_, other) => heard.push(`in ${other.id}`),
      triggerExit: () => heard.push("out"),
    });
    const nodes = [
      shape("wall", [0, 0, -2], { size: [8, 3, 0.4] }),
      shape("door", [0, 0, 0], { size: [0.9, 2, 1], operation: "subtract" }, { parent: "wall" }),
      {
        id: "exit",
        position: [0, 0, -4],
        components: { Collider: { shape: "box", trigger: true }, Exit: {} },
      },
    ];
    const world = await start(nodes, { scripts: [Exit] });
    expectNear(world.press("KeyW").step(90).position("hero")[2], -6, 0.05);
    expect(heard).toEqual(["in hero", "out"]);
    world.node("hero").position = [2, 0, 0];
    expectNear(world.step(60).position("hero")[2], -1.5, 0.03);
  });

  test("jumps to its height, or to a ceiling", async () => {
    const peak = (world) => Math.max(...track(world.press("Space"), 80).map(([, y]) => y));
    const open = await start([]);
    expectNear(peak(open), 1.1, 0.02);
    expectNear(open.position("hero")[1], 0, 0.015);
    expectNear(peak(await start([shape("roof", [0, 2.3, 0], {})])), 0.5, 0.02);
  });

  test("pushes a light crate, and not a heavy one", async () => {
    const pushed = async (mass) => {
      const world = await start([
        { id: "crate", position: [0, 0, -1.5], components: { Shape: {}, RigidBody: { mass } } },
      ]);
      return -1.5 - world.press("KeyW").step(90).position("crate")[2];
    };
    expect(await pushed(10)).toBeGreaterThan(3);
    expect(await pushed(2000)).toBeLessThan(0.02);
  });

  test("rides a moving platform", async () => {
    const lift = {
      id: "lift",
      position: [0, -1, 0],
      components: { Shape: { size: [2, 1, 2] }, RigidBody: { type: "kinematic" } },
    };
    const world = await start([], {}, [lift]);
    world.node("lift").body.velocity = [2, 1, 0];
    const [x, y] = world.step(120).position("hero");
    expectNear(x, 4, 0.05);
    expectNear(y, 2, 0.05);
  });

  test("walks the way that the mouse has turned it", async () => {
    const world = (await start([])).step(1, [600, 0]);
    const [x, , z] = world.press("KeyW").step(60).position("hero");
    expectNear(x, 4, 0.02);
    expectNear(z, 0, 0.02);
    expectNear(world.node("hero").forward.x, 1, 1e-3);
  });
});

test("the third-person camera stays on this side of a wall", async () => {
  const nodes = [
    floor,
    shape("wall", [0, 0, 2.5], { size: [9, 9, 1] }),
    { id: "hero", components: { ThirdPersonController: {} } },
  ];
  const world = await startWorld({ nodes });
  const camera = world.node("hero").child("Camera");
  expectNear(camera.worldPosition.y, 1.5, 0.01);
  world.step(5);
  expectNear(camera.worldPosition.z, 1.8, 0.1);
  world.press("KeyW").step(90);
  expectNear(camera.position.distanceTo({ x: 0, y: 1.5, z: 0 }), 4, 0.01);
});

test("at 144 frames a second, a walker that turns is shown moving evenly", async () => {
  const world = (
    await startWorld({ nodes: [floor, { id: "hero", components: { FirstPersonController: {} } }] })
  )
    .press("KeyW")
    .step(20);
  const path = Array.from({ length: 100 }, () => {
    world.simulation.advance(1 / 144, { controls: [], look: [0.1, 0] });
    return world.position("hero");
  });
  for (const stride of changes(path, 2)) expectNear(stride, -4 / 144, 1e-3);
});

test("Play From Here puts a walker in place of the scene's character", async () => {
  const nodes = [floor, { id: "hero", components: { ThirdPersonController: {} } }];
  const world = await startWorld({ nodes, options: { startAt: { position: [5, 0, 5], heading: 90 } } });
  expectNear(world.press("KeyW").step(60).position("walker")[0], 1, 0.05);
  expect(world.simulation.scene.node("hero")).toBeUndefined();
});

test.each([
  ["3d", 3],
  ["2d", 300],
])("in an empty %s scene, Play From Here gives the walker a floor", async (space, height) => {
  const options = { startAt: { position: [0, height, 0], heading: 0 } };
  const world = await startWorld({ settings: { space }, nodes: [], options });
  expectNear(world.step(45).position("walker")[1], height, height / 100);
  expect(world.press("KeyD").step(30).position("walker")[0]).toBeGreaterThan(height / 3);
});

test("a walker that falls out of the level starts again", async () => {
  const nodes = [{ id: "post", position: [0, -1, 0], components: { Shape: {} } }];
  const world = await startWorld({ nodes, options: { startAt: { position: [0, 0, 0], heading: 0 } } });
  expect(world.press("KeyD").step(60).position("walker")[1]).toBeLessThan(-1);
  const [x, y] = world.release("KeyD").step(120).position("walker");
  expectNear(x, 0, 0.05);
  expectNear(y, 0, 0.05);
});

describe("PlatformerController2D", () => {
  const block = (id, position, width, height, more) => ({
    id,
    position,
    components: { Sprite: { region: [0, 0, width, height], pivot: [0, 1] }, Collider2D: {} },
    ...more,
  });
  const ground = Array.from({ length: 30 }, (_, n) => block(`ground${n}`, [n * 32 - 64, 0, 0], 32, 32));
  const start = async (nodes) =>
    (
      await startWorld({
        settings: { space: "2d" },
        nodes: [...ground, ...nodes],
        options: { startAt: { position: [0, 0, 0], heading: 0 } },
      })
    ).step(10);

  test("runs over tiles and up steps to a wall, with a camera", async () => {
    const steps = [1, 2, 3, 4].map((n) => block(`step${n}`, [100 + n * 12, n * 8, 0], 300, 8));
    const world = await start([...steps, block("wall", [300, 200, 0], 32, 200)]);
    const path = track(world.press("KeyD"), 100, "walker");
    for (const stride of changes(path.slice(0, 70), 0)) expectNear(stride, 220 / 60, 0.1);
    expectNear(path.at(-1)[0], 288, 1);
    expectNear(path.at(-1)[1], 32, 1);
    expect(world.node("walker").child("Camera").get("components.Camera2D.active")).toBe(true);
  });

  test("keeps to a slope, and jumps to its height beside a wall", async () => {
    const slope = await start([block("slope", [50, 0, 0], 600, 20, { rotation: [0, 0, 30] })]);
    const path = [
      ...track(slope.press("KeyD"), 90, "walker"),
      ...track(slope.release("KeyD").press("KeyA"), 50, "walker"),
    ];
    for (const [x, y] of path.slice(20)) expectNear(y, (x + 12 - 50) * Math.tan(Math.PI / 6), 1);
    expect(slope.node("walker").get("components.Sprite.flipX")).toBe(true);
    const wall = (await start([block("wall", [20, 300, 0], 32, 300)])).press("KeyD").step(10);
    expectNear(Math.max(...track(wall.press("Space"), 60, "walker").map(([, y]) => y)), 110, 1);
    expectNear(wall.position("walker")[1], 0, 1);
  });
});
