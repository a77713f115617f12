// A character for machines with no real one: a tube on 40 joints in five limbs, with a clip that keys the position,
// rotation and scale of each, as exporters do. Only the rotations and the root's position change.
import { Document, NodeIO } from "@gltf-transform/core";
import { CylinderGeometry, Matrix4 } from "three";

const [LIMBS, LINKS, KEYS] = [5, 8, 31];

export function walkerModel() {
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (type, array) => document.createAccessor().setType(type).setArray(array).setBuffer(buffer);
  const [scene, skin, clip] = [
    document.createScene(),
    document.createSkin(),
    document.createAnimation("Walking_A"),
  ];
  const times = accessor(
    "SCALAR",
    Float32Array.from({ length: KEYS }, (_, key) => key / (KEYS - 1)),
  );
  function animate(node, path, type, valueAt) {
    const values = Float32Array.from(
      Array.from({ length: KEYS }, (_, key) => valueAt((key / (KEYS - 1)) * 2 * Math.PI)).flat(),
    );
    const sampler = document.createAnimationSampler().setInput(times).setOutput(accessor(type, values));
    clip
      .addSampler(sampler)
      .addChannel(
        document.createAnimationChannel().setTargetNode(node).setTargetPath(path).setSampler(sampler),
      );
  }
  const root = document.createNode("root");
  animate(root, "translation", "VEC3", (angle) => [0, Math.sin(angle) * 0.05, 0]);
  const binds = [];
  for (let limb = 0; limb < LIMBS; limb++) {
    for (let link = 0, parent = root; link < LINKS; link++) {
      const joint = document.createNode(`joint ${limb} ${link}`).setTranslation([0, 0.2, 0]);
      const swing = (angle) => Math.sin(angle + limb + link / 3) * 0.1;
      animate(joint, "rotation", "VEC4", (angle) => [Math.sin(swing(angle)), 0, 0, Math.cos(swing(angle))]);
      animate(joint, "translation", "VEC3", () => [0, 0.2, 0]);
      animate(joint, "scale", "VEC3", () => [1, 1, 1]);
      binds.push(...new Matrix4().makeTranslation(0, -0.2 * (link + 1), 0).elements);
      skin.addJoint(joint);
      parent.addChild(joint);
      parent = joint;
    }
  }
  const { index, attributes } = new CylinderGeometry(0.2, 0.2, 1.6, 40, 60).translate(0, 1, 0);
  const slots = (first) => (_, slot) => (slot % 4 === 0 ? first(slot / 4) : 0);
  const length = attributes.position.count * 4;
  const jointOf = (vertex) =>
    (vertex % LIMBS) * LINKS + Math.min(Math.floor(attributes.position.getY(vertex) * 4), LINKS - 1);
  const primitive = document
    .createPrimitive()
    .setIndices(accessor("SCALAR", index.array))
    .setAttribute("POSITION", accessor("VEC3", attributes.position.array))
    .setAttribute("NORMAL", accessor("VEC3", attributes.normal.array))
    .setAttribute("JOINTS_0", accessor("VEC4", Uint8Array.from({ length }, slots(jointOf))))
    .setAttribute(
      "WEIGHTS_0",
      accessor(
        "VEC4",
        Float32Array.from(
          { length },
          slots(() => 1),
        ),
      ),
    );
  skin.setInverseBindMatrices(accessor("MAT4", Float32Array.from(binds)));
  scene
    .addChild(root)
    .addChild(
      document.createNode("body").setMesh(document.createMesh().addPrimitive(primitive)).setSkin(skin),
    );
  return new NodeIO().writeBinary(document);
}
