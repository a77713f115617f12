import { describe, expect, test } from "vitest";
import { expectClose } from "../../test/support/editor-driver.ts";
import { sceneText } from "../../test/support/prefabs.ts";
import { crate, FLOOR } from "../../test/support/runs.ts";
import { startWorld } from "../../test/support/worlds.ts";
import { field } from "../document/index.ts";
import { defineComponent, STEP } from "./index.ts";

const probed = (id, more = {}) => ({ id, name: id, ...more, components: { ...more.components, Probe: {} } });

/** Runs a script on "a", or on the given nodes. `selves` has each one's `self`, and `api` is the world of "a". */
async function run(callbacks = {}, { nodes = [probed("a")], ...rest } = {}) {
  const selves = {};
  const Probe = defineComponent({
    name: "Probe",
    ...callbacks,
    ready(self) {
      selves[self.id] = self;
      return callbacks.ready?.(self);
    },
  });
  const world = await startWorld({ nodes, scripts: [Probe], ...rest });
  return Object.assign(world, { selves, api: selves.a?.world });
}

function recording(names) {
  const calls = [];
  const note = (name) => (self, given) =>
    calls.push([name, self.id, given?.id ?? given].filter(Boolean).join(" "));
  return { calls, callbacks: Object.fromEntries(names.map((name) => [name, note(name)])) };
}

describe("callbacks", () => {
  test("come in order, parents first", async () => {
    const { calls, callbacks } = recording(["ready", "physicsProcess", "process", "exit"]);
    const world = await run(callbacks, { nodes: [probed("b", { parent: "a" }), probed("a")] });
    world.step().simulation.end();
    const forBoth = (name, rest = "") => [`${name} a${rest}`, `${name} b${rest}`];
    expect(calls).toEqual([
      ...forBoth("ready"),
      ...forBoth("physicsProcess", ` ${STEP}`),
      ...forBoth("process", ` ${STEP}`),
      ...forBoth("exit"),
    ]);
  });

  test("a frame has one process and as many steps as fit, and a long one is cut short", async () => {
    const { calls, callbacks } = recording(["physicsProcess", "process"]);
    const { simulation, api } = await run(callbacks);
    simulation.advance(0.01);
    expect(calls.splice(0)).toEqual(["process a 0.01"]);
    simulation.advance(0.01);
    expect(calls.splice(0)).toEqual([`physicsProcess a ${STEP}`, "process a 0.01"]);
    simulation.advance(60);
    expect(api.time).toBeCloseTo(0.27);
  });

  test("each node has its own fields and state", async () => {
    const world = await run(
      {
        fields: { speed: field.number({ default: 6 }) },
        state: () => ({ frames: 0 }),
        process(self, seconds) {
          self.position.x += self.fields.speed * seconds;
          if (++self.state.frames === 30) self.fields.speed *= 2;
        },
      },
      { nodes: [probed("a"), { id: "b", components: { Probe: { speed: 2 } } }] },
    );
    expectClose([world.step(60).position("a")[0], world.position("b")[0]], [9, 3]);
    expect(world.selves.b.state).toEqual({ frames: 60 });
  });

  test("both sides hear of a collision and of a trigger", async () => {
    const { calls, callbacks } = recording([
      "collisionEnter",
      "collisionExit",
      "triggerEnter",
      "triggerExit",
    ]);
    const zone = { position: [0, 2, 0], components: { Collider: { shape: "box", trigger: true } } };
    const world = await run(callbacks, {
      nodes: [probed("floor", FLOOR), probed("zone", zone), probed("a", crate("a", [0, 4, 0]))],
    });
    world.step(120).node("a").body.velocity = [0, 3, 0];
    world.step(12);
    expect(calls.filter((call) => call.split(" ")[1] === "a")).toEqual([
      "triggerEnter a zone",
      "triggerExit a zone",
      "collisionEnter a floor",
      "collisionExit a floor",
    ]);
    expect(calls).toEqual(
      expect.arrayContaining([
        "triggerEnter zone a",
        "triggerExit zone a",
        "collisionEnter floor a",
        "collisionExit floor a",
      ]),
    );
  });

  test("exit comes once, while the freed node can still be read", async () => {
    const seen = [];
    const world = await run(
      { exit: (self) => seen.push([self.id, self.worldPosition.x]) },
      { nodes: [probed("a", { position: [1, 0, 0] }), probed("b", { parent: "a", position: [2, 0, 0] })] },
    );
    world.node("a").free();
    world.step().simulation.end();
    expect(seen).toEqual([
      ["a", 1],
      ["b", 3],
    ]);
  });

  test.each([
    ["simulate", false, [false]],
    ["settle", true, []],
    ["edit", false, []],
    ["edit", true, [true]],
  ])("in a %s run, with runInEditor %s", async (kind, runInEditor, expected) => {
    const seen = [];
    await run({ runInEditor, ready: (self) => seen.push(self.world.isEditing) }, { options: { kind } });
    expect(seen).toEqual(expected);
  });

  test.each(["play", "simulate"])("isPlaying tells a %s run", async (kind) => {
    expect((await run({}, { options: { kind } })).api.isPlaying).toBe(kind === "play");
  });

  test("a throw names the callback and the node, in a timer too", async () => {
    const fail = () => {
      throw new Error("no fuel");
    };
    const world = await run({ process: fail });
    expect(() => world.step()).toThrow('Probe.process on "a": no fuel');
    const timed = await run({ ready: (self) => self.world.after(0, fail) });
    expect(() => timed.step()).toThrow('Probe.timer on "a": no fuel');
  });
});

describe("finding and spawning", () => {
  const files = {
    "prefabs/bolt.scene.json": sceneText("bolt", [probed("tip", { position: [0, 1, 0] })]),
  };

  test("by id, name, group and component", async () => {
    const nodes = [
      probed("a"),
      { id: "n1", name: "Door", groups: ["doors"] },
      { id: "n2", name: "Door", groups: ["doors"] },
    ];
    const world = await run({}, { nodes });
    const { api } = world;
    const ids = (found) => found.map(({ id }) => id);
    expect([api.find("n2").id, api.find("Door").id, api.find("Window")]).toEqual(["n2", "n1", undefined]);
    expect([ids(api.inGroup("doors")), ids(api.withComponent("Probe"))]).toEqual([["n1", "n2"], ["a"]]);
    api.find("Door").free();
    world.step();
    expect(api.find("Door").id).toBe("n2");
  });

  test("a node is spawned under a parent, and its script starts", async () => {
    const world = await run({}, { nodes: [probed("a", { position: [1, 0, 0] })] });
    const spawned = await world.api.spawn(
      { name: "Spark", components: { Probe: {} } },
      { position: [0, 2, 0], rotation: [0, 90, 0], parent: world.selves.a },
    );
    expectClose([...spawned.worldPosition, ...spawned.forward], [1, 2, 0, -1, 0, 0]);
    expect(world.step().selves[spawned.id].name).toBe("Spark");
  });

  test("a prefab is spawned with its inner nodes and scripts, and freed without a trace", async () => {
    const world = await run({}, { files });
    const bolt = await world.api.spawn("prefabs/bolt.scene.json", { position: [5, 0, 0] });
    expectClose(world.step().selves[`${bolt.id}/tip`].worldPosition, [5, 1, 0]);
    bolt.free();
    expect([...world.step().simulation.scene.nodes.keys()]).toEqual(["a"]);
  });

  test("a bad spawn says why", async () => {
    const { api } = await run();
    await expect(api.spawn("prefabs/none.scene.json")).rejects.toThrow("prefabs/none.scene.json");
    expect(() => api.spawn({ id: "a" })).toThrow('The id "a" is already taken');
    expect(() => api.spawn({ components: { PointLight: { range: "far" } } })).toThrow(/range/);
  });
});

describe("time", () => {
  test("timers fire on the step that they are due, until they are ended", async () => {
    const world = await run();
    const { api } = world;
    const fired = [];
    const note = (name) => () => fired.push(`${name} ${Math.round(api.time * 60)}`);
    api.after(1, note("after"));
    api.after(0.5, note("cancelled"))();
    const end = api.every(0.4, note("every"));
    world.step(80);
    end();
    world.step(80);
    expect(fired).toEqual(["every 24", "every 48", "after 60", "every 72"]);
    expect(() => api.after(-1, note("never"))).toThrow("at least 0 seconds");
  });

  test.each([
    ["linear", 2],
    ["in", 0.5],
    ["out", 3.5],
    [undefined, 1.25],
  ])("a quarter of the way through a tween to 8 with ease %s", async (ease, expected) => {
    const world = await run();
    const done = world.api.tween("position.y", 8, { seconds: 1, ease });
    expectClose(world.step(15).position("a"), [0, expected, 0]);
    expect(world.step(45).position("a")).toEqual([0, 8, 0]);
    await done;
  });

  test("tweens take vectors and other nodes' fields, and a later one takes over", async () => {
    const world = await run(
      {},
      { nodes: [probed("a"), { id: "lamp", components: { PointLight: { range: 2 } } }] },
    );
    const second = { seconds: 1, ease: "linear" };
    world.api.tween("scale", [3, 5, 7], second);
    world.api.tween("components.PointLight.range", 6, { ...second, node: world.node("lamp") });
    expectClose(
      [...world.step(30).node("a").scale, world.node("lamp").get("components.PointLight.range")],
      [2, 3, 4, 4],
    );
    world.api.tween("scale", [2, 1, 2], second);
    expectClose(world.step(30).node("a").scale, [2, 2, 3]);
    expect(() => world.api.tween("name", 1, second)).toThrow('Can\'t tween "name"');
    expect(() => world.api.tween("scale.x", 1, { seconds: 1, ease: "bouncy" })).toThrow(
      "linear, in, out, inOut",
    );
  });

  test("a whole number is tweened in whole steps", async () => {
    const world = await run({ fields: { score: field.number({ integer: true }) } });
    world.api.tween("components.Probe.score", 10, { seconds: 1, ease: "linear" });
    expect(world.step(20).selves.a.fields.score).toBe(3);
  });

  test("each run has the same random numbers", async () => {
    const [first, second] = [await run(), await run()].map(({ api }) =>
      Array.from({ length: 50 }, api.random),
    );
    expect(first).toEqual(second);
    expect(new Set(first.filter((value) => value >= 0 && value < 1)).size).toBe(50);
  });
});

describe("signals", () => {
  test("carry a value and its sender, and end with their node as its timers do", async () => {
    const world = await run({}, { nodes: [probed("a"), probed("b")] });
    const heard = [];
    const other = world.selves.b.world;
    other.on("coin", (value, sender) => heard.push(`${value} from ${sender.id}`));
    other.on("coin", () => heard.push("ended"))();
    other.after(1, () => heard.push("timer"));
    world.api.emit("coin", 5);
    world.api.emit("other", 6);
    world.node("b").free();
    world.step(90).api.emit("coin", 7);
    expect(heard).toEqual(["5 from a"]);
  });
});

describe("input", () => {
  test("an action goes down and up once, however many of its keys do", async () => {
    const events = [];
    const world = await run({ input: (_, event) => events.push(event) });
    const { input } = world.api;
    world.press("KeyW", "ArrowUp").step().release("KeyW").step(1, [3, -4]);
    expect([input.pressed("forward"), input.axis("forward", "back"), input.look.toArray()]).toEqual([
      true,
      -1,
      [3, -4],
    ]);
    world.release("ArrowUp").step();
    expect(events).toEqual([true, false].map((pressed) => ({ action: "forward", pressed })));
    expect(input.look.toArray()).toEqual([0, 0]);
    expect(() => input.pressed("fly")).toThrow('There is no input action "fly"');
  });

  test("a tap between two steps is just pressed once in each kind of callback", async () => {
    const seen = [];
    const note = (name) => (self) => self.world.input.justPressed("jump") && seen.push(name);
    const world = await run({ process: note("process"), physicsProcess: note("physicsProcess") });
    world.simulation.advance(0.001, {
      controls: [
        ["Space", 1],
        ["Space", 0],
      ],
      look: [0, 0],
    });
    world.step(3);
    expect(seen).toEqual(["process", "physicsProcess"]);
  });

  test("the project's actions replace and add to the built-in ones, and a stick has a strength", async () => {
    const manifest = { plinth: 1, input: { jump: ["KeyJ"], dash: ["LeftStickUp"] } };
    const { simulation, api } = await run({}, { files: { "plinth.json": JSON.stringify(manifest) } });
    const { input } = api;
    simulation.advanceOneStep({
      controls: [
        ["Space", 1],
        ["LeftStickUp", 0.25],
      ],
      look: [0, 0],
      pointer: [0.1, 0.9],
    });
    expect([input.pressed("jump"), input.pressed("dash"), input.strength("dash")]).toEqual([
      false,
      false,
      0.25,
    ]);
    expect(input.pointer.toArray()).toEqual([0.1, 0.9]);
    input.lockPointer();
    expect(simulation.takeFrame().events).toEqual([{ type: "pointer", locked: true }]);
  });
});

describe("changeScene", () => {
  const files = { "scenes/next.scene.json": sceneText("next", []) };

  test("is asked for in Play, and only for a scene that exists", async () => {
    const { api, simulation } = await run({}, { files });
    expect(() => api.changeScene("scenes/none.scene.json")).toThrow(
      "There is no scene scenes/none.scene.json",
    );
    expect(() => api.changeScene("plinth.json")).toThrow("There is no scene plinth.json");
    api.changeScene("./scenes/next.scene.json");
    expect(simulation.nextScene).toBe("scenes/next.scene.json");
  });

  test("is only told of in Simulate", async () => {
    const { api, simulation } = await run({}, { files, options: { kind: "simulate" } });
    api.changeScene("scenes/next.scene.json");
    expect(simulation.nextScene).toBeUndefined();
    expect(simulation.takeFrame().events[0].message).toContain("Only Play does that");
  });
});
