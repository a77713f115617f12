// Writes the sample project's models. Run it after changing them here, and commit the files.
import { join } from "node:path";
import { Document, NodeIO } from "@gltf-transform/core";
import {
  BoxGeometry,
  Color,
  ConeGeometry,
  CylinderGeometry,
  LatheGeometry,
  SphereGeometry,
  Vector2,
} from "three";
import { mergeGeometries, mergeVertices } from "three/addons/utils/BufferGeometryUtils.js";
import { ROOT } from "./processes.mjs";

const SURFACES = {
  Planks: { color: "#b9782f" },
  Timber: { color: "#dda24e" },
  Staves: { color: "#a4532f" },
  Lid: { color: "#c07848" },
  Iron: { color: "#565e70", roughness: 0.55 },
  Flame: { color: "#ff8a1e", emissive: "#ff9a2e" },
  Bark: { color: "#6b4a32" },
  Needles: { color: "#2f6b45" },
  Leaves: { color: "#7fae45" },
  Stone: { color: "#8f9096" },
  Blades: { color: "#86ad52" },
};

const SIGNS = [-1, 1];
const QUARTER_TURNS = [0, 1, 2, 3].map((turn) => (turn * Math.PI) / 2);

function crate() {
  const side = () => [
    ...SIGNS.map((sign) => new BoxGeometry(0.76, 0.12, 0.12).translate(0, sign * 0.44, 0.44)),
    new BoxGeometry(0.12, 1, 0.12).translate(0.44, 0, 0.44),
    new BoxGeometry(1.08, 0.11, 0.04).rotateZ(Math.PI / 4).translate(0, 0, 0.465),
  ];
  const planks = () =>
    [-1.5, -0.5, 0.5, 1.5].map((place) => new BoxGeometry(0.185, 0.8, 0.02).translate(place * 0.2, 0, 0.445));
  const around = (make) => QUARTER_TURNS.flatMap((angle) => make().map((piece) => piece.rotateY(angle)));
  const corners = () =>
    SIGNS.map((sign) => new BoxGeometry(0.16, 0.16, 0.16).translate(0.43, sign * 0.425, 0.43));
  const raised = (pieces) => pieces.map((piece) => piece.translate(0, 0.505, 0));
  const top = planks().map((plank) => plank.rotateX(-Math.PI / 2));
  return {
    Planks: raised([...around(planks), ...top]),
    Staves: raised([new BoxGeometry(0.88, 0.88, 0.88)]),
    Timber: raised(around(side)),
    Iron: raised(around(corners)),
  };
}

function lathe(...profile) {
  return new LatheGeometry(
    profile.map(([radius, height]) => new Vector2(radius, height)),
    14,
  );
}

function barrel() {
  const radius = (height) => 0.36 + 0.12 * Math.sin((height / 1.2) * Math.PI);
  const outline = [0, 0.2, 0.45, 0.75, 1, 1.2].map((height) => [radius(height), height]);
  const hoop = ([low, high]) =>
    lathe(
      [radius(low) - 0.02, low],
      [radius(low) + 0.02, low],
      [radius(high) + 0.02, high],
      [radius(high) - 0.02, high],
    );
  return {
    Staves: [lathe(...outline, [0.31, 1.2], [0.31, 1.12])],
    Lid: [new CylinderGeometry(0.33, 0.35, 1.14, 14).translate(0, 0.57, 0)],
    Iron: [
      [0.08, 0.16],
      [0.34, 0.42],
      [0.78, 0.86],
      [1.04, 1.12],
    ].map(hoop),
  };
}

function brazier() {
  const thirds = [0, 1, 2].map((turn) => (turn * Math.PI * 2) / 3);
  const leg = (angle) =>
    new BoxGeometry(0.06, 0.95, 0.06).rotateX(-0.22).translate(0, 0.47, 0.22).rotateY(angle);
  const lick = (angle) =>
    new ConeGeometry(0.12, 0.32, 5).rotateX(0.25).translate(0, 1.24, 0.16).rotateY(angle);
  return {
    Iron: [...thirds.map(leg), lathe([0.01, 0.85], [0.22, 0.88], [0.42, 1.14], [0.36, 1.14], [0.01, 1.05])],
    Flame: [new ConeGeometry(0.2, 0.55, 6).translate(0, 1.34, 0), ...thirds.map(lick)],
  };
}

/** It starts below the ground, so that it stands on a slope with no gap. */
function trunk(radius, height) {
  return new CylinderGeometry(radius * 0.7, radius, height + 0.5, 5, 1, true).translate(
    0,
    height / 2 - 0.25,
    0,
  );
}

function pine() {
  const tier = (level) =>
    new ConeGeometry(1.6 - level * 0.42, 2.5 - level * 0.25, 7)
      .rotateY(level)
      .translate(0, 2.4 + level * 1.3, 0);
  return { Bark: [trunk(0.26, 1.5)], Needles: [0, 1, 2].map(tier) };
}

function lump(radius, x, y, z) {
  return new SphereGeometry(radius, 6, 4)
    .rotateX(x + z)
    .rotateY(y)
    .translate(x, y, z);
}

function oak() {
  return {
    Bark: [trunk(0.3, 2.4)],
    Leaves: [lump(1.6, 0, 3.4, 0), lump(1.1, 1.1, 2.7, 0.4), lump(1, -0.8, 2.8, -0.7)],
  };
}

function boulder() {
  return { Stone: [lump(0.7, 0.1, 0.2, 0.2).scale(1.2, 0.8, 1), lump(0.4, -0.7, 0.1, 0.3)] };
}

function tuft() {
  const blade = (index) =>
    new ConeGeometry(0.045, 0.34 + (index % 3) * 0.08, 3, 1, true)
      .translate(0, 0.17, 0)
      .rotateX(0.35)
      .translate(0, 0, 0.06)
      .rotateY(index * 1.3);
  return { Blades: [0, 1, 2, 3, 4].map(blade) };
}

function faceted(pieces) {
  const geometry = mergeGeometries(pieces).deleteAttribute("uv").toNonIndexed();
  geometry.computeVertexNormals();
  return mergeVertices(geometry);
}

function createMaterial(document, name) {
  const { color, emissive = "#000000", roughness = 0.85 } = SURFACES[name];
  return document
    .createMaterial(name)
    .setBaseColorFactor([...new Color(color), 1])
    .setEmissiveFactor([...new Color(emissive)])
    .setRoughnessFactor(roughness)
    .setMetallicFactor(0);
}

async function writeModel(name, piecesBySurface) {
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (type, { array }) => document.createAccessor("", buffer).setType(type).setArray(array);
  const mesh = document.createMesh(name);
  for (const [surface, pieces] of Object.entries(piecesBySurface)) {
    const { attributes, index } = faceted(pieces);
    const primitive = document
      .createPrimitive()
      .setAttribute("POSITION", accessor("VEC3", attributes.position))
      .setAttribute("NORMAL", accessor("VEC3", attributes.normal))
      .setIndices(accessor("SCALAR", index));
    mesh.addPrimitive(primitive.setMaterial(createMaterial(document, surface)));
  }
  document
    .getRoot()
    .setDefaultScene(document.createScene().addChild(document.createNode(name).setMesh(mesh)));
  await new NodeIO().write(join(ROOT, "templates/sample/assets", `${name.toLowerCase()}.glb`), document);
}

await writeModel("Crate", crate());
await writeModel("Barrel", barrel());
await writeModel("Brazier", brazier());
await writeModel("Pine", pine());
await writeModel("Oak", oak());
await writeModel("Boulder", boulder());
await writeModel("Tuft", tuft());
