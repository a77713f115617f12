import { expect, test } from "vitest";
import { openRunnable } from "../../../test/support/runs.ts";
import { componentTypes, defineAbility, defineComponent, systems } from "./everywhere.ts";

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

test("a system offers an ability, which a script finds by a copy of its key", async () => {
  const ready = (self) => {
    self.position.x = self.world.use(defineAbility("wind")).speed;
    expect(() => self.world.use(defineAbility("rain"))).toThrow('No system here offers "rain".');
  };
  const weather = {
    id: "weather",
    activate(context) {
      context.add(componentTypes, defineComponent({ name: "Leaf", ready }));
      context.add(systems, {
        id: "wind",
        start: (world) => world.abilities.offer(defineAbility("wind"), { speed: 3 }),
      });
    },
  };
  const driver = await openRunnable({
    nodes: [{ id: "leaf", components: { Leaf: {} } }],
    plugins: [weather],
  });
  await driver.run("simulate.start");
  await driver.step(1);
  expect(driver.worldPosition("leaf")[0]).toBe(3);
});
