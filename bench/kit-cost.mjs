import { editor, plainKit } from "./contestants.mjs";
import { writeKitScene } from "./kit.mjs";
import { measureOrbit } from "./measure.mjs";

const INSTANCES = 30_000;
/** How many times less CPU than plain three.js an orbit frame must take. */
const CHEAPER = 10;

/** Prints what an orbit frame of a level of models costs, and gives whether the targets are met. */
export async function printKitCost(browser, folder) {
  const scene = await writeKitScene(folder, INSTANCES);
  const [ours, plain] = await measureOrbit(browser, [editor, plainKit], folder, scene);
  const ratio = plain.cost / ours.cost;
  const [isCheap, isWhole] = [ratio >= CHEAPER, ours.frame.triangles >= plain.frame.triangles];
  const verdict = (met) => (met ? "met" : "MISSED");
  console.log(`
| ${scene.title} | Plinth | Plain three.js | Ratio | Target |
|---|---|---|---|---|
| Orbit frame | ${ours.cost.toFixed(1)} ms | ${plain.cost.toFixed(1)} ms | ${ratio.toFixed(1)}× cheaper | ${CHEAPER}×: ${verdict(isCheap)} |
| Draw calls in a frame | ${ours.frame.calls} | ${plain.frame.calls} | | |
| Triangles in a frame | ${ours.frame.triangles} | ${plain.frame.triangles} | | no fewer: ${verdict(isWhole)} |`);
  return isCheap && isWhole;
}
