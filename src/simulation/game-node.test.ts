import { Vector3 } from "three";
import { describe, expect, test } from "vitest";
import { expectClose } from "../../test/support/editor-driver.ts";
import { crate, FLOOR } from "../../test/support/runs.ts";
import { startWorld } from "../../test/support/worlds.ts";
import { field } from "../document/index.ts";
import { defineComponent } from "./index.ts";

/** A quarter turn about Y takes the arm's +X to the world's -Z. */
const NESTED = [
  { id: "arm", name: "Arm", position: [10, 0, 0], rotation: [0, 90, 0], scale: [2, 2, 2], groups: ["limbs"] },
  { id: "hand", name: "Hand", parent: "arm", position: [1, 0, 0] },
  { id: "ring", name: "Ring", parent: "hand", components: { PointLight: { range: 3 } } },
];

describe("transforms", () => {
  test("a part, a method or a whole vector moves the node", async () => {
    const node = (await startWorld({ nodes: [{ id: "a", position: [1, 2, 3] }] })).node("a");
    node.position.y += 1;
    node.position.add(new Vector3(1, 1, 1));
    expect(node.position.toArray()).toEqual([2, 4, 4]);
    node.position.clone().set(9, 9, 9);
    node.rotation = [0, 45, 0];
    node.scale.multiplyScalar(3);
    expect(node.position.toArray()).toEqual([2, 4, 4]);
    expect([node.get("rotation"), node.get("scale")]).toEqual([
      [0, 45, 0],
      [3, 3, 3],
    ]);
    node.position = { x: 5, y: 6 };
    expect(node.get("position")).toEqual([5, 6, 0]);
  });

  test("world positions and axes go through the parents", async () => {
    const hand = (await startWorld({ nodes: NESTED })).node("hand");
    expectClose(hand.worldPosition, [10, 0, -2]);
    expectClose(hand.forward, [-1, 0, 0]);
    expectClose(hand.right, [0, 0, -1]);
    expectClose(hand.up, [0, 1, 0]);
    hand.worldPosition = [14, 0, 0];
    hand.worldPosition.y += 6;
    expectClose(hand.position, [0, 3, 2]);
  });

  test("lookAt turns a nested node's forward to a point of the world", async () => {
    const hand = (await startWorld({ nodes: NESTED })).node("hand");
    hand.lookAt([10, 3, 2]);
    expectClose(hand.forward, [0, 0.6, 0.8]);
  });

  test("a number that is not finite is refused", async () => {
    const node = (await startWorld({ nodes: [{ id: "a" }] })).node("a");
    expect(() => node.position.setX(Number.NaN)).toThrow("position must be finite numbers, not NaN, 0, 0");
    expect(() => node.lookAt(undefined)).toThrow("The point must be finite");
    expect(node.position.toArray()).toEqual([0, 0, 0]);
  });

  test("a frame holds each moved node once, at its last pose", async () => {
    const world = await startWorld({ nodes: NESTED });
    world.node("hand").position.set(4, 5, 6);
    world.node("hand").set("rotation.z", 30);
    const { moved, poses } = world.simulation.takeFrame();
    expect([moved, [...poses]]).toEqual([["hand"], [4, 5, 6, 0, 0, 30]]);
    expect(world.simulation.takeFrame().moved).toEqual([]);
  });
});

describe("the tree and values", () => {
  test("a node knows its relatives and groups", async () => {
    const { node } = await startWorld({ nodes: NESTED });
    expect(node("arm").parent).toBeUndefined();
    expect(node("hand").parent).toBe(node("arm"));
    expect(node("arm").children.map(({ name }) => name)).toEqual(["Hand"]);
    expect([node("arm").child("Ring").id, node("hand").child("Arm")]).toEqual(["ring", undefined]);
    expect([node("arm").groups, node("hand").groups]).toEqual([["limbs"], []]);
  });

  test("get, set, has and hidden", async () => {
    const ring = (await startWorld({ nodes: NESTED })).node("ring");
    expect([ring.has("PointLight"), ring.has("Shape"), ring.has("constructor")]).toEqual([
      true,
      false,
      false,
    ]);
    ring.set("components.PointLight.range", 7);
    ring.set("position", new Vector3(1, 2, 3));
    ring.hidden = true;
    expect([ring.get("components.PointLight.range"), ring.get("position"), ring.hidden]).toEqual([
      7,
      [1, 2, 3],
      true,
    ]);
    ring.hidden = false;
    expect(ring.hidden).toBe(false);
  });

  test("get reads a part of a vector as set names it", async () => {
    const arm = (await startWorld({ nodes: NESTED })).node("arm");
    expect([arm.get("position.x"), arm.get("rotation.1")]).toEqual([10, 90]);
  });

  test("a value that does not fit is refused", async () => {
    const ring = (await startWorld({ nodes: NESTED })).node("ring");
    expect(() => ring.set("components.PointLight.range", "far")).toThrow(/range/);
    expect(() => ring.set("components.PointLight.rnage", 1)).toThrow(/rnage/);
    expect(() => ring.set("parent", "arm")).toThrow('A script can\'t set "parent"');
    expect(ring.get("components.PointLight.range")).toBe(3);
  });

  test("fieldsOf reads defaults and writes through", async () => {
    const Health = defineComponent({ name: "Health", fields: { points: field.number({ default: 10 }) } });
    const world = await startWorld({
      scripts: [Health],
      nodes: [{ id: "a", components: { Health: {} } }, { id: "b" }],
    });
    const health = world.node("a").fieldsOf(Health);
    health.points -= 3;
    expect([health.points, world.node("a").get("components.Health.points")]).toEqual([7, 7]);
    expect({ ...health }).toEqual({ points: 7 });
    expect(world.node("b").fieldsOf(Health)).toBeUndefined();
  });

  test("a camera that is made active takes over", async () => {
    const camera = (id, active) => ({ id, components: { Camera: { active } } });
    const { node } = await startWorld({ nodes: [camera("a", true), camera("b", false)] });
    node("b").set("components.Camera.active", true);
    expect(["a", "b"].map((id) => node(id).get("components.Camera.active"))).toEqual([false, true]);
  });

  test("a freed node goes with all below it, and can no longer be changed", async () => {
    const world = await startWorld({ nodes: NESTED });
    const [hand, ring] = [world.node("hand"), world.node("ring")];
    hand.free();
    hand.free();
    expect(hand.alive).toBe(true);
    world.step();
    hand.position.x = 5;
    ring.hidden = true;
    expect([hand.alive, ring.alive, world.node("arm").children]).toEqual([false, false, []]);
    expect(world.simulation.takeFrame()).toMatchObject({ changes: [{ remove: "hand" }], moved: [] });
  });
});

describe("physics and sound", () => {
  test("a ray passes through its own node and meets the next", async () => {
    const world = await startWorld({
      nodes: [FLOOR, crate("a", [0, 2, 0], { components: { RigidBody: { type: "kinematic" } } })],
    });
    const hit = world.node("a").raycast([0, 5, 0], [0, -3, 0]);
    expect([hit.node.id, hit.distance]).toEqual(["floor", expect.closeTo(5, 4)]);
    expectClose([...hit.point, ...hit.normal], [0, 0, 0, 0, 1, 0], 4);
    expect(world.node("a").raycast([0, 5, 0], [0, -1, 0], { maxDistance: 4 })).toBeUndefined();
    expect(() => world.node("a").raycast([0, 5, 0], [0, 0, 0])).toThrow("A ray needs a direction");
  });

  test("an impulse of 8 N·s takes 4 kg two metres in a second", async () => {
    const world = await startWorld({
      nodes: [
        { id: "b" },
        crate("a", [0, 0, 0], { components: { RigidBody: { mass: 4, gravityScale: 0 } } }),
      ],
    });
    world.node("a").body.applyImpulse([8, 0, 0]);
    expectClose(world.step(60).position("a"), [2, 0, 0], 3);
    expect(world.node("b").body).toBeUndefined();
  });

  test.each(["play", "simulate"])("sound is sent only in Play: %s", async (kind) => {
    const world = await startWorld({ nodes: [{ id: "a" }], options: { kind } });
    world.node("a").playSound();
    world.node("a").playSound("assets/ding.wav", { volume: 0.5 });
    world.node("a").stopSound();
    const sound = { type: "sound", node: "a" };
    const events = [
      { ...sound, action: "play", volume: 1 },
      { ...sound, action: "play", volume: 0.5, file: { path: "assets/ding.wav" } },
      { ...sound, action: "stop" },
    ];
    expect(world.simulation.takeFrame().events).toEqual(kind === "play" ? events : []);
  });
});
