import { expect, test } from "vitest";
import { commands } from "../src/editor/index.ts";
import { Registry } from "../src/plugin/index.ts";
import { seedsFrom } from "./support/random-user/dice.ts";
import { gesturesOf, performGesture, takersOf } from "./support/random-user/gestures.ts";
import { expectAllIndexesToHold } from "./support/random-user/indexes.ts";
import { MOVES } from "./support/random-user/moves.ts";
import { PAGE_MOVES } from "./support/random-user/page-moves.ts";
import { openRandomUser } from "./support/random-user/user.ts";
import { webPlugins } from "./support/web-plugins.ts";

/** What was refused is tried again, this often at most. */
const MOST_ROUNDS = 12;
/** Undo takes the scene back when it has grown past this, since every step costs a rebuild. */
const MOST_NODES = 130;
const STRAY_STEPS = Number(process.env.PLINTH_STEPS ?? 30);

test("every command has a move, here or in the browser", () => {
  const ids = new Registry(webPlugins).all(commands).map(({ id }) => id);
  expect([...Object.keys(MOVES), ...Object.keys(PAGE_MOVES)].sort()).toEqual(ids.sort());
});

async function performCommand(user, id) {
  const args = await MOVES[id](user, id);
  const { tab } = user;
  if (["scene.close", "scene.reload"].includes(id) && !tab.document.held) {
    user.editor.cancelGesture();
    user.startingTexts.expectUndoToLeadBack(tab);
  }
  const moved = await user.attempt(id, args, user.dice.chance(0.3));
  if (id === "asset.move" && moved) user.startingTexts.followMove(args.from, args.to);
}

async function performCarelessly(user) {
  const { isCareless } = user;
  user.isCareless = true;
  await performCommand(user, user.dice.pick(Object.keys(MOVES)));
  user.isCareless = isCareless;
}

function actionsOf(user) {
  const gestures = [...gesturesOf(user)].flatMap(([name, gesture]) =>
    ["release", "escape", user.dice.pick(["undo", "command"])].map((ending) => [
      `${name}: ${ending}`,
      () => performGesture(user, name, gesture, ending, () => performCarelessly(user)),
    ]),
  );
  return new Map([...Object.keys(MOVES).map((id) => [id, () => performCommand(user, id)]), ...gestures]);
}

async function step(user, action) {
  await user.restIn();
  if (user.scene.nodes.size > MOST_NODES)
    await user.attempt("history.jump", { step: user.dice.whole(0, 20) });
  await action();
  await expectAllIndexesToHold(user);
  // In whatever state that left: in a run, a mode, a prefab or another scene.
  if (!user.dice.chance(0.3)) return;
  await performCarelessly(user);
  await expectAllIndexesToHold(user);
}

/** Goes on from wherever the last action left off, and mostly without getting ready. */
async function stray(user, action) {
  if (user.dice.chance(0.1) || user.scene.nodes.size > 2 * MOST_NODES) return step(user, action);
  user.isCareless = user.dice.chance(0.6);
  await action();
  user.isCareless = false;
  await expectAllIndexesToHold(user);
}

test.each(seedsFrom(1))(
  "a random user with seed %i does everything, and can undo it all",
  { timeout: 0 },
  async (seed) => {
    const user = await openRandomUser(seed);
    const takers = Array.from(gesturesOf(user).values(), ([taker]) => taker);
    expect(takers).toEqual(expect.arrayContaining(takersOf(user)));
    const actions = actionsOf(user);
    const left = () => [...actions.keys()].filter((name) => !user.done.has(name));
    try {
      for (let round = 0; round < MOST_ROUNDS; round++)
        for (const name of user.dice.shuffled(round === 0 ? [...actions.keys()] : left()))
          await step(user, actions.get(name));
      for (let count = 0; count < STRAY_STEPS; count++)
        await stray(user, user.dice.pick([...actions.values()]));
      await user.restIn();
      for (const tab of user.editor.tabs.all.value) user.startingTexts.expectUndoToLeadBack(tab);
    } catch (error) {
      error.message += `\nAfter ${user.trail.length} actions, of which the last were:\n${user.trail.slice(-14).join("\n")}`;
      throw error;
    }
    expect(left().map((name) => `${name}: ${user.refusals.get(name)}`)).toEqual([]);
  },
);
