// How the random user comes to each gesture, and the ways in which one can end.
import { expect } from "vitest";
import { handleProviders, modes, pointerHandlers } from "../../../src/editor/index.ts";
import { planted, selectElements, terrain, toolsOf } from "./moves.ts";

const EMPTY_CORNER = { x: 30, y: 30 };
const FLAT_TYPES = ["Sprite", "Camera2D", "PointLight2D", "AudioSource2D", "Collider2D", "Text2D"];

function lookDownAt(user, [x, y, z], distance = 5) {
  user.lookAt([x + distance / 2, y + distance, z + distance], [x, y, z]);
  return [x, y, z];
}

/** Makes a node, away from the crowd, and looks at it. */
async function alone(user, node) {
  const [x, , z] = user.point(8);
  const position = user.scene.is2d ? [10 * x, 10 * z, 0] : [x + 40, 0, z - 2];
  const id = await user.made({ components: { Shape: {} }, position, ...node });
  if (user.scene.is2d) user.lookAt([position[0], position[1], 600], position);
  else lookDownAt(user, position);
  return { id, position };
}

function anyHandle(user, fits) {
  return user.dice.pick(user.api.view.handles().filter(({ id }) => fits(id))) ?? EMPTY_CORNER;
}

const isOfGizmo = (id) => /^(move|rotate|scale)\./.test(id);

const gizmo = (tool, ready) => async (user) => {
  await ready(user);
  await user.prepare("gizmo.tool", { tool });
  await user.prepare("snap.set", { enabled: user.dice.chance(0.3) });
  return { at: anyHandle(user, isOfGizmo) };
};

async function inFlatScene(user) {
  await user.prepare("scene.new", { space: "2d" });
  await alone(user, { components: { Sprite: { region: [0, 0, 40, 40] } } });
}

async function onElements(user, kind = user.dice.pick(["vertex", "edge", "face"])) {
  const { id } = await alone(user);
  await selectElements(user, kind);
  return user.above(id);
}

/** The values that bring a component's handles out, and into view. */
const WITH_HANDLES = {
  Collider: { shape: "box" },
  Collider2D: { shape: "rectangle", size: [200, 200] },
  SpotLight: { range: 2 },
  NavAgent: { goal: "point", point: [40, 0, 0] },
};

const handleOf = (component) => async (user) => {
  if (FLAT_TYPES.includes(component)) await user.prepare("scene.new", { space: "2d" });
  await alone(user, { components: { [component]: WITH_HANDLES[component] ?? {} } });
  await user.prepare("gizmo.tool", { tool: "select" });
  for (const id of ["colliders", "reach"]) await user.prepare("view.overlay", { id, on: true });
  if (component === "NavAgent") lookDownAt(user, WITH_HANDLES.NavAgent.point);
  return { at: anyHandle(user, (id) => !isOfGizmo(id)) };
};

const SURFACES = {
  async terrain(user) {
    const id = await terrain(user);
    // Level ground has nothing to smooth or wear away.
    await user.prepare("terrain.stroke", {
      tool: "sculpt",
      points: [user.above(id)],
      brush: { radius: 1, strength: 1 },
    });
    return id;
  },
  foliage: (user) => planted(user),
  async paint(user) {
    const { id } = await alone(user);
    const options = { color: "#00ff00" };
    await user.prepare("paint.stroke", {
      tool: "paint",
      points: [user.above(id)],
      brush: { radius: 0.3 },
      options,
    });
    return id;
  },
  navmesh: (user) => user.nodeWith("Shape"),
};

const withTool = (mode, tool) => async (user) => {
  const at = lookDownAt(user, user.above(await SURFACES[mode](user)), mode === "paint" ? 3 : 12);
  await user.prepare("selection.clear");
  await user.prepare(`${mode}.tool`, { tool });
  return { at };
};

const byCommand = (command, kind) => async (user) => ({ at: await onElements(user, kind), command });

/** Each is `[who must take the press, how to come to it]`. One that a command begins has no taker. */
export function gesturesOf(user) {
  const { registry } = user.editor;
  const tools = registry
    .all(modes)
    .flatMap(({ id: mode }) =>
      toolsOf(user, mode).map((tool) => [
        `${mode} ${tool}`,
        [
          mode === "foliage" && tool === "select" ? "foliage-instances" : `mode.${mode}`,
          withTool(mode, tool),
        ],
      ]),
    );
  const transforms = ["move", "rotate", "scale"].flatMap((tool) => [
    [`${tool} nodes`, ["gizmo", gizmo(tool, alone)]],
    [`${tool} in 2D`, ["gizmo", gizmo(tool, inFlatScene)]],
    [`${tool} elements`, ["gizmo", gizmo(tool, (one) => onElements(one, "face"))]],
  ]);
  const withHandles = new Set([
    "Carrier",
    "PointLight",
    ...registry.all(handleProviders).map(({ component }) => component),
  ]);
  const handles = [...withHandles].map((component) => [
    `handle of ${component}`,
    ["handles", handleOf(component)],
  ]);
  return new Map([...tools, ...transforms, ...handles, ...Object.entries(OTHERS)]);
}

const OTHERS = {
  "box select": ["select", async () => ({ at: EMPTY_CORNER, reach: 600 })],
  "box select in 2D": ["select", (user) => inFlatScene(user).then(() => ({ at: EMPTY_CORNER, reach: 600 }))],
  "box select elements": [
    "elements",
    (user) => onElements(user).then(() => ({ at: EMPTY_CORNER, reach: 600 })),
  ],
  orbit: ["camera", async (user) => ({ at: user.point(), button: user.dice.pick(["middle", "right"]) })],
  "pan in 2D": [
    "flat-camera",
    (user) => inFlatScene(user).then(() => ({ at: EMPTY_CORNER, button: "middle" })),
  ],
  compass: ["orientation", async (user) => ({ at: { x: user.editor.viewport.size.width - 50, y: 50 } })],
  "draw a shape": [
    "mode.blockout",
    async (user) => {
      await user.prepare("blockout.draw", {
        kind: user.dice.pick(["box", "stairs", "sphere", "arch", "plane"]),
      });
      return { at: lookDownAt(user, user.point()) };
    },
  ],
  "drag the figure": [
    "figure",
    async (user) => {
      const [x, y, z] = lookDownAt(user, [-40, 0, user.dice.whole(-9, 9)]);
      await user.prepare("measure.figure", { at: [x, y, z] });
      return { at: [x, y + 1.2, z] };
    },
  ],
  "pick a cutter": [
    "operands",
    async (user) => {
      const { id, position } = await alone(user);
      await user.made({
        parent: id,
        position: [0, 0.5, 0],
        scale: [0.5, 2, 0.5],
        components: { Shape: { operation: "subtract" } },
      });
      await user.prepare("selection.set", { ids: [id] });
      await user.prepare("gizmo.tool", { tool: "select" });
      return { at: [position[0], 2.5, position[2]] };
    },
  ],
  "pick a joint": [
    "joints",
    async (user) => {
      await alone(user, { components: undefined, instance: { path: "assets/arm.glb" } });
      return { at: anyHandle(user, (id) => id.startsWith("joint.")) };
    },
  ],
  tape: [undefined, byCommand("measure.tape")],
  extrude: [undefined, byCommand("mesh.extrude", "face")],
  inset: [undefined, byCommand("mesh.inset", "face")],
  bevel: [undefined, byCommand("mesh.bevel", "edge")],
  "loop cut": [undefined, byCommand("mesh.loopCut", "edge")],
  knife: [undefined, byCommand("mesh.knife", "face")],
};

/** The handlers and modes that can take a press. */
export function takersOf({ editor: { registry } }) {
  return [
    ...registry.all(pointerHandlers).flatMap(({ id, press }) => (press ? id : [])),
    ...registry.all(modes).flatMap(({ id, press }) => (press ? `mode.${id}` : [])),
  ];
}

function wander(user, reach = 60) {
  for (let move = 0; move < 3; move++) {
    if (user.dice.chance(0.2)) user.hold({ [user.dice.pick(["shift", "mod", "alt"])]: true });
    user.moveBy(user.dice.between(-reach / 6, reach / 2), user.dice.between(-reach / 6, reach / 3));
  }
  user.hold({});
}

/** Some gestures take several clicks, and one that wants more than these is left by Escape. */
function finish(user, button) {
  user.release(button);
  for (let click = 0; click < 3 && user.editor.input.gesture.value; click++) {
    wander(user, 30);
    user.press().release();
  }
  if (user.editor.input.gesture.value) user.key("Enter").key("Escape");
}

/** These change no scene. Any other has not been done until its release has made an edit. */
const ONLY_LOOKS = /select|pick|orbit|pan|compass|figure|tape|navmesh path/;

/** `interrupt` runs some command while the button is down. */
export async function performGesture(user, name, [taker, ready], ending, interrupt) {
  const { input } = user.editor;
  const { at, button = "left", reach, command } = await ready(user);
  user.trail.push(`gesture ${name}, ended by ${ending}`);
  if (user.isCareless) user.editor.cancelGesture();
  const before = user.text();
  user.moveTo(at);
  if (command) await user.attempt(command);
  if (!command || ["tape", "knife"].includes(name)) user.press(button);
  const takenBy = input.gesture.value ? input.taken?.by.id : "nobody";
  wander(user, reach);
  user.painted();
  if (ending === "escape") user.key("Escape");
  if (ending === "undo") await user.attempt("edit.undo");
  if (ending === "command") await interrupt();
  wander(user, reach);
  finish(user, button);
  await user.wait(0.5).settle();
  if (ending === "escape") expect(user.text()).toBe(before);
  expect([input.gesture.value, user.tab.document.openTransaction]).toEqual([undefined, undefined]);
  const key = `${name}: ${ending}`;
  if (takenBy !== taker) user.refusals.set(key, `The press went to ${takenBy}`);
  else if (ending === "release" && !ONLY_LOOKS.test(name) && user.text() === before)
    user.refusals.set(key, "It changed nothing");
  else user.done.add(key);
}
