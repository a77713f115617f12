import { expect, test } from "vitest";
import { openEditor } from "../../../test/support/editor-driver.ts";
import { exportedScene, shape } from "../../../test/support/solids.ts";
import { measureEditor } from "./editor.tsx";
import { figurePlace } from "./figure.ts";

async function open() {
  const driver = await openEditor({
    nodes: [shape("block", { size: [3, 4, 12] })],
    plugins: [measureEditor],
  });
  return driver.lookAt([14, 12, 18]);
}

const labels = (driver) => driver.painted().flatMap(([method, , text]) => (method === "label" ? text : []));

test("the tape measures between vertices by two clicks or a drag, stays until put away, and edits nothing", async () => {
  const driver = await open();
  const start = driver.text();
  driver.key("M", { shift: true }).moveTo([-1.5, 0, 6]).moveBy(3, -2).press().release().click([1.5, 4, -6]);
  expect(labels(driver.moveBy(50, 50))).toEqual(["13.00 m", "X 3.00 m  Y 4.00 m  Z 12.00 m"]);
  expect(labels(driver.key("M", { shift: true }))).toEqual([]);
  driver
    .key("M", { shift: true })
    .moveTo([-1.5, 0, 6])
    .press()
    .hold({ shift: true })
    .moveTo([1.5, 4, 6])
    .release();
  expect(labels(driver)).toEqual(["4.00 m"]);
  expect([driver.text(), driver.history]).toEqual([start, []]);
});

test("the figure stands on what is under the pointer, can be dragged, and is in no file", async () => {
  const driver = await open();
  const start = driver.text();
  driver.moveTo([0, 4, 2]).key("h");
  expect(labels(driver)).toEqual(["1.8 m"]);
  const top = Math.min(
    ...driver
      .painted()
      .flatMap(([method, corners]) => (method === "polygon" ? corners.map(({ y }) => y) : [])),
  );
  expect(Math.abs(top - driver.moveTo([0, 5.8, 2]).pointer.y)).toBeLessThan(1);
  const [feet, ground] = [
    [0, 4, 2],
    [6, 0, 3],
  ].map((point) => driver.moveTo(point).pointer);
  driver
    .moveTo([0, 5.2, 2])
    .press()
    .moveBy(ground.x - feet.x, ground.y - feet.y)
    .release();
  expect(figurePlace(driver.editor).toArray()).toEqual([6, 0, 3].map((value) => expect.closeTo(value)));
  expect([driver.text(), driver.history, driver.api.dirty]).toEqual([start, [], false]);
  expect((await exportedScene(driver)).meshes).toHaveLength(1);
  expect(labels(driver.key("h"))).toEqual([]);
});
