import { Vector3 } from "three";
import { expect, test } from "vitest";
import { openEditor } from "../../../test/support/editor-driver.ts";
import { mixFor } from "./voice.ts";

const EAR = { position: new Vector3(), right: new Vector3(1, 0, 0) };

test.each([
  ["3d", "within its unit size", [0, 0, -1], { AudioSource: {} }, 1, 0],
  ["3d", "four unit sizes to the right", [8, 0, 0], { AudioSource: {} }, 0.25, 0.8],
  ["3d", "ahead and to the left, at half volume", [-3, 0, -4], { AudioSource: { volume: 0.5 } }, 0.2, -0.48],
  ["3d", "beyond its reach", [0, 0, -11], { AudioSource: { maxDistance: 10 } }, 0, 0],
  ["2d", "halfway out, on another layer", [-128, 0, 50], { AudioSource2D: {} }, 0.5, -0.4],
  ["2d", "beyond its reach", [0, 300, 0], { AudioSource2D: {} }, 0, 0],
  ["2d", "with no source", [5000, 0, 0], {}, 1, 0],
])("a sound in %s, %s", async (space, _, position, components, gain, pan) => {
  const { tab } = await openEditor({ settings: { space }, nodes: [{ id: "a", position, components }] });
  expect(mixFor(tab.scene.requireNode("a"), EAR, space === "2d")).toEqual({
    gain: expect.closeTo(gain, 6),
    pan: expect.closeTo(pan, 6),
  });
});
