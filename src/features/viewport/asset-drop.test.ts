import { expect, test } from "vitest";
import { PREFABS, pathOf } from "../../../test/support/prefabs.ts";
import { FLOOR, openRunnable } from "../../../test/support/runs.ts";
import { AssetDrop } from "./asset-drop.ts";

test("in a simulation, an asset has no preview, and only its drop is refused", async () => {
  const driver = await openRunnable({ nodes: [FLOOR], files: PREFABS });
  await driver.run("simulate.start");
  const drop = new AssetDrop(driver.editor, pathOf("chest"));
  const point = { x: 100, y: 100, shift: false, mod: false, alt: false };
  drop.moveTo(point);
  expect(driver.childIds()).toEqual(["floor"]);
  await drop.drop(point);
  expect(driver.messages).toEqual([expect.stringContaining("Stop the simulation first")]);
});
