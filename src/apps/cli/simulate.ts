import { MathUtils } from "three";
import { keepPlaces, placesOf, runner } from "../../features/simulate/commands.ts";
import { describeReport } from "../../simulation/index.ts";
import { exitNow, PROBLEM } from "./exit-status.ts";
import { openSceneFile } from "./open-scene.ts";

interface SimulateOptions {
  readonly steps: number;
  readonly keep?: boolean;
  readonly json?: boolean;
  readonly safe?: boolean;
}

export async function simulateScene(
  scene: string,
  { steps, keep, json, safe }: SimulateOptions,
): Promise<void> {
  // Scripts that leave things to chance get the same chances each time.
  MathUtils.seededRandom(1);
  Math.random = () => MathUtils.seededRandom();
  let hasFailed = false;
  const { editor } = await openSceneFile(scene, safe, (entry) => {
    hasFailed ||= entry.level === "error";
    console.error(`${entry.level}: ${describeReport(entry)}`);
  });
  const { tab } = editor;
  const running = editor.service(runner);
  const run = await running.start(tab, { kind: "simulate" }, { paused: true });
  await running.advance(run, { steps });
  await editor.project.work.settled();
  const bodies = await run.bodies();
  const places = placesOf(
    tab,
    Object.keys(bodies).flatMap((id) => tab.scene.node(id) ?? []),
  );
  running.stop();
  await run.goodbye;
  // With a floor missing, everything would have fallen through it.
  if (keep && !hasFailed) {
    keepPlaces(tab, places, "Keep Transforms of");
    if (tab.modified) await editor.run("scene.save");
  } else if (keep) console.error("error: Nothing was kept, because of the errors above.");
  if (json) console.log(JSON.stringify(bodies));
  else
    for (const [id, { position, rotation }] of Object.entries(bodies))
      console.log(`${id}\t${position.join(" ")}\t${rotation.join(" ")}`);
  // A script's own timers must not keep the command waiting.
  await exitNow(hasFailed ? PROBLEM : 0);
}
