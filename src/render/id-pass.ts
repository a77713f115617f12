import {
  BufferAttribute,
  BufferGeometry,
  type Camera,
  DoubleSide,
  FrontSide,
  InstancedBufferAttribute,
  Mesh,
  NoBlending,
  ShaderMaterial,
  type Side,
  Sphere,
  Scene as Stage,
  type WebGLRenderer,
  WebGLRenderTarget,
} from "three";
import { type MeshPart, type SceneNode, shownGeometry } from "../scene/index.ts";
import { bakePositions, canMerge, isWorthCopying, vertexCount } from "./baked-vertices.ts";
import { InstanceMesh, isMirrored, writeInstance } from "./instance-mesh.ts";

function idMaterial(side: Side): ShaderMaterial {
  return new ShaderMaterial({
    side,
    blending: NoBlending,
    vertexShader: /* glsl */ `
      flat varying vec3 vId;
      attribute vec3 id;
      void main() {
        #ifdef USE_INSTANCING
          vId = instanceColor / 255.0;
          gl_Position = projectionMatrix * modelViewMatrix * instanceMatrix * vec4(position, 1.0);
        #else
          vId = id;
          gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
        #endif
      }
    `,
    fragmentShader: "flat varying vec3 vId; void main() { gl_FragColor = vec4(vId, 1.0); }",
  });
}

interface Entry {
  readonly node: SceneNode;
  readonly part: MeshPart;
  readonly id: number;
}

/** One draw call for any number of small geometries, with the id on each vertex. */
function mergedMesh(entries: readonly Entry[], material: ShaderMaterial): Mesh {
  const count = entries.reduce((sum, { part }) => sum + vertexCount(part.geometry), 0);
  const [positions, ids] = [new Float32Array(count * 3), new Uint32Array(count)];
  let start = 0;
  for (const { node, part, id } of entries) {
    const end = start + vertexCount(part.geometry);
    bakePositions(node, part, positions, start);
    ids.fill(id, start, end);
    start = end;
  }
  const geometry = new BufferGeometry()
    .setAttribute("position", new BufferAttribute(positions, 3))
    .setAttribute("id", new BufferAttribute(new Uint8Array(ids.buffer), 4, true));
  // Without a sphere, three would visit every vertex to make one to sort by.
  geometry.boundingSphere = new Sphere();
  return Object.assign(new Mesh(geometry, material), { frustumCulled: false });
}

/** Finds which nodes can be seen, by drawing each in a colour that is its number. */
export class IdPass {
  private readonly oneSided = idMaterial(FrontSide);
  private readonly twoSided = idMaterial(DoubleSide);
  /** The likeness of a terrain, or a posed copy of a skin. No view draws these, so nothing else would free them. */
  private readonly standIns = new WeakSet<BufferGeometry>();

  constructor(private readonly renderer: WebGLRenderer) {}

  /**
   * Those of `nodes` that cover a pixel of a picture of this size. Only they are drawn, so anything else is
   * seen through. The pixels are read back when the GPU is done, and nothing waits for it meanwhile.
   */
  async visible(
    nodes: readonly SceneNode[],
    camera: Camera,
    width: number,
    height: number,
  ): Promise<SceneNode[]> {
    if (nodes.length === 0) return [];
    const { renderer } = this;
    const meshes = this.meshesFor(nodes);
    const target = new WebGLRenderTarget(width, height);
    const pixels = new Uint8Array(width * height * 4);
    try {
      renderer.setRenderTarget(target);
      renderer.clear();
      const stage = new Stage();
      for (const mesh of meshes) stage.add(mesh);
      renderer.render(stage, camera);
      renderer.setRenderTarget(null);
      await renderer.readRenderTargetPixelsAsync(target, 0, 0, width, height, pixels);
    } finally {
      for (const mesh of meshes) {
        if (mesh instanceof InstanceMesh) mesh.discard();
        if (!(mesh instanceof InstanceMesh) || this.standIns.has(mesh.geometry)) mesh.geometry.dispose();
      }
      target.dispose();
    }
    const seen = new Uint8Array(nodes.length + 1);
    for (let at = 0; at < pixels.length; at += 4) {
      seen[(pixels[at] as number) | ((pixels[at + 1] as number) << 8) | ((pixels[at + 2] as number) << 16)] =
        1;
    }
    return nodes.filter((_, index) => seen[index + 1] === 1);
  }

  private meshesFor(nodes: readonly SceneNode[]): Mesh[] {
    const groups = new Map<BufferGeometry, Entry[][]>();
    nodes.forEach((node, index) => {
      for (const own of node.parts) {
        const part = own.deformation ? { ...own, geometry: shownGeometry(node, own) } : own;
        if (own.bulk || own.deformation) this.standIns.add(part.geometry);
        const variants = groups.get(part.geometry) ?? [[], [], [], []];
        groups.set(part.geometry, variants);
        // Zero is the background.
        variants[(isMirrored(node, part) ? 1 : 0) + (part.doubleSided ? 2 : 0)]?.push({
          node,
          part,
          id: index + 1,
        });
      }
    });
    const meshes: Mesh[] = [];
    const merged: [oneSided: Entry[], twoSided: Entry[]] = [[], []];
    for (const [geometry, variants] of groups) {
      for (const entries of variants) {
        const [first] = entries;
        if (!first) continue;
        if (canMerge(first.part) && isWorthCopying(geometry, entries.length))
          merged[first.part.doubleSided ? 1 : 0].push(...entries);
        else meshes.push(this.meshFor(first, entries));
      }
    }
    if (merged[0].length > 0) meshes.push(mergedMesh(merged[0], this.oneSided));
    if (merged[1].length > 0) meshes.push(mergedMesh(merged[1], this.twoSided));
    return meshes;
  }

  private meshFor(first: Entry, entries: readonly Entry[]): InstanceMesh {
    const material = first.part.doubleSided ? this.twoSided : this.oneSided;
    const mirrored = isMirrored(first.node, first.part);
    const mesh = new InstanceMesh(
      first.part.geometry,
      material,
      new Float32Array(entries.length * 16),
      mirrored,
    );
    const colors = new InstancedBufferAttribute(new Uint8Array(entries.length * 3), 3);
    entries.forEach(({ node, part, id }, index) => {
      writeInstance(mesh.matrices, index, node.partAffine(part), mirrored);
      colors.setXYZ(index, id & 255, (id >> 8) & 255, id >> 16);
    });
    return Object.assign(mesh, { instanceColor: colors, count: entries.length, frustumCulled: false });
  }
}
