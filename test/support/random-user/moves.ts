// How the random user comes to each command. A move readies the editor, and gives the command's arguments.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { componentTypes, resourceTypes } from "../../../src/document/index.ts";
import { commands, keyBindings } from "../../../src/editor/index.ts";
import { writeFiles } from "../cli.ts";
import { FLAT_SCENE } from "../fixtures.ts";
import { PROTOTYPE_KEYS } from "../hostile-text.ts";
import { toGlb, triangle } from "../models.ts";
import { each, none } from "./move-table.ts";
import { anyValue } from "./values.ts";

const POST = "prefabs/post.scene.json";

const withIds = (user) => ({ ids: user.ids() });
const withSelection = async (user) => void (await user.prepare("selection.set", withIds(user)));
const typeOf = (user, point) => user.dice.pick(user.editor.registry.all(point));
const box = (user, more) => user.made({ components: { Shape: {} }, ...more });

/** For a command whose own schema says all: choices, switches and numbers in a range. */
function bySchema(user, id) {
  const { properties = {}, required = [] } = z.toJSONSchema(user.editor.registry.find(commands, id).args);
  const value = ({ enum: values, type, minimum = 0.25, maximum = 99 }) => {
    if (values) return user.dice.pick(values);
    if (type === "boolean") return user.dice.chance();
    const number = user.dice.between(minimum, Math.min(maximum, minimum + 4));
    return type === "integer" ? Math.round(number) : number;
  };
  const given = Object.keys(properties).filter((name) => required.includes(name) || user.dice.chance());
  return Object.fromEntries(given.map((name) => [name, value(properties[name])]));
}

async function scratchScene(user) {
  await user.prepare("scene.new", { space: user.dice.pick(["2d", "3d"]) });
  await user.made({ name: user.name() });
  const path = `scratch/${user.freshName()}.scene.json`;
  await user.prepare("scene.saveAs", { path });
  await user.made({ name: user.name() });
  return path;
}

function setting(user) {
  const { dice } = user;
  const ids = user.ids();
  const [name] = dice.shuffled(Object.keys(user.scene.node(ids[0])?.record.components ?? {}));
  const fields = Object.entries(user.editor.registry.find(componentTypes, name)?.fields ?? {});
  const [key, spec] = dice.pick(fields.filter(([, { hidden }]) => !hidden)) ?? [];
  if (spec && dice.chance(0.6))
    return { ids: [ids[0]], path: `components.${name}.${key}`, value: anyValue(user, spec) };
  const [path, value] = dice.pick([
    ["position", user.point()],
    ["rotation", user.point(90)],
    ["scale", [dice.pick([1, 2, -1, 0]), 1, dice.pick([1, 0.5])]],
    ["name", user.name()],
    ["groups", [user.name()]],
    ["hidden", dice.chance(0.3)],
    ["parent", user.id()],
  ]);
  return { ids, path, value };
}

async function componentOf(user) {
  const type = user.dice.pick(["Shape", "PointLight", "RigidBody", "Carrier", "Animator"]);
  return { ids: [await user.nodeWith(type)], type };
}

const SCENES = {
  ...each("scene.new", bySchema),
  ...each("scene.open asset.open", (user) => ({ path: user.file(".scene.json") })),
  ...each("scene.save scene.download", none),
  "scene.saveAs": async (user) => ({ path: `${(await scratchScene(user)).split(".")[0]}b.scene.json` }),
  ...each("scene.close scene.reload", async (user) => {
    await scratchScene(user);
    return { discard: true };
  }),
  async "scene.reconcile"(user) {
    const path = await scratchScene(user);
    if (user.tab.path === path) {
      const scene = JSON.parse(readFileSync(join(user.folder, path), "utf8"));
      writeFiles(user.folder, {
        [path]: JSON.stringify({ ...scene, nodes: [...scene.nodes, { id: "theirs" }] }),
      });
      await user.editor.project.refresh();
    }
    return { take: user.dice.pick(["merge", "mine", "theirs"]) };
  },
  "scene.export": (user) => ({
    path: `out/${user.freshName()}.glb`,
    preset: user.dice.pick(["three", "godot", "bevy", "blender"]),
  }),
  "edit.undo": async (user) => void (await user.made({})),
  "edit.redo": async (user) => void (await user.prepare("edit.undo")),
  "history.jump": (user) => ({ step: Math.max(0, user.history.length - user.dice.whole(0, 12)) }),
  async "merge.resolve"(user) {
    const conflicts = [{ path: ["position"], ours: [0, 0, 0], theirs: user.point() }];
    return { id: await user.made({ conflicts }), take: user.dice.pick(["ours", "theirs"]) };
  },
};

const NODES = {
  "node.add": (user) => ({
    ...(user.dice.chance(0.3) && { id: user.dice.pick(PROTOTYPE_KEYS) }),
    name: user.name(),
    parent: user.id(),
    components: { [typeOf(user, componentTypes).name]: {} },
  }),
  "node.create": (user) => ({ node: { name: user.name(), components: { Shape: {} } }, at: user.point() }),
  "node.set": setting,
  ...each("node.lock node.delete node.duplicate node.group node.drop edit.copy edit.cut", withIds),
  ...each("selection.set gizmo.pin scope.enter scope.leave", withIds),
  "node.reparent": (user) => ({ ...withIds(user), parent: user.dice.chance(0.8) ? user.id() : null }),
  "node.colliders": (user) => ({ id: user.id() }),
  "edit.paste": async (user) => void (await user.prepare("edit.copy", withIds(user))),
  "component.add": (user) => ({ ...withIds(user), type: typeOf(user, componentTypes).name }),
  ...each("component.remove component.reset component.copy", componentOf),
  async "component.paste"(user) {
    await user.prepare("component.copy", await componentOf(user));
    return withIds(user);
  },
  ...each("selection.all snap.toggle mode.select", none),
  "selection.clear": withSelection,
  ...each("snap.set snap.askStep gizmo.tool gizmo.pivot gizmo.space selection.through", bySchema),
  "particles.add": (user) => ({ at: user.point(), parent: user.id() }),
  ...each("environment.edit rendering.edit", none),
};

async function inlineMaterial(user) {
  const id = (await user.prepare("resource.add", { type: "Material" })) ?? "tiled";
  return { id, node: await user.made({ components: { Shape: { material: { res: id } } } }) };
}

async function scratchFile(user) {
  const path = `scratch/${user.freshName()}.material.json`;
  await user.prepare("asset.create", { type: "Material", path });
  await user.made({ components: { Shape: { material: { path } } } });
  return path;
}

async function overriddenPrefab(user) {
  const overrides = { bulb: { position: user.point(1) } };
  return { ids: [await user.made({ instance: { path: POST }, overrides })] };
}

const FILES = {
  "resource.add": (user) => ({ type: typeOf(user, resourceTypes).name }),
  async "resource.set"(user) {
    const { name, fields } = typeOf(user, resourceTypes);
    const [path, spec] = user.dice.pick(Object.entries(fields));
    const id = (await user.prepare("resource.add", { type: name })) ?? "tiled";
    return { id, path, value: anyValue(user, spec) };
  },
  "resource.saveAs": async (user) => ({
    id: (await inlineMaterial(user)).id,
    path: `scratch/${user.freshName()}.material.json`,
  }),
  "resource.makeUnique": async (user) => ({
    id: (await inlineMaterial(user)).node,
    path: "components.Shape.material",
  }),
  "material.apply": async (user) => ({ ids: [await box(user)], path: user.file(".material.json", ".png") }),
  "asset.import": (user) => ({ files: [{ path: `${user.name()}.glb`, bytes: toGlb(triangle()) }] }),
  "asset.place": (user) => ({
    path: user.file(".glb", ".obj", ".fbx", ".scene.json", ".wav"),
    at: user.point(),
  }),
  "asset.create": (user) => ({ type: typeOf(user, resourceTypes).name, path: `scratch/${user.name()}` }),
  "asset.move": async (user) => ({
    from: await scratchFile(user),
    to: `moved/${user.freshName()}.material.json`,
  }),
  "asset.delete": async (user) => ({ paths: [await scratchFile(user)] }),
  ...each("asset.duplicate asset.users", (user) => ({
    path: user.file(".glb", ".png", ".material.json", POST),
  })),
  "asset.reimport": (user) => ({ path: user.file(".glb", ".gltf", ".obj", ".png") }),
  "asset.setImport": (user) => ({
    path: user.file(".glb", ".stl"),
    values: { scale: user.dice.pick([0.5, 2]) },
  }),
  "asset.tidyIds": none,
  "particles.create": (user) => ({ path: `scratch/${user.freshName()}.particle-effect.json` }),
  "shader.read": (user) => ({ path: user.file(".shader.json", ".shader-function.json") }),
  "shader.write": (user) => ({
    path: user.file(".shader.json"),
    text: "tint = colorParam()\nsurface(color: tint)",
  }),
  "project.set": (user) => ({ name: user.name() }),
  "prefab.create": (user) => ({ ...withIds(user), path: `prefabs/${user.freshName()}.scene.json` }),
  ...each("prefab.revert prefab.apply prefab.unpack", overriddenPrefab),
  ...each("prefab.open prefab.editInPlace", async (user) => ({ id: (await overriddenPrefab(user)).ids[0] })),
  async "prefab.leave"(user) {
    await user.prepare("prefab.editInPlace", { id: (await overriddenPrefab(user)).ids[0] });
    await box(user);
  },
};

/** The commands of a mesh's elements, on a box. With `opened`, its top is gone first. */
const onElements =
  (kinds, args = none, { opened = false } = {}) =>
  async (user, command) => {
    if (opened || kinds.includes("pair") || user.dice.chance(0.6)) await box(user);
    else await user.nodeWith("EditableMesh", () => box(user));
    await selectElements(user, user.dice.pick(kinds), opened);
    return args(user, command);
  };

export async function selectElements(user, kind, opened = false) {
  await user.prepare("mode.blockout");
  await user.prepare("mesh.kind", { kind: "face" });
  const { faces = [[0, 1, 2]] } = (await user.prepare("mesh.read")) ?? {};
  const index = user.dice.whole(0, faces.length - 1);
  const ring = faces[index] ?? [];
  if (opened) {
    await user.prepare("mesh.select", { kind: "face", items: [index] });
    await user.prepare("mesh.delete", {});
  }
  const edges = ring.map((vertex, at) => [vertex, ring[(at + 1) % ring.length]]);
  const apart = faces.findIndex((other) => other.every((vertex) => !ring.includes(vertex)));
  const items = {
    face: [index],
    vertex: ring,
    edge: opened ? edges : edges.slice(0, 1),
    pair: [index, apart],
  }[kind];
  await user.prepare("mesh.select", { kind: kind === "pair" ? "face" : kind, items });
}

const ELEMENTS = ["vertex", "edge", "face"];
const byDistance = (user) => ({ distance: user.dice.pick([0.05, 0.2, 0.4]) });

async function twoBoxes(user) {
  const position = user.point();
  return [await box(user, { position }), await box(user, { position: position.map((value) => value + 0.5) })];
}

const SOLIDS = {
  ...each("mode.blockout measure.tape measure.figure", none),
  "blockout.draw": bySchema,
  "boolean.combine": async (user) => ({
    ids: await twoBoxes(user),
    operation: user.dice.pick(["subtract", "union", "intersect"]),
  }),
  async "boolean.bake"(user) {
    const ids = await twoBoxes(user);
    await user.prepare("boolean.combine", { ids, operation: "subtract" });
    return { ids: [ids[0]] };
  },
  ...each("mesh.kind mesh.mirror", onElements(ELEMENTS, bySchema)),
  "mesh.select": onElements(ELEMENTS, (user) => ({ kind: "vertex", items: [user.dice.whole(0, 9)] })),
  ...each(
    `mesh.read mesh.selectMore mesh.selectLess mesh.selectConnected mesh.selectAll mesh.selectNone mesh.frame
     mesh.delete mesh.snapToGrid`,
    onElements(ELEMENTS),
  ),
  ...each("mesh.selectLoop mesh.selectRing", onElements(["edge"])),
  ...each("mesh.selectCoplanar mesh.flip mesh.detach", onElements(["face"])),
  ...each("mesh.extrude mesh.inset", onElements(["face"], byDistance)),
  "mesh.bevel": onElements(["edge"], byDistance),
  "mesh.weld": onElements(["vertex"], () => ({ distance: 1.1 })),
  "mesh.bridge": onElements(["pair"], async (user) => {
    await user.prepare("mesh.inset", { distance: 0.2 });
    return { segments: 2 };
  }),
  "mesh.subdivide": onElements(["face"], () => ({ cuts: 1 })),
  "mesh.loopCut": onElements(["edge"], () => ({ cuts: 1 })),
  "mesh.fill": onElements(["edge"], none, { opened: true }),
  async "mesh.knife"(user) {
    await onElements(["face"])(user);
    const { vertices, faces } = (await user.prepare("mesh.read")) ?? {};
    return { face: 0, points: [0, 2].map((corner) => vertices?.[faces[0]?.[corner]] ?? [0, corner, 0]) };
  },
  "mesh.setFaces": onElements(["face"], (user) => ({ values: { rotation: user.dice.whole(0, 90) } })),
  "mesh.paintFaces": onElements(["face"], (user) => ({ path: user.file(".material.json", ".png") })),
};

/** As the mode's own keys name them. */
export function toolsOf(user, mode) {
  const bindings = user.editor.registry.all(keyBindings);
  return bindings.filter(({ command }) => command === `${mode}.tool`).map(({ args }) => args.tool);
}

export const terrain = (user) =>
  user.nodeWith("Terrain", () => user.prepare("terrain.create", { size: 16, cells: 64 }));

async function foliage(user) {
  const ground = await terrain(user);
  const settings = { density: 0.5, spacing: 0.3 };
  const { id, kind } = (await user.prepare("foliage.addKind", { path: "assets/sail.gltf", settings })) ?? {};
  return { id, kind, ground };
}

/** Gives the id of a terrain that has some foliage in its middle. */
export async function planted(user) {
  const hasKinds = (await user.prepare("foliage.count", {}))?.length > 0;
  const ground = hasKinds ? await terrain(user) : (await foliage(user)).ground;
  await user.prepare("foliage.stroke", {
    tool: "paint",
    points: [user.above(ground)],
    brush: { radius: 1, strength: 1 },
  });
  // So that there is something to reapply.
  const size = user.dice.between(0.5, 2);
  for (const id of user.editor.nodesWith("Foliage")) {
    for (const kind of Object.keys(user.node(id).components.Foliage.kinds))
      await user.prepare("node.set", {
        ids: [id],
        path: `components.Foliage.kinds.${kind}.scale`,
        value: [size, size],
      });
  }
  return ground;
}

const stroke = (mode, surface) => async (user) => {
  const start = user.above(await surface(user));
  const end = [start[0] + user.dice.between(0, 3), start[1], start[2]];
  return { tool: user.dice.pick(toolsOf(user, mode)), points: [start, end], brush: { radius: 1.5 } };
};

const OUTDOORS = {
  ...each("mode.terrain mode.foliage mode.paint mode.navmesh navmesh.show", none),
  ...each("terrain.tool foliage.tool paint.tool navmesh.tool", (user, id) => ({
    tool: user.dice.pick(toolsOf(user, id.split(".")[0])),
  })),
  async "brush.resize"(user) {
    await user.prepare("mode.terrain");
    return { by: user.dice.pick([0.8, 1.25]) };
  },
  "terrain.create": () => ({ size: 16, cells: 64 }),
  "terrain.exportHeightmap": async (user) => ({
    id: await terrain(user),
    path: `out/${user.freshName()}.r16`,
  }),
  "terrain.addLayer": async (user) => ({ id: await terrain(user), name: user.name() }),
  ...each("terrain.removeLayer terrain.fill", async (user) => ({
    id: await terrain(user),
    layer: user.dice.whole(0, 2),
  })),
  "terrain.stroke": stroke("terrain", terrain),
  "foliage.addKind": (user) => ({ path: user.file(".gltf", ".obj", POST), settings: { density: 2 } }),
  async "foliage.removeKind"(user) {
    const { id, kind = 1 } = await foliage(user);
    return { id, kind };
  },
  "foliage.count": async (user) => ({ id: (await foliage(user)).id }),
  "foliage.stroke": stroke("foliage", async (user) => (await foliage(user)).ground),
  async "foliage.delete"(user) {
    const ground = await user.prepare("terrain.create", { size: 16, cells: 64 });
    const at = [-60, 0, 20 * user.dice.whole(-9, 9)];
    if (ground) await user.prepare("node.set", { ids: [ground], path: "position", value: at });
    await user.prepare("foliage.addKind", { path: "assets/sail.gltf" });
    await user.prepare("foliage.stroke", { tool: "single", points: [[at[0], 1, at[2]]] });
    await user.prepare("foliage.tool", { tool: "select" });
    user
      .lookAt([at[0], at[1] + 12, at[2] + 1], at)
      .moveTo({ x: 20, y: 20 })
      .press();
    await user.moveTo({ x: 800, y: 580 }).release().settle();
  },
  "paint.stroke": stroke("paint", box),
  async "paint.clear"(user) {
    const id = await box(user);
    await user.prepare("paint.stroke", { tool: "paint", points: [user.above(id)], brush: { radius: 0.3 } });
    return { ids: [id] };
  },
  "navmesh.bake": none,
  "navmesh.cancel"(user) {
    if (!user.isCareless) void user.editor.invoke("navmesh.bake");
  },
  "navmesh.path": (user) => ({ from: [0, 0, 1], to: user.point() }),
};

const inClip = (args) => async (user) => {
  const id = await box(user);
  await user.prepare("animation.newClip", { id, name: user.name() });
  await user.prepare("animation.key", { ids: [id], path: "position" });
  return args(user, id);
};

const ANIMATION = {
  "animation.open": async (user) => ({ id: await user.nodeWith("Animator") }),
  "animation.newClip": (user) => ({ id: user.id(), name: user.name() }),
  "animation.renameClip": inClip((user) => ({ name: user.name() })),
  "animation.deleteClip": inClip(none),
  "animation.seek": inClip((user) => ({ time: user.dice.between(0, 2) })),
  ...each(
    "animation.preview animation.autoKey",
    inClip((user) => ({ on: user.dice.chance() })),
  ),
  "animation.key": inClip((_, id) => ({ ids: [id] })),
};

/** Runs are made in either space, and mostly of the small 2D scene. */
const toRun = async (user) => void (user.dice.chance(0.7) && (await user.restIn(FLAT_SCENE)));
const whileRunning =
  (kind, args = none) =>
  async (user) => {
    await toRun(user);
    await user.nodeWith("RigidBody");
    await user.prepare(`${kind}.start`);
    await user.prepare("simulate.step", { steps: 2 });
    return args(user);
  };

const RUNNING = {
  ...each("simulate.start simulate.toggle play.start play.toggle", toRun),
  ...each("simulate.stop simulate.keep", whileRunning("simulate")),
  "play.stop": whileRunning("play"),
  "simulate.pause": whileRunning("simulate", (user) => ({ paused: user.dice.chance() })),
  "simulate.step": whileRunning("play", (user) => ({ steps: user.dice.whole(1, 5) })),
  "play.fromHere": (user) => ({ at: user.point() }),
  "script.new": (user) => ({ name: `Script${user.freshName()}` }),
  async "script.newOnSelection"(user) {
    await box(user);
    return { name: `Script${user.freshName()}` };
  },
  "script.newDataType": (user) => ({ name: `Data${user.freshName()}` }),
  "script.attach": (user) => ({ ...withIds(user), path: "scripts/carrier.ts" }),
  "plugin.new": (user) => ({ name: user.freshName() }),
  ...each("plugin.load plugin.unload", () => ({ name: "drift" })),
};

const LOOKING = {
  ...each("view.quality view.axis view.projection view.storeBookmark", bySchema),
  "simulate.colliders": bySchema,
  ...each("view.frameAll console.tree console.clear problems.list keymap.reset", none),
  "view.frame": withSelection,
  async "view.recallBookmark"(user) {
    await user.prepare("view.storeBookmark", { slot: 1 });
    return { slot: 1 };
  },
  async "view.zoom"(user) {
    await user.restIn(FLAT_SCENE);
    return { percent: user.dice.whole(10, 800) };
  },
  "view.overlay": (user) => ({ id: user.dice.pick(["grid", "outline", "reach", "colliders"]) }),
  "place.reveal": (user) => ({ node: user.id() }),
  "console.cat": (user) => ({ target: user.id() }),
  async "problems.fix"(user) {
    await user.made({ components: { Shape: { material: { res: "nowhere" } } } });
    const problems = (await user.attempt("problems.list")) ?? [];
    const {
      check = "",
      node,
      message,
      fixes = [{ title: "" }],
    } = user.dice.pick(problems.filter((problem) => problem.fixes?.length > 0)) ?? {};
    return { check, node, message, fix: user.dice.pick(fixes).title };
  },
  "keymap.bind": () => ({ command: "node.group", chords: ["Alt+J"] }),
};

export const MOVES = {
  ...SCENES,
  ...NODES,
  ...FILES,
  ...SOLIDS,
  ...OUTDOORS,
  ...ANIMATION,
  ...RUNNING,
  ...LOOKING,
};
