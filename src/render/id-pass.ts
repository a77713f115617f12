import {
  type BufferGeometry,
  type Camera,
  DoubleSide,
  FrontSide,
  InstancedBufferAttribute,
  NoBlending,
  ShaderMaterial,
  type Side,
  Scene as Stage,
  type WebGLRenderer,
  WebGLRenderTarget,
} from "three";
import type { MeshPart, SceneNode } from "../scene/index.ts";
import { isMirrored } from "./batches.ts";
import { InstanceMesh, writeInstance } from "./instance-mesh.ts";

function idMaterial(side: Side): ShaderMaterial {
  return new ShaderMaterial({
    side,
    blending: NoBlending,
    vertexShader: /* glsl */ `
      flat varying vec3 vId;
      void main() {
        vId = instanceColor / 255.0;
        gl_Position = projectionMatrix * modelViewMatrix * instanceMatrix * vec4(position, 1.0);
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

/** Finds which nodes can be seen, by drawing each in a colour that is its number. */
export class IdPass {
  private readonly oneSided = idMaterial(FrontSide);
  private readonly twoSided = idMaterial(DoubleSide);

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
      for (const mesh of meshes) mesh.discard();
      target.dispose();
    }
    const seen = new Uint8Array(nodes.length + 1);
    for (let at = 0; at < pixels.length; at += 4) {
      seen[(pixels[at] as number) | ((pixels[at + 1] as number) << 8) | ((pixels[at + 2] as number) << 16)] =
        1;
    }
    return nodes.filter((_, index) => seen[index + 1] === 1);
  }

  private meshesFor(nodes: readonly SceneNode[]): InstanceMesh[] {
    const groups = new Map<BufferGeometry, Entry[][]>();
    nodes.forEach((node, index) => {
      for (const part of node.parts) {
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
    return [...groups.values()]
      .flat()
      .flatMap((entries) => (entries[0] ? this.meshFor(entries[0], entries) : []));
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
