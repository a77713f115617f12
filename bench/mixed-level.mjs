import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { blockoutScene } from "./blockout.mjs";
import { sceneText } from "./boxes.mjs";
import { writeKitScene } from "./kit.mjs";
import { forest, projectWith } from "./outdoors-cost.mjs";

const [INSTANCES, MESHES, LIGHTS] = [30_000, 10_000, 500];

/** The levels of models, of edited meshes and of foliage in one scene, with lamps among the meshes. */
export async function mixedLevel(folder) {
  const project = await projectWith(folder, (run) => forest(run, true));
  const file = join(project, "main.scene.json");
  const nodesInFile = () => JSON.parse(readFileSync(file, "utf8")).nodes;
  const outdoors = nodesInFile();
  const { width } = await writeKitScene(project, INSTANCES);
  const { nodes, boxes } = blockoutScene(MESHES);
  const lights = Array.from({ length: LIGHTS }, (_, index) => {
    const [x, , z] = boxes[index * (MESHES / LIGHTS)].centre;
    return { id: `lamp${index}`, position: [x, 4, z], components: { PointLight: { range: 8 } } };
  });
  writeFileSync(file, sceneText([...outdoors, ...nodesInFile(), ...nodes, ...lights]));
  return { title: "The mixed level", project, boxes, width };
}
