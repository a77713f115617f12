import { expect, test } from "vitest";
import { openRunnable } from "../../../test/support/runs.ts";
import { startWorld } from "../../../test/support/worlds.ts";
import { BLACKBOARDS, defineComponent } from "../../simulation/index.ts";

const keys = {
  score: { type: "number", initial: 10 },
  name: { type: "text" },
  goal: { type: "vector", initial: [1, 2, 3] },
};
const files = { "game.blackboard.json": JSON.stringify({ plinth: 1, id: "res_game", keys }) };

test("scripts share a file's typed values, however they refer to it", async () => {
  const blackboards = (await startWorld({ files })).simulation.abilities.find(BLACKBOARDS);
  blackboards.open("game.blackboard.json").add("score", 5);
  const board = blackboards.open({ asset: "res_game", path: "game.blackboard.json" });
  expect([board.get("score"), board.get("name"), board.get("goal").z, board.has("lives")]).toEqual([
    15,
    "",
    3,
    false,
  ]);
  expect(() => board.set("goal", 4)).toThrow('The key "goal"');
  expect(() => board.set("__proto__", 4)).toThrow('no key "__proto__"');
  expect(() => blackboards.open("other.blackboard.json")).toThrow(
    "There is no blackboard other.blackboard.json.",
  );
});

test("its values last into the next scene, and not into the next run", async () => {
  const seen = [];
  const Counter = defineComponent({
    name: "Counter",
    fields: {},
    ready({ world, id }) {
      world.blackboard("game.blackboard.json").add("score");
      seen.push(world.blackboard("game.blackboard.json").get("score"));
      if (id === "first") world.changeScene("next.scene.json");
    },
  });
  const counter = (id) => ({ id, components: { Counter: {} } });
  const next = JSON.stringify({ plinth: 1, nodes: [counter("second")] });
  const driver = await openRunnable({
    scripts: [Counter],
    nodes: [counter("first")],
    files: { ...files, "next.scene.json": next },
  });
  for (let run = 0; run < 2; run++) {
    await driver.run("play.start");
    await driver.step(2);
    await driver.run("play.stop");
  }
  expect(seen).toEqual([11, 12, 11, 12]);
});
