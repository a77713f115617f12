import { expect, test } from "vitest";
import { MAIN_SCENE } from "./support/cli.ts";
import { watchHoldings } from "./support/page-holdings.ts";
import { Dice, seedsFrom } from "./support/random-user/dice.ts";
import { PAGE_MOVES } from "./support/random-user/page-moves.ts";
import { openPageUser } from "./support/random-user/page-user.ts";

const MOST_TRIES = 3;
const ROUNDS = Number(process.env.PLINTH_ROUNDS ?? 1);
/** The engine's own caches still fill a little. One terrain that was kept would be more than this. */
const MOST_BYTES_A_ROUND = 64_000;

/** Closes whatever the last command opened. */
async function tidy(user) {
  const { page } = user;
  await page.keyboard.press("Escape");
  for (const other of page.context().pages()) if (other !== page) await other.close();
  await user.run("scene.open", { path: MAIN_SCENE });
}

test.each(seedsFrom(1))("with seed %i, every command that needs the page runs in it", async (seed) => {
  const user = await openPageUser(seed);
  const left = () => Object.keys(PAGE_MOVES).filter((id) => user.outcomes.get(id) !== "done");
  for (let round = 0; round < MOST_TRIES; round++) {
    for (const id of user.dice.shuffled(left())) {
      if (user.outcomes.get(id) === "done") continue;
      await user.perform(id, await PAGE_MOVES[id](user));
      await user.view.idle();
      if (/^graph\.(cut|delete|duplicate|paste)/.test(id)) await user.run("tool.undo");
      await tidy(user);
      if (/^(panel|layout)\./.test(id)) await user.run("layout.reset");
      await user.expectNoFault();
    }
  }
  expect(left().map((id) => `${id}: ${user.outcomes.get(id)}`)).toEqual([]);
});

/** The keys that lead to each kind of gesture, and the handles that it starts on, if any. */
const GESTURES = [
  { keys: ["q"] },
  { keys: ["w"], handle: "move.x" },
  { keys: ["e"], handle: "rotate.y" },
  { keys: ["Control+d", "r"], handle: "scale.z" },
  { keys: [], button: "middle" },
  { keys: ["Shift+B", "d"] },
  { keys: ["Shift+B", "4", "Control+a", "x"] },
  { keys: ["Shift+T", "1"] },
  { keys: ["Shift+V", "1"] },
  { keys: ["Shift+C", "1"] },
  { keys: ["Shift+N", "3"] },
  { keys: ["Shift+M"] },
];
const INTERRUPTIONS = ["Escape", "Control+z", "Delete", "Control+g", "Shift+Z", "f"];

async function playRound(user, dice) {
  const { page, view } = user;
  const run = (id, args) => user.run(id, args);
  await run("gizmo.tool", { tool: "select" });
  await run("terrain.create", { size: 16, cells: 64 });
  await run("foliage.addKind", { path: "assets/sail.glb", settings: { density: 1 } });
  for (const { keys, handle, button } of dice.shuffled(GESTURES)) {
    await run("mode.select");
    await view.lookAt([4, 6, 8]);
    await view.click([1, 1.2, 1]);
    for (const key of keys) await page.keyboard.press(key);
    const start = (await view.handles()).find(({ id }) => id === handle) ?? [
      dice.between(-3, 3),
      0,
      dice.between(2, 3),
    ];
    const before = dice.chance(0.3) ? () => page.keyboard.press(dice.pick(INTERRUPTIONS)) : undefined;
    await view.drag(start, [dice.whole(20, 80), dice.whole(-60, 20)], { button, before });
    await view.click(await view.within(0.5, 0.3));
    await page.keyboard.press("Escape");
  }
}

test.each(seedsFrom(1))("with seed %i, rounds of pointer and keys leave nothing behind", async (seed) => {
  const user = await openPageUser(seed);
  const { page, view } = user;
  const [start, holdings] = [await view.text(), await watchHoldings(page)];
  // Each round is the same, or a later one would rightly compile a shader that the first had no use for.
  async function round() {
    await playRound(user, new Dice(seed));
    const edits = await page.evaluate(() => window.plinth.history.length);
    await user.run("history.jump", { step: 0 });
    expect([edits > GESTURES.length, await view.text()]).toEqual([true, start]);
    await user.run("view.mode", { mode: "lit" });
    await page.evaluate(
      () =>
        window.editor.registry.find(window.commands, "measure.tape").checked(window.editor) &&
        window.plinth.run("measure.tape"),
    );
    await user.run("mesh.kind", { kind: "object" });
    for (const id of ["mode.select", "console.clear", "problems.list"]) await user.run(id);
    await view.idle();
    await user.expectNoFault();
    return holdings();
  }
  const warm = await round();
  for (let count = 1; count <= ROUNDS; count++) {
    const { bytes, counts } = await round();
    expect(Object.entries(counts).filter(([name, held]) => held > warm.counts[name])).toEqual([]);
    expect((bytes - warm.bytes) / count).toBeLessThan(MOST_BYTES_A_ROUND);
  }
});
