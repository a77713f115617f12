import { expect, test } from "vitest";
import { dot, effect, emitter } from "../../../test/support/particles.ts";
import { startWorld } from "../../../test/support/worlds.ts";
import { defineComponent } from "../../simulation/index.ts";

const HALF_SECOND = dot("#fff", { lifetime: [0.5, 0.5] });
const looping = [effect([HALF_SECOND], { duration: 0.25 })];
const once = [effect([HALF_SECOND], { duration: 0.25, loop: false })];
const runsOf = (node) =>
  node
    .get("components.Particles.runs")
    .map(({ start, stop }) => [start, stop].map((time) => Math.round(time * 60)));

async function withScript(ready, project) {
  const scripts = [defineComponent({ name: "Cue", fields: {}, ready })];
  return startWorld({ ...project, scripts, nodes: [{ id: "cue", components: { Cue: {} } }] });
}

test("a loop plays by itself, lives out its particles when stopped, and plays again beside them", async () => {
  const world = await startWorld({
    nodes: [{ id: "torch" }, emitter("fire", { parent: "torch" })],
    resources: looping,
  });
  const [torch, fire] = [world.step(60).node("torch"), world.node("fire")];
  torch.playEffect();
  expect([torch.isEffectPlaying, runsOf(fire)]).toEqual([true, []]);
  torch.stopEffect();
  world.step(10);
  torch.playEffect();
  expect(runsOf(fire)).toEqual([
    [0, 60],
    [70, -60],
  ]);
  world.step(5);
  torch.stopEffect();
  expect([world.step(29) && torch.isEffectPlaying, world.step(2) && torch.isEffectPlaying]).toEqual([
    true,
    false,
  ]);
});

test("a restart and a clearing stop drop what is alive, and a stop before the first frame holds", async () => {
  const world = await startWorld({ nodes: [emitter("a"), emitter("b")], resources: looping });
  const [a, b] = [world.node("a"), world.node("b")];
  b.stopEffect();
  world.step(6);
  a.restartEffect();
  expect([runsOf(a), b.isEffectPlaying]).toEqual([[[6, -60]], false]);
  a.stopEffect({ clear: true });
  expect(a.isEffectPlaying).toBe(false);
});

test("an effect that plays once waits to be asked if autoplay is off, and overlaps itself up to eight times", async () => {
  const world = await startWorld({ nodes: [emitter("gun", {}, { autoplay: false })], resources: once });
  const gun = world.step(3).node("gun");
  expect(gun.isEffectPlaying).toBe(false);
  for (let shot = 0; shot < 10; shot++) world.step() && gun.playEffect();
  expect(runsOf(gun).map(([start]) => start)).toEqual([6, 7, 8, 9, 10, 11, 12, 13]);
  expect(world.step(31) && gun.isEffectPlaying).toBe(false);
});

test("a spawned node plays from when it came", async () => {
  const world = await startWorld({ resources: once });
  world.step(120).simulation.add(emitter("late"));
  expect(runsOf(world.step().node("late"))).toEqual([[120, -60]]);
});

test("a one-shot from a file plays at a point, differs from the last, and frees its node", async () => {
  const path = "fx/pop.particle-effect.json";
  const pops = [];
  const world = await withScript(
    (self) => pops.push(...[1, 2].map((x) => self.world.spawnEffect(path, { position: [x, 2, 3] }))),
    { files: { [path]: JSON.stringify({ plinth: 1, ...once[0] }) } },
  );
  await world.step().simulation.project.work.settled();
  expect(pops.map((pop) => [pop.get("position"), pop.get("components.Particles.seed")])).toEqual([
    [[1, 2, 3], 1],
    [[2, 2, 3], 2],
  ]);
  expect([world.step(27) && pops[0].alive, world.step(5) && pops[0].alive]).toEqual([true, false]);
});

test("what can't be played is refused by name", async () => {
  const selves = [];
  await withScript((self) => selves.push(self));
  const [cue] = selves;
  expect(() => cue.playEffect()).toThrow('"cue" has no Particles');
  expect(() => cue.world.spawnEffect("gone.particle-effect.json")).toThrow(
    "There is no particle effect gone.particle-effect.json.",
  );
  expect(() => cue.world.spawnEffect(null)).toThrow("spawnEffect needs an effect");
});
