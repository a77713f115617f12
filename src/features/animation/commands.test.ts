import { Ray, Vector3 } from "three";
import { describe, expect, test } from "vitest";
import {
  animator,
  armModel,
  clip,
  named,
  posedBounds,
  poseWithThree,
  state,
  track,
  transition,
} from "../../../test/support/animation.ts";
import { corpusFile, corpusTest } from "../../../test/support/corpus.ts";
import {
  box,
  expectClose,
  expectUndoRedoAndReopenToAgree,
  MAIN_SCENE,
  openEditor,
} from "../../../test/support/editor-driver.ts";
import { exportFrom, PRESETS } from "../../../test/support/exports.ts";
import { loadWithThree, measure } from "../../../test/support/gltf-checks.ts";
import { raycast } from "../../scene/index.ts";
import { gizmoEditor } from "../gizmo/editor.tsx";
import { rigEditor } from "../rigs/editor.tsx";
import { selectEditor } from "../select/editor.tsx";
import { animating } from "./animating.ts";
import { keyId, retimed, withoutKeys } from "./key-edits.ts";

const ARM = { id: "arm", name: "Arm", instance: { path: "arm.glb" } };

async function open({ nodes = [ARM], files, ...project } = {}) {
  const plugins = [gizmoEditor, selectEditor, rigEditor];
  const driver = await openEditor({ nodes, files: { "arm.glb": armModel(), ...files }, plugins, ...project });
  await driver.api.idle();
  return Object.assign(driver.lookAt([0, 1, 7], [0, 1, 0]), {
    id: (name, within) => named(driver.tab.scene, name, within && driver.tab.scene.node(within)).id,
    clip: () => driver.editor.service(animating).clip.value,
    joints: () =>
      driver.api.view
        .handles()
        .flatMap(({ id }) => (id.startsWith("joint.") ? id.slice(6) : []))
        .sort(),
  });
}

describe("a rig", () => {
  test("shows for the selected model alone, and stays while one of its joints is selected", async () => {
    const driver = await open({
      nodes: [ARM, { ...ARM, id: "other", position: [2, 0, 0] }, box("crate", [-2, 0, 0])],
    });
    const dots = () => driver.painted().filter(([method]) => method === "disc").length;
    expect([driver.key("q").joints(), driver.select(["crate"]).joints()]).toEqual([[], []]);
    expect([driver.select(["arm"]).joints(), dots()]).toEqual([["Elbow", "Hand", "Shoulder"], 3]);
    expect(driver.painted().find(([method]) => method === "segments")[1]).toHaveLength(2);
    // The model's own mesh is under the pointer too.
    driver.click(driver.handle("joint.Elbow"));
    expect([driver.selection, dots()]).toEqual([[driver.id("Elbow", "arm")], 3]);
    expect(driver.painted().filter(([method, , stroke]) => method === "line" && stroke.closed)).toHaveLength(
      1,
    );
    expect(driver.click([2, 1, 0]).selection).toEqual(["other"]);
  });

  test("gives a contested click to the joint nearest the camera", async () => {
    const driver = (await open()).select(["arm"]);
    const clickFrom = (y) =>
      driver.lookAt([0, y, 0.01], [0, 1, 0]).select(["arm"]).click([0, 1, 0]).selection;
    expect([clickFrom(9), clickFrom(-9)]).toEqual([[driver.id("Hand")], [driver.id("Shoulder")]]);
  });

  test("never has joints and nodes selected together", async () => {
    const driver = (await open({ nodes: [ARM, box("crate", [-2, 0, 0])] }))
      .key("q")
      .select(["crate", "arm"])
      .hold({ shift: true });
    expect(driver.click([0, 2, 0]).click([0, 1, 0]).selection).toEqual([
      driver.id("Hand"),
      driver.id("Elbow"),
    ]);
    expect(driver.click([-2, 0.5, 0.5]).selection).toEqual(["crate"]);
  });

  test("leaves a drag that begins on a joint to the gizmo under it", async () => {
    const driver = (await open()).select(["arm"]);
    driver
      .moveTo([0, 1, 0])
      .press()
      .carry({ along: [0, 1, 0], by: [0, 1, 0] })
      .release();
    expect(driver.selection).toEqual(["arm"]);
    expectClose(driver.worldPosition("arm"), [0, 1, 0], 3);
  });

  test("is posed with the gizmo, which rays, a save, a reopening and an export all follow", async () => {
    const driver = await open();
    const start = driver.text();
    const hitAt = (x, y) =>
      raycast(driver.tab.scene, new Ray(new Vector3(x, y, 5), new Vector3(0, 0, -1)))?.node.label;
    expect([hitAt(0, 1.8), hitAt(-0.8, 1)]).toEqual(["Skin", undefined]);
    driver
      .select([driver.id("Elbow")])
      .key("e")
      .dragHandle("rotate.z", { degrees: 90, origin: [0, 1, 0] });
    expect([hitAt(0, 1.8), hitAt(-0.8, 1)]).toEqual([undefined, "Skin"]);
    expectUndoRedoAndReopenToAgree(driver, start);
    const reopened = await open({ files: { [MAIN_SCENE]: driver.text() } });
    const { min, max } = measure((await loadWithThree((await exportFrom(reopened)).bytes)).scene);
    expectClose([...min, ...max], [-1, 0, 0, 0.2, 1.2, 0], 3);
  });

  test("takes a node onto a bone, where it stays put and then follows", async () => {
    const driver = await open({ nodes: [ARM, box("torch", [1, 2, 0])] });
    await driver.run("node.reparent", { ids: ["torch"], parent: driver.id("Hand") });
    expectClose(driver.worldPosition("torch"), [1, 2, 0]);
    await driver.run("node.set", { ids: [driver.id("Elbow")], path: "rotation.z", value: 90 });
    expectClose(driver.worldPosition("torch"), [-1, 2, 0]);
  });
});

describe("previewing", () => {
  test("poses the scene, changes none of its bytes, and is not taken in by a command", async () => {
    const door = { id: "door", components: { Shape: {}, ...animator(["lift"]) } };
    const driver = await open({
      nodes: [ARM, door],
      resources: [
        clip("lift", 1, [
          track([], "position", [
            [0, [0, 0, 0]],
            [1, [0, 4, 0]],
          ]),
        ]),
      ],
    });
    const text = driver.text();
    await driver.run("animation.open", { id: "arm", clip: "Bend" });
    await driver.run("animation.seek", { time: 1 });
    expectClose(driver.worldPosition(driver.id("Hand")), [-1, 1, 0]);
    await driver.run("animation.open", { id: "door" });
    await driver.run("animation.seek", { time: 0.5 });
    expectClose(
      [...driver.worldPosition(driver.id("Hand")), ...driver.worldPosition("door")],
      [0, 2, 0, 0, 2, 0],
    );
    expect([driver.text(), driver.api.dirty, driver.history]).toEqual([text, false, []]);

    expect((await exportFrom(driver)).node("door").translation).toBeUndefined();
    const [copy] = await driver.run("node.duplicate", { ids: ["door"] });
    expectClose([...driver.worldPosition(copy), ...driver.worldPosition("door")], [0, 0, 0, 0, 2, 0]);
    await driver.run("animation.preview", { on: false });
    expect([driver.worldPosition("door"), driver.tab.scene.isLive]).toEqual([[0, 0, 0], false]);
  });
});

describe("auto-key", () => {
  async function recording(id, time = 1, project = undefined) {
    const driver = await open(project);
    await driver.run("animation.newClip", { id, name: "Wave" });
    await driver.run("animation.seek", { time });
    return driver;
  }

  test("puts a gizmo's pose of a joint into the open clip, and not into the scene", async () => {
    const driver = await recording("arm");
    const before = driver.node("arm");
    driver
      .select([driver.id("Elbow")])
      .key("e")
      .dragHandle("rotate.z", { degrees: 90, origin: [0, 1, 0] });
    expect(driver.clip().values.tracks).toEqual([
      track(
        ["Shoulder", "Elbow"],
        "rotation",
        [
          [0, [0, 0, 0]],
          [1, [0, 0, expect.closeTo(90, 3)]],
        ],
        { shortest: true },
      ),
    ]);
    expectClose(driver.worldPosition(driver.id("Hand")), [-1, 1, 0], 3);
    expect([driver.node("arm"), driver.history.at(-1)]).toEqual([before, "Rotate Elbow"]);

    const text = driver.text();
    driver
      .grab("rotate.z")
      .carry({ origin: [0, 1, 0], normal: [0, 0, 1], degrees: 40 })
      .key("Escape")
      .release();
    expect(driver.text()).toBe(text);
    expectClose(driver.worldPosition(driver.id("Hand")), [-1, 1, 0], 3);
    await driver.run("edit.undo");
    expect(driver.worldPosition(driver.id("Hand"))).toEqual([0, 2, 0]);
  });

  test("keeps a door's angle past a half turn, and keys a value that is set back to the scene's own", async () => {
    const driver = await recording("door", 1, { nodes: [box("door", [0, 1, 0])] });
    driver
      .select(["door"])
      .key("e")
      .dragHandle("rotate.z", { degrees: 200, origin: [0, 1, 0] });
    await driver.run("animation.seek", { time: 3 });
    await driver.run("node.set", { ids: ["door"], path: "rotation.z", value: 0 });
    expect(driver.clip().values).toMatchObject({
      duration: 3,
      tracks: [{ keys: [0, 200, 0].map((z) => ({ value: [0, 0, expect.closeTo(z, 3)] })) }],
    });
  });

  test("keys fields and morph weights, and leaves alone a name and what is outside the clip", async () => {
    const lamp = { id: "lamp", name: "Lamp", parent: "arm", components: { PointLight: {} } };
    const driver = await recording("arm", 0.5, { nodes: [ARM, lamp, box("crate")] });
    await driver.run("node.set", { ids: ["lamp"], path: "components.PointLight.color", value: "#ff0000" });
    await driver.run("node.set", {
      ids: [driver.id("Skin")],
      path: "components.Morph.weights.Wide",
      value: 1,
    });
    await driver.run("node.set", { ids: ["crate"], path: "position.x", value: 0.1 });
    await driver.run("node.set", { ids: ["lamp"], path: "name", value: "Glow" });
    expect(driver.clip().values.tracks.map(({ node, path }) => [...node, path])).toEqual([
      ["Glow", "components.PointLight.color"],
      ["Skin", "components.Morph.weights.Wide"],
    ]);
    expect([driver.node("lamp").components.PointLight.color, driver.node("crate").position[0]]).toEqual([
      "#ffffff",
      0.1,
    ]);
    expectUndoRedoAndReopenToAgree(driver);
  });

  test("when it is off, Key takes the pose that is shown, and refuses what can't be animated", async () => {
    const driver = await recording("arm");
    await driver.run("animation.autoKey", { on: false });
    await driver.run("node.set", { ids: [driver.id("Elbow")], path: "rotation.z", value: 30 });
    await driver.run("animation.key", { ids: [driver.id("Elbow")] });
    expect(driver.clip().values.tracks[0].keys).toEqual([{ time: 1, value: [0, 0, 30] }]);
    await expect(driver.run("animation.key", { ids: ["arm"], path: "name" })).rejects.toThrow(
      'no "name" that can be animated',
    );
  });
});

describe("editing an imported clip", () => {
  test("makes a copy in the same step, and undo goes back to the model's", async () => {
    const driver = await open();
    const text = driver.text();
    await driver.run("animation.open", { id: "arm" });
    await driver.run("animation.autoKey");
    await driver.run("node.set", { ids: [driver.id("Hand")], path: "position.y", value: 2 });
    expect([
      driver.clip().name,
      driver.clip().origin,
      driver.clip().values.tracks.length,
      driver.history.length,
    ]).toEqual(["Bend copy", "inline", 2, 1]);
    await driver.run("edit.undo");
    expect([driver.clip().name, driver.clip().values.tracks.length, driver.text()]).toEqual([
      "Bend",
      1,
      text,
    ]);
  });

  corpusTest("gives the Knight's own poses, in the editor and exported", async () => {
    const bytes = corpusFile("characters/knight/Knight.glb");
    const driver = await open({ files: { "arm.glb": bytes } });
    await driver.run("animation.open", { id: "arm", clip: "2H_Melee_Attack_Spin" });
    driver.clip().change("Copy", (values) => values);
    await driver.run("animation.seek", { time: 0.71 });
    const { min, max } = measure(poseWithThree(await loadWithThree(bytes), "2H_Melee_Attack_Spin", 0.71));
    expectClose(posedBounds(driver.tab.scene), [...min, ...max], 2);
    const exported = measure(
      poseWithThree(await loadWithThree((await exportFrom(driver)).bytes), "2H_Melee_Attack_Spin copy", 0.71),
    );
    expectClose([...exported.min, ...exported.max], [...min, ...max], 2);
  });
});

test("keys are moved and stretched with their handles, replace those that they land on, and take an empty track along", () => {
  const before = clip(
    "a",
    2,
    [
      track([], "scale", [
        [0, 1],
        [1, 2, { out: [4] }],
        [2, 3],
      ]),
      track([], "hidden", [[1, true]]),
    ],
    [{ time: 1 }],
  );
  const ids = new Set([keyId(0, 1), keyId(1, 1), keyId(-1, 0)]);
  const moved = retimed(before, ids, 0, 2);
  expect(moved.clip.tracks[0].keys).toEqual([
    { time: 0, value: 1 },
    { time: 2, value: 2, out: [2] },
  ]);
  expect([moved.clip.events, [...moved.ids].sort()]).toEqual([[{ time: 2 }], ["-1 0", "0 2", "1 2"]]);
  expect(retimed(before, ids, 5).clip.duration).toBe(6);
  expect(withoutKeys(before, ids)).toMatchObject({
    tracks: [{ keys: [{ time: 0 }, { time: 2 }] }],
    events: [],
  });
});

describe("an export", () => {
  const tracks = [
    track([], "position", [
      [0, [0, 0, 0], { shape: "bezier", out: [3, 0, 0] }],
      [2, [1, 2, 0]],
    ]),
    track([], "scale", [
      [0, [1, 1, 1], { shape: "step" }],
      [0.5, [2, 1, 1]],
      [1.5, [1, 1, 1]],
    ]),
    track(["Shoulder"], "rotation", [
      [0, [0, 0, 0]],
      [1.8, [0, 400, 0]],
    ]),
    track(
      ["Shoulder", "Elbow"],
      "rotation",
      [
        [0, [0, 0, 0], { shape: "bezier" }],
        [1, [20, 0, 70], { shape: "bezier" }],
        [2, [0, 50, 10]],
      ],
      { shortest: true },
    ),
    track(["Skin"], "components.Morph.weights.Wide", [
      [0, 0],
      [1, 1],
    ]),
    track(["Lamp"], "components.PointLight.range", [
      [0, 1],
      [1, 2],
    ]),
  ];
  const project = {
    nodes: [
      { ...ARM, components: animator(["wave"]) },
      { id: "lamp", name: "Lamp", parent: "arm", components: { PointLight: {} } },
    ],
    resources: [clip("wave", 2, tracks, [{ time: 1, signal: "step", value: "" }])],
  };

  test.each(PRESETS)(
    "for %s carries transform, joint and morph tracks as three then plays them",
    async (preset) => {
      const driver = await open(project);
      const { bytes, json, warnings } = await exportFrom(driver, preset);
      expect(warnings).toContain('Arm: the clip "wave" animates Point Light › Range, which glTF can\'t.');
      expect(json.animations.find(({ name }) => name === "wave").extras.events).toHaveLength(1);
      await driver.run("animation.open", { id: "arm", clip: "wave" });
      for (const time of [0.25, 0.7, 1.3, 2]) {
        await driver.run("animation.seek", { time });
        const { min, max } = measure(poseWithThree(await loadWithThree(bytes), "wave", time));
        expectClose([...min, ...max], posedBounds(driver.tab.scene), 2);
      }
    },
  );

  test("keeps a morph weight that the scene has set", async () => {
    const driver = await open();
    await driver.run("node.set", {
      ids: [driver.id("Skin")],
      path: "components.Morph.weights.Wide",
      value: 0.5,
    });
    expect(measure((await loadWithThree((await exportFrom(driver)).bytes)).scene).max[0]).toBeCloseTo(0.3);
  });
});

test("Problems names a lost track, a bad key, an unknown clip and what a graph lacks", async () => {
  const graph = {
    ...{ id: "graph", type: "AnimationGraph", blackboard: { res: "board" } },
    nodes: [
      state("start", "start"),
      state("a", "clip", { clip: "Bend" }),
      state("b", "clip", { clip: "Fly" }),
    ],
    links: [transition("a", "b", [["sped", "above", 1]]), transition("b", "a", [["speed", "above", "fast"]])],
  };
  const driver = await open({
    nodes: [
      { ...ARM, components: animator(["bad"], { graph: { res: "graph" } }) },
      { id: "b", components: animator([], { autoplay: "Run" }) },
    ],
    resources: [
      graph,
      { id: "board", type: "Blackboard", keys: { speed: { type: "number" } } },
      clip("bad", 1, [
        track(["Knee"], "position", [[0, [0, 0, 0]]]),
        track([], "scale", [
          [1, [1, 1, 1]],
          [0, [1, 1, 1]],
        ]),
      ]),
    ],
  });
  const messages = (await driver.run("problems.list")).map(({ message }) => message).join("\n");
  for (const text of [
    "animates Knee › position, which is not there",
    "key 2 is wrong",
    'names the clip "Run"',
    'plays the clip "Fly"',
    'the key "sped"',
    '"fast", which is not a number',
    "No state is connected to Start",
  ])
    expect(messages).toContain(text);
});
