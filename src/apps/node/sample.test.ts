import { expect, onTestFinished, test } from "vitest";
import { temporaryProject } from "../../../test/support/cli.ts";
import { runner } from "../../features/simulate/commands.ts";
import { openEditor, openEntryScene } from "./open-editor.ts";

async function playSample(start) {
  const editor = await openEditor(temporaryProject({ template: "sample" }));
  await openEntryScene(editor);
  if (start) await editor.run("node.set", { ids: ["player"], path: "position", value: start });
  const run = await editor.service(runner).start(editor.tab, { kind: "play" }, { paused: true });
  onTestFinished(() => editor.service(runner).stop());
  const where = (id) => run.shown.value.requireNode(id).worldPosition();
  const scores = [];
  run.events.subscribe(({ topic, data }) => topic === "blackboard" && scores.push(data.values.score));
  const controls = [];
  run.takeInput = () => ({ controls: controls.splice(0), look: [0, 0] });
  async function holdUntil(keys, isThere) {
    controls.push(...keys.map((key) => [key, 1]));
    for (let tries = 0; tries < 300 && !isThere(); tries++) await run.advance({ steps: 3 });
    expect(isThere(), `${keys} led to ${where("player").toArray()}`).toBe(true);
    controls.push(...keys.map((key) => [key, 0]));
  }
  return { editor, run, where, holdUntil, scores };
}

test("the guardroom's door opens for the player, and shuts again", async () => {
  const { where, holdUntil } = await playSample([7, 0, -2.5]);
  await holdUntil(["KeyD"], () => where("player").x > 8.3);
  await holdUntil([], () => where("door-leaf").x > 10.7);
  await holdUntil(["KeyD"], () => where("player").x > 13);
  await holdUntil([], () => where("door-leaf").x < 10.13);
});

test("the fragile crate breaks when the player pushes it off the terrace", async () => {
  const { run, where, holdUntil } = await playSample([-3.5, 2, -2.75]);
  await run.advance({ steps: 60 });
  expect(where("fragile-crate").y).toBeCloseTo(2, 1);
  await holdUntil(["KeyD"], () => run.shown.value.withComponent("Shard").size === 10);
});

test("the sample can be played from the courtyard, through the cavern and back", async () => {
  const { editor, run, where, holdUntil, scores } = await playSample();
  await holdUntil(["KeyW"], () => where("player").z < -2.5);
  await holdUntil(["KeyD"], () => where("player").x > 4);
  await holdUntil(["KeyW"], () => run.shown.value.is2d);

  // Up the stairs, over the crate, and to the edge, where the ferry calls.
  await holdUntil(["KeyD"], () => where("player").x > 515);
  await holdUntil(["KeyD", "Space"], () => where("player").x > 615);
  await holdUntil([], () => where("ferry").x > 700);
  await holdUntil([], () => where("ferry").x < 660);
  await holdUntil(["KeyD"], () => where("player").x > where("ferry").x + 40);
  await holdUntil([], () => where("ferry").x > 900);
  await holdUntil(["KeyD"], () => !run.shown.value.is2d);

  const messages = editor.log.entries.value.map(({ message }) => message);
  expect(messages).toEqual(["Coins left: 5", "Coins left: 4", "Coins left: 3", "Coins left: 2"]);
  expect(scores.at(-1)).toBe(4);
});

test("the sentry walks its round on the navmesh, clear of the crates, and the floor is painted", async () => {
  const { editor, run, where } = await playSample();
  await run.advance({ steps: 680 });
  expect(where("sentry").x).toBeGreaterThan(11);
  await run.advance({ steps: 900 });
  expect([where("sentry").x < -10, where("crate-01").x]).toEqual([true, expect.closeTo(-3.4, 2)]);
  expect(Object.keys(editor.api.node("floor").components)).toContain("Paint");
});
