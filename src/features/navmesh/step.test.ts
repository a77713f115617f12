import { Vector3 } from "three";
import { expect, test } from "vitest";
import { expectClose } from "../../../test/support/editor-driver.ts";
import { bakedWorld, block, floor, WALL } from "../../../test/support/navmesh.ts";
import { startWorld } from "../../../test/support/worlds.ts";
import { defineComponent } from "../../simulation/index.ts";

const walker = (values, more = {}) => ({
  id: "walker",
  position: [-5, 0, 0],
  ...more,
  components: { NavAgent: values, ...more.components },
});
const toPoint = (point, values) => ({ goal: "point", point, speed: 2, ...values });

/** Where the walker is after each step. */
const trailOf = (world, steps) => Array.from({ length: steps }, () => world.step().position("walker"));

test("an agent walks at its speed, faces its way, and says once that it has arrived", async () => {
  const world = await bakedWorld([floor(), walker(toPoint([5, 0, 0]))]);
  expectClose(world.step(60).position("walker"), [-3, 0, 0], 2);
  const { agent, forward } = world.node("walker");
  expectClose([...forward, ...agent.velocity, agent.remaining], [1, 0, 0, 2, 0, 0, 8], 2);
  expect([agent.state, world.heard]).toEqual(["walking", []]);
  expectClose(world.step(300).position("walker"), [5, 0, 0], 2);
  expect([agent.state, world.heard]).toEqual(["arrived", ["arrived walker"]]);
});

test("it goes round a wall, under a parent that is turned and scaled", async () => {
  const group = { id: "group", rotation: [0, 180, 0], scale: [2, 2, 2] };
  const world = await bakedWorld([
    floor(),
    WALL,
    group,
    walker(toPoint([5, 0, 0]), { parent: "group", position: [2.5, 0, 0] }),
  ]);
  const trail = trailOf(world, 540);
  for (const [x, , z] of trail) expect(Math.abs(x) > 1.2 || z > 5.2).toBe(true);
  expectClose(trail.at(-1), [5, 0, 0], 2);
});

test("it follows a node that moves, stops short of it, and rests when the node goes", async () => {
  const world = await bakedWorld([
    floor(),
    { id: "prey" },
    walker({ target: { node: "prey" }, stopDistance: 1 }),
  ]);
  expectClose(world.step(120).position("walker"), [-1, 0, 0], 2);
  world.node("prey").position = [-1, 0, 6];
  expectClose(world.step(150).position("walker"), [-1, 0, 5], 2);
  expect(world.heard).toEqual(["arrived walker", "arrived walker"]);
  world.node("prey").free();
  expect(world.step(2).node("walker").agent.state).toBe("idle");
});

const ISLANDS = [block("west", [-6, -1, 0], [8, 1, 8]), block("east", [6, -1, 0], [8, 3, 8])];
const LINK = { id: "link", position: [-2.5, 0, 0], components: { NavLink: { end: [5, 2, 0] } } };

test("it gets as near as it can to a goal out of reach, and says that it is blocked", async () => {
  const world = await bakedWorld([...ISLANDS, walker(toPoint([5, 2, 0]))]);
  expect(world.step(200).position("walker")[0]).toBeCloseTo(-2.4, 0);
  expect([world.node("walker").agent.state, world.heard]).toEqual(["blocked", ["blocked walker"]]);
});

test("it jumps a link in an arc, and lands before it heeds a stop", async () => {
  const world = await bakedWorld([...ISLANDS, LINK, walker(toPoint([5, 2, 0]))]);
  const { agent } = world.node("walker");
  // 2.5 m to the link, and half of its 5.39 m.
  const [x, y] = world.step(156).position("walker");
  expect(agent.state).toBe("crossing");
  expectClose([x, y], [0, 1 + 0.5 + 2 / 3], 1);
  agent.stop();
  expectClose(world.step(200).position("walker"), [2.5, 2, 0], 2);
  expect([agent.state, world.heard]).toEqual(["idle", []]);
});

test("one that a script has moved finds its way from there", async () => {
  const world = await bakedWorld([floor(), walker(toPoint([5, 0, 0]))]);
  world.step(30).node("walker").position = [5, 0, 4];
  expectClose(world.step(60).position("walker"), [5, 0, 2], 2);
});

test("with a body, it enters triggers and does not fall over", async () => {
  const entered = [];
  const Gate = defineComponent({ name: "Gate", triggerEnter: (_, other) => entered.push(other.id) });
  const gate = {
    id: "gate",
    position: [0, 0.5, 0],
    components: { Collider: { shape: "box", trigger: true }, Gate: {} },
  };
  const body = { components: { Shape: { kind: "capsule", size: [0.7, 1.8, 0.7] }, RigidBody: {} } };
  const world = await bakedWorld([floor(), gate, walker(toPoint([5, 0, 0]), body)], [Gate]);
  expectClose([...world.step(330).position("walker"), ...world.node("walker").up], [5, 0, 0, 0, 1, 0], 2);
  expect(entered).toEqual(["walker"]);
});

test("a script asks for paths, and sends an agent on its rounds", async () => {
  const stops = [];
  const Rounds = defineComponent({
    name: "Rounds",
    ready(self) {
      self.agent.goTo([-5, 0, 3]);
      self.world.on("arrived", (_, sender) => {
        stops.push(new Vector3().copy(sender.worldPosition).round().toArray());
        if (stops.length === 1) self.agent.goTo(self.world.find("post"));
      });
    },
  });
  const nodes = [
    floor(),
    WALL,
    { id: "post", position: [-8, 0, 3] },
    walker({}, { components: { Rounds: {} } }),
  ];
  const world = await bakedWorld(nodes, [Rounds]);
  const self = world.node("walker");
  expect(self.findPath([5, 0, 0]).length).toBeGreaterThan(15);
  expect(self.findPath([5, 0, 0], [5, 0, 4]).length).toBeCloseTo(4, 2);
  expect([self.findPath([50, 0, 0]), self.nearestWalkable([50, 0, 0]), world.node("post").agent]).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
  expectClose(self.nearestWalkable([-11, 1, 2]), [-9.6, 0, 2], 0);
  expect(() => self.agent.goTo([Number.NaN, 0, 0])).toThrow("The goal must be finite numbers");
  world.step(150);
  expect(stops).toEqual([
    [-5, 0, 3],
    [-8, 0, 3],
  ]);
});

test("with no navmesh, an agent stays, and the run says why", async () => {
  const world = await startWorld({ nodes: [floor(), walker(toPoint([5, 0, 0]))] });
  expect(world.step(10).position("walker")).toEqual([-5, 0, 0]);
  expect(world.simulation.takeEvents().map(({ message }) => message)).toEqual([
    `"walker" can't walk. The scene has no navmesh. Bake one in Navmesh mode.`,
  ]);
  expect(() => world.node("walker").findPath([0, 0, 0])).toThrow("The scene has no navmesh");
});
