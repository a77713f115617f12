// Small glTF files for tests, written by hand so that they don't share the faults of the library that reads them.

/** One pixel. */
export const PNG = Uint8Array.from(
  atob("iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg=="),
  (character) => character.charCodeAt(0),
);

const COMPONENT_TYPES = new Map([
  [Int8Array, 5120],
  [Uint8Array, 5121],
  [Int16Array, 5122],
  [Uint16Array, 5123],
  [Float32Array, 5126],
]);

function pad(bytes, fill) {
  return Buffer.concat([bytes, Buffer.alloc(-bytes.length & 3, fill)]);
}

/** Gives `{json, binary}`. Each of `accessors` is `[type, typedArray, more]`, and the rest is plain glTF. */
export function model({ accessors = [], ...rest }) {
  const views = accessors.map(([, values]) => pad(Buffer.from(values.buffer), 0));
  const binary = Buffer.concat(views);
  const json = {
    asset: { version: "2.0" },
    scenes: [{ nodes: [0] }],
    buffers: [{ byteLength: binary.length }],
    bufferViews: accessors.map(([, values], index) => ({
      buffer: 0,
      byteOffset: Buffer.concat(views.slice(0, index)).length,
      byteLength: values.byteLength,
    })),
    accessors: accessors.map(([type, values, more], bufferView) => ({
      bufferView,
      type,
      componentType: COMPONENT_TYPES.get(values.constructor),
      count: values.length / { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT4: 16 }[type],
      ...more,
    })),
    ...rest,
  };
  return { json, binary };
}

export const floats = (...values) => new Float32Array(values);

/** A right triangle with sides of `size`, in the XY plane. With `image`, a URI, it has a textured material. */
export function triangle({ size = 1, image, ...rest } = {}) {
  return model({
    accessors: [
      ["VEC3", floats(0, 0, 0, size, 0, 0, 0, size, 0)],
      ["VEC2", floats(0, 0, 1, 0, 0, 1)],
    ],
    nodes: [{ name: "Tri", mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0, TEXCOORD_0: 1 }, material: image && 0 }] }],
    ...(image && {
      images: [{ uri: image }],
      textures: [{ source: 0 }],
      materials: [{ name: "Painted", pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
    }),
    ...rest,
  });
}

/** A triangle whose top corner follows a bone that rests one metre up, with a clip that lifts the bone. */
export function skinnedTriangle() {
  const identity = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
  return model({
    accessors: [
      ["VEC3", floats(0, 0, 0, 1, 0, 0, 0, 1, 0)],
      ["VEC4", Uint8Array.of(0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0)],
      ["VEC4", floats(1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0)],
      ["MAT4", floats(...identity, ...identity)],
      ["SCALAR", floats(0, 1)],
      ["VEC3", floats(0, 1, 0, 0, 3, 0)],
    ],
    scenes: [{ nodes: [0, 1] }],
    nodes: [
      { name: "Body", mesh: 0, skin: 0, translation: [5, 0, 0] },
      { name: "Hips", children: [2] },
      { name: "Head", translation: [0, 1, 0] },
    ],
    meshes: [{ primitives: [{ attributes: { POSITION: 0, JOINTS_0: 1, WEIGHTS_0: 2 } }] }],
    skins: [{ joints: [1, 2], inverseBindMatrices: 3 }],
    animations: [
      {
        name: "Nod",
        samplers: [{ input: 4, output: 5 }],
        channels: [{ sampler: 0, target: { node: 2, path: "translation" } }],
      },
    ],
  });
}

export function toGlb({ json, binary }) {
  const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);
  const text = pad(Buffer.from(JSON.stringify(json)), 0x20);
  const chunks = Buffer.concat([
    words(text.length, 0x4e4f534a),
    text,
    words(binary.length, 0x004e4942),
    binary,
  ]);
  return new Uint8Array(Buffer.concat([words(0x46546c67, 2, chunks.length + 12), chunks]));
}

/** The text of a .gltf file. Its buffer is embedded, unless a URI is given for it. */
export function toGltf(
  { json, binary },
  uri = `data:application/octet-stream;base64,${binary.toString("base64")}`,
) {
  return JSON.stringify({ ...json, buffers: [{ byteLength: binary.length, uri }] }, null, 2);
}
