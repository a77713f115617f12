import {
  type Camera,
  InstancedMesh,
  type IUniform,
  type Material,
  MathUtils,
  type Matrix4,
  MeshDepthMaterial,
  type Object3D,
  OrthographicCamera,
  Sphere,
  Vector4,
} from "three";
import { type Dispose, disposeAll } from "../../plugin/index.ts";
import { type DrawingHost, shadowMaterialOf, variantOf } from "../../render/index.ts";
import { type ModelPiece, PlacedModel, StrokeGeometry } from "../../scene/index.ts";
import type { Kind } from "./component.ts";
import { placeAsFoliage } from "./foliage-shader.ts";
import { KindBuffer } from "./kind-buffer.ts";
import type { ShownCell } from "./shown-cell.ts";
import { Sight } from "./sight.ts";

const UNLIMITED = 1e9;
const DEPTH = new MeshDepthMaterial();

/** One palette entry in one world: a mesh for each piece of its model, all over one buffer of matrices. */
export class KindDrawing {
  /** How far the model reaches from its origin. */
  private reach = 0;
  private sight: Sight | undefined;
  private readonly model: PlacedModel;
  private readonly buffer: KindBuffer;
  private meshes: InstancedMesh[] = [];
  private looks: Vector4[] = [];
  private discardMeshes: Dispose = () => undefined;
  private isStale = true;

  constructor(
    private readonly number: number,
    public kind: Kind,
    private readonly host: DrawingHost,
    private readonly stage: Object3D,
    private readonly uniforms: Record<string, IUniform>,
  ) {
    this.buffer = new KindBuffer(number);
    this.model = new PlacedModel(host.scene, kind.source);
    this.model.scene.changed.subscribe(this.invalidate);
  }

  show(kind: Kind): void {
    [this.kind, this.sight] = [kind, undefined];
    if (this.isStale) this.build();
    for (const mesh of this.meshes) mesh.castShadow = kind.shadows;
    for (const look of this.looks) look.setY(kind.wind);
  }

  /** True if it has chosen its cells again. */
  prepare(camera: Camera, toLocal: Matrix4, cells: ReadonlyMap<string, ShownCell>): boolean {
    if (this.sight?.holdsFor(camera, toLocal)) return false;
    const { buffer, kind, number, reach } = this;
    // A parallel view shows all, as its camera's distance means nothing.
    const cullDistance = camera instanceof OrthographicCamera ? UNLIMITED : kind.cullDistance;
    const sight = new Sight(camera, toLocal, MathUtils.clamp(kind.cullDistance / 16, 4, 64));
    const wanted = new Set<ShownCell>();
    for (const cell of cells.values())
      if (sight.mayShow(cell.sphere, reach * cell.largestScale, cullDistance) && cell.counts.has(number))
        wanted.add(cell);
    this.sight = sight;
    buffer.hold(wanted);
    for (const look of this.looks) look.setX(cullDistance);
    for (const mesh of this.meshes) {
      // This frees the old matrices on the GPU.
      if (mesh.instanceMatrix !== buffer.matrices) mesh.dispose();
      Object.assign(mesh, {
        instanceMatrix: buffer.matrices,
        count: buffer.count,
        visible: buffer.count > 0,
      });
    }
    return true;
  }

  dispose(): void {
    this.discardMeshes();
    this.model.dispose();
  }

  private readonly invalidate = (): void => {
    this.isStale = true;
    this.host.refresh();
  };

  private build(): void {
    const { bounds, pieces } = this.model;
    this.isStale = false;
    this.discardMeshes();
    [this.meshes, this.looks] = [[], []];
    this.reach = bounds.isEmpty() ? 0 : Math.max(bounds.min.length(), bounds.max.length());
    const solid = pieces.filter(({ part }) => !(part.geometry instanceof StrokeGeometry));
    this.discardMeshes = disposeAll(
      ...solid.map((piece) => this.addMesh(piece, Math.max(bounds.max.y, 0.01))),
    );
  }

  private addMesh({ part, matrix }: ModelPiece, height: number): Dispose {
    const slot = this.host.materials.slotFor(part.material);
    // Three picks the winding by the object's matrix, so a mirrored piece gets a mirrored mesh.
    const flip = matrix.determinant() < 0 ? -1 : 1;
    const look = new Vector4(1, 0, height, flip);
    const uniforms = { ...this.uniforms, foliagePiece: { value: matrix }, foliageKind: { value: look } };
    const placed = (original: Material): Material =>
      variantOf(original, { key: "foliage", patch: (shader) => placeAsFoliage(shader, uniforms) });
    const [material, depth] = [placed(slot.value), placed(shadowMaterialOf(slot.value) ?? DEPTH)];
    const mesh = Object.assign(new InstancedMesh(part.geometry, material, 0), {
      customDepthMaterial: depth,
      receiveShadow: true,
      frustumCulled: false,
      boundingSphere: new Sphere(),
      visible: false,
      matrixAutoUpdate: false,
    });
    mesh.matrix.makeScale(flip, 1, 1);
    this.stage.add(mesh);
    this.meshes.push(mesh);
    this.looks.push(look);
    return disposeAll(slot.subscribe(this.invalidate), () => {
      for (const made of [mesh.removeFromParent(), material, depth]) made.dispose();
    });
  }
}
