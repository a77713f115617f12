import { expect, test } from "vitest";
import { openRunnable } from "../../../test/support/runs.ts";
import { componentTypes, defineComponent, systems } from "./everywhere.ts";

test("a plugin's system steps with the world, using the public names alone", async () => {
  const drift = {
    id: "drift",
    activate(context) {
      context.add(componentTypes, defineComponent({ name: "Leaf" }));
      context.add(systems, {
        id: "drift",
        start: (world) => ({
          step(seconds) {
            for (const node of world.scene.withComponent("Leaf")) world.gameNode(node).position.x += seconds;
          },
        }),
      });
    },
  };
  const driver = await openRunnable({ nodes: [{ id: "leaf", components: { Leaf: {} } }], plugins: [drift] });
  await driver.run("simulate.start");
  await driver.step(90);
  expect(driver.worldPosition("leaf")[0]).toBeCloseTo(1.5, 5);
});
