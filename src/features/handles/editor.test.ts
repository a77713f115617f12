import { Vector3 } from "three";
import { describe, expect, it } from "vitest";
import { box, expectUndoRedoAndReopenToAgree, openEditor } from "../../../test/support/editor-driver.ts";
import { componentTypes, defineComponent, field } from "../../document/index.ts";
import {
  defineHandleProvider,
  defineVisualiser,
  fieldHandle,
  handleProviders,
  pinnedGizmos,
  visualisers,
} from "../../editor/index.ts";
import { audioEditor } from "../audio/editor.tsx";
import { cameraEditor } from "../cameras/editor.tsx";
import { gizmoEditor } from "../gizmo/editor.tsx";
import { lightEditor } from "../lights/editor.tsx";
import { selectEditor } from "../select/editor.tsx";
import { shapeEditor } from "../shapes/editor.tsx";
import { viewportEditor } from "../viewport/editor.tsx";
import { handleEditor } from "./editor.tsx";

const BUILT_IN = [
  viewportEditor,
  selectEditor,
  gizmoEditor,
  handleEditor,
  lightEditor,
  cameraEditor,
  shapeEditor,
  audioEditor,
];

async function open(components, { plugins = [], more = {}, others = [] } = {}) {
  const editor = await openEditor({
    nodes: [{ id: "it", components, ...more }, ...others],
    plugins: [...BUILT_IN, ...plugins],
  });
  return editor.lookAt([0, 0, 25]).select(["it"]);
}

const valuesOf = (editor) => Object.values(editor.node("it").components)[0];
const labels = (editor) =>
  editor
    .painted()
    .filter(([kind]) => kind === "label")
    .map(([, , text]) => text);
const ownHandles = (editor) =>
  editor.api.view
    .handles()
    .map(({ id }) => id)
    .filter((id) => !id.startsWith("move."))
    .sort();
const dragTo = (editor, id, point) => editor.grab(id).moveTo(point).release();

describe("a point light's range", () => {
  it("is labelled, follows the pointer live, and is one step", async () => {
    const editor = await open({ PointLight: {} });
    const text = editor.text();
    expect([labels(editor), labels(editor.moveTo(editor.handle("range")))]).toEqual([[], ["Range 5.00 m"]]);
    editor.press().moveTo([7, 0, 0]).moveTo([4.2, 1, 0]);
    expect([valuesOf(editor).range, labels(editor)]).toEqual([4.2, ["Range 4.20 m"]]);
    expect(editor.release().history).toEqual(["Select it", "Set Range on it"]);
    expectUndoRedoAndReopenToAgree(editor, text);
  });

  it("snaps, clamps, takes a typed number and cancels", async () => {
    const editor = (await open({ PointLight: {} })).grab("range");
    expect(valuesOf(editor.hold({ mod: true }).moveTo([3.4, 0, 0])).range).toBe(3.5);
    expect(valuesOf(editor.hold({}).moveTo([-3, 0, 0])).range).toBe(0);
    expect(labels(editor)).toEqual(["Range: unlimited, drag to set"]);
    expect(valuesOf(editor.type("99999")).range).toBe(4096);
    expect([valuesOf(editor.press("right").release()).range, editor.history]).toEqual([5, ["Select it"]]);
  });

  it("shows on every selected node that is not locked, edits only its own, and wins over the gizmo", async () => {
    const others = ["other", "locked"].map((id, index) => ({
      id,
      position: [0, 4 - 8 * index, 0],
      locked: id === "locked",
      components: { PointLight: {} },
    }));
    const editor = await open({ PointLight: { range: 3 } }, { others });
    expect(ownHandles(editor.select(["it", "other", "locked"]))).toEqual(["range", "range"]);
    editor.moveTo([3, 0, 0]).press().moveTo([2.5, 0, 0]).release();
    editor.select(["it"]).moveTo([2.5, 0, 0]).press().moveTo([6, 0, 0]).release();
    expect([
      valuesOf(editor).range,
      editor.node("it").position,
      editor.node("other").components.PointLight.range,
    ]).toEqual([6, [0, 0, 0], 5]);
  });
});

describe("the other built-in handles", () => {
  it("set a spot's range and angles, and the outer pushes the inner down", async () => {
    const editor = await open({ SpotLight: { range: 4 } }, { more: { rotation: [-90, 0, 0] } });
    expect(valuesOf(dragTo(editor, "range", [0, -5, 0])).range).toBe(5);
    expect(valuesOf(dragTo(editor, "outerAngle", [5, -5, 0]))).toMatchObject({
      outerAngle: 45,
      innerAngle: 20,
    });
    expect(valuesOf(dragTo(editor, "innerAngle", [-9, -5, 0])).innerAngle).toBe(45);
    expect(valuesOf(editor.grab("outerAngle").type("10"))).toMatchObject({ outerAngle: 10, innerAngle: 10 });
    expect(valuesOf(editor.key("Backspace").key("Backspace").type("60").release())).toMatchObject({
      outerAngle: 60,
      innerAngle: 45,
    });
  });

  it("set a sound's reach, from a hollow handle while it is unlimited", async () => {
    const editor = (await open({ AudioSource: {} })).key("q").moveTo([4, 0, 0]);
    const solid = () => editor.painted().filter(([kind]) => kind === "polygon").length;
    expect([labels(editor), solid()]).toEqual([["Max Distance: unlimited, drag to set"], 1]);
    dragTo(dragTo(editor, "maxDistance", [9, 0, 0]), "unitSize", [3, 0, 0]);
    expect([valuesOf(editor), solid()]).toEqual([
      { sound: null, effect: null, volume: 1, autoplay: true, unitSize: 3, maxDistance: 9 },
      2,
    ]);
    const flat = await open({ AudioSource2D: { maxDistance: 6 } });
    expect(valuesOf(dragTo(flat, "maxDistance", [8, 0, 0])).maxDistance).toBe(8);
  });

  it("set a camera's field of view", async () => {
    const editor = await open({ Camera: {} }, { more: { rotation: [0, -90, 0] } });
    expect(valuesOf(dragTo(editor, "fov", [2, 2, 0])).fov).toBe(90);
  });

  it("move one face of a shape, and leave the opposite one", async () => {
    const editor = await open({ Shape: { size: [2, 2, 2] } }, { more: { scale: [2, 1, 1] } });
    expect(ownHandles(editor)).toEqual(["size.-x", "size.-y", "size.x", "size.y"]);
    dragTo(dragTo(editor, "size.-x", [-6, 1, 0]), "size.y", [-2, 5, 0]);
    editor
      .grab("size.-y")
      .carry({ origin: [-2, 0, 0], along: [0, 1, 0], by: [0, 1, 0] })
      .release();
    expect(
      editor
        .key("r")
        .api.view.handles()
        .map(({ id }) => id),
    ).toContain("scale.uniform");
    const { min, max } = editor.tab.scene.node("it").worldBounds();
    expect([[...min], [...max], valuesOf(editor).size]).toEqual([
      [-6, 1, -1],
      [2, 5, 1],
      [4, 4, 2],
    ]);
    expect(editor.history.at(-1)).toBe("Set Height on it");
  });

  it("let a click on a face's handle select its shape", async () => {
    const editor = (await open({ Shape: { size: [3, 3, 3] } }, { others: [box("other", [9, 0, 0])] })).lookAt(
      [8, 8, 12],
    );
    editor.select(["it", "other"]).moveTo([0, 3, 0]);
    expect([labels(editor), editor.press().release().selection]).toEqual([["Height 3.00 m"], ["it"]]);
  });
});

describe("a plugin", () => {
  const Guard = defineComponent({
    name: "Guard",
    fields: {
      radius: field.number({ default: 8, max: 10, handle: "radius" }),
      sight: field.number({ default: 3, handle: "length" }),
    },
  });
  const adding = (point, value) => ({ id: point.name, activate: (context) => context.add(point, value) });
  const guard = adding(componentTypes, Guard);
  const upwards = (value, origin) =>
    fieldHandle(Guard, "radius", {
      id: "up",
      value,
      position: origin.clone().setY(value),
      direction: new Vector3(0, 1, 0),
    });

  it("gets handles from hints", async () => {
    const editor = await open({ Guard: {} }, { plugins: [guard], more: { rotation: [90, 0, 0] } });
    expect(valuesOf(dragTo(dragTo(editor, "radius", [14, 0, 0]), "sight", [0, 6, 0]))).toEqual({
      radius: 10,
      sight: 6,
    });
  });

  it("beats the hints with a provider, and draws with a visualiser", async () => {
    const provider = defineHandleProvider(Guard, ({ radius }, { origin }) => [upwards(radius, origin)]);
    const visualiser = defineVisualiser(Guard, (_values, { origin, up, line }) =>
      line([origin, up], { color: "#123456" }),
    );
    const editor = await open(
      { Guard: {} },
      { plugins: [guard, adding(handleProviders, provider), adding(visualisers, visualiser)] },
    );
    expect([ownHandles(editor), valuesOf(dragTo(editor, "up", [0, 5, 0])).radius]).toEqual([["up"], 5]);
    expect(editor.painted().filter(([, , stroke]) => stroke?.color === "#123456")).toHaveLength(1);
    editor.editor.registry.deactivate(handleProviders.name);
    expect(ownHandles(editor)).toEqual(["radius", "sight"]);
  });

  it("pins a gizmo that outlasts the selection, and goes with the plugin", async () => {
    const pin = {
      id: "pin",
      tool: "move",
      nodes: ({ scene }) => [scene.node("it")],
      handles: ({ origin }) => [upwards(8, origin)],
    };
    const editor = (await open({ Guard: {} }, { plugins: [guard, adding(pinnedGizmos, pin)] })).click({
      x: 5,
      y: 5,
    });
    dragTo(editor, "up", [0, 7, 0]).dragHandle("pin.it.move.x", { by: 2 });
    expect([editor.selection, editor.node("it").position, valuesOf(editor).radius]).toEqual([
      [],
      [2, 0, 0],
      7,
    ]);
    editor.editor.registry.deactivate(pinnedGizmos.name);
    expect(editor.api.view.handles()).toEqual([]);
  });
});
