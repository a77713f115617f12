import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Document, NodeIO } from "@gltf-transform/core";
import { TorusKnotGeometry } from "three";

const MODELS = 30;
const SPACING = 5;

/** About as many triangles as a piece of a low-polygon kit has. */
function generatedModel(index) {
  const geometry = new TorusKnotGeometry(1.2, 0.3, 24 + index, 6 + (index % 4));
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (type, { array }) => document.createAccessor("", buffer).setType(type).setArray(array);
  const primitive = document
    .createPrimitive()
    .setAttribute("POSITION", accessor("VEC3", geometry.attributes.position))
    .setAttribute("NORMAL", accessor("VEC3", geometry.attributes.normal))
    .setIndices(accessor("SCALAR", geometry.index))
    .setMaterial(document.createMaterial().setBaseColorFactor([index / MODELS, 0.5, 0.4, 1]));
  document
    .createScene()
    .addChild(document.createNode("Piece").setMesh(document.createMesh().addPrimitive(primitive)));
  return new NodeIO().writeBinary(document);
}

function corpusModels() {
  if (!process.env.PLINTH_CORPUS) return [];
  const kit = join(process.env.PLINTH_CORPUS, "kit");
  const names = readdirSync(kit, { recursive: true }).filter((name) => name.endsWith(".glb"));
  return names
    .sort()
    .slice(0, MODELS)
    .map((name) => readFileSync(join(kit, name)));
}

/** Writes the models, and a scene of their instances on a square in groups of 100. */
export async function writeKitScene(folder, count) {
  const real = corpusModels();
  const isReal = real.length === MODELS;
  const models = isReal
    ? real
    : await Promise.all(Array.from({ length: MODELS }, (_, index) => generatedModel(index)));
  mkdirSync(join(folder, "kit"), { recursive: true });
  for (const [index, bytes] of models.entries()) writeFileSync(join(folder, "kit", `${index}.glb`), bytes);

  const across = Math.ceil(Math.sqrt(count));
  const nodes = [];
  for (let index = 0; index < count; index++) {
    const parent = `group${Math.floor(index / 100)}`;
    if (index % 100 === 0) nodes.push({ id: parent });
    const [x, z] = [index % across, Math.floor(index / across)].map((step) => (step - across / 2) * SPACING);
    const instance = { path: `kit/${(index * 7) % MODELS}.glb` };
    nodes.push({
      id: `piece${index}`,
      parent,
      position: [x, 0, z],
      rotation: [0, (index % 4) * 90, 0],
      instance,
    });
  }
  writeFileSync(join(folder, "main.scene.json"), JSON.stringify({ plinth: 1, id: "scn_bench", nodes }));
  return {
    width: across * SPACING,
    title: `${count.toLocaleString("en")} instances of ${MODELS} ${isReal ? "kit" : "generated"} models`,
  };
}
