import validator from "gltf-validator";
import { Box3, Matrix4, Texture, Vector3 } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { expect, vi } from "vitest";

export function glbJson(bytes) {
  const length = new DataView(bytes.buffer, bytes.byteOffset).getUint32(12, true);
  return JSON.parse(new TextDecoder().decode(bytes.subarray(20, 20 + length)));
}

/** The errors that the Khronos validator finds. */
export async function validationErrors(bytes) {
  const { issues } = await validator.validateBytes(new Uint8Array(bytes), { maxIssues: 0 });
  return issues.messages
    .filter(({ severity }) => severity === 0)
    .map(({ code, pointer, message }) => `${code} at ${pointer}: ${message}`);
}

export async function expectValidGlb(bytes) {
  expect(await validationErrors(bytes)).toEqual([]);
}

/** Reads a GLB with three's own loader, and no decoder. Node can't decode images, so each is left blank. */
export function loadWithThree(bytes) {
  vi.stubGlobal("self", globalThis);
  const blank = { load: (_url, onLoad) => onLoad(new Texture()) };
  return new GLTFLoader()
    .setKTX2Loader(blank)
    .register((parser) => {
      parser.textureLoader = blank;
      return { name: "blank images" };
    })
    .parseAsync(new Uint8Array(bytes).buffer, "");
}

/** The triangles and the exact world bounds of all that three would draw, points and lines included. */
export function measure(root) {
  const box = new Box3();
  const [point, matrix] = [new Vector3(), new Matrix4()];
  let triangles = 0;
  root.updateMatrixWorld(true);
  root.traverse((object) => {
    const { geometry } = object;
    if (!geometry) return;
    const { position } = geometry.attributes;
    for (let copy = 0; copy < (object.isInstancedMesh ? object.count : 1); copy++) {
      if (object.isInstancedMesh) object.getMatrixAt(copy, matrix);
      else matrix.identity();
      matrix.premultiply(object.matrixWorld);
      if (object.isMesh) triangles += (geometry.index ?? position).count / 3;
      for (let vertex = 0; vertex < position.count; vertex++) {
        if (object.isMesh) object.getVertexPosition(vertex, point);
        else point.fromBufferAttribute(position, vertex);
        box.expandByPoint(point.applyMatrix4(matrix));
      }
    }
  });
  return { triangles, min: box.min.toArray(), max: box.max.toArray() };
}
