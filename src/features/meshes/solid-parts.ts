import { BufferAttribute, BufferGeometry, MathUtils, Vector2, Vector3 } from "three";
import { type ResourceReference, resourceKey } from "../../document/index.ts";
import { CREASE_ATTRIBUTE, type MeshPart } from "../../scene/index.ts";
import { type Projection, projectFaces, textureCoordinates } from "./face-uvs.ts";
import { type Face, faceNormal, vertexAt } from "./poly-mesh.ts";
import { PLAIN_SURFACE, type Solid, type Surface } from "./solid.ts";
import { buildTopology, edgeKey, type Topology } from "./topology.ts";
import { triangulate } from "./triangulate.ts";

/** Smooth faces that meet at more than this still show an edge, as at the rim of a drilled hole. */
const SMOOTH_COSINE = Math.cos(MathUtils.degToRad(50));
const FLAT_COSINE = 0.9999;

const point = new Vector3();
const normal = new Vector3();
const uv = new Vector2();

/** Turns a solid's faces into triangles with normals, texture coordinates and creases. */
class Shading {
  private readonly normals: Vector3[];
  private readonly topology: Topology;
  private readonly projections: Projection[];

  constructor(private readonly solid: Solid) {
    const { mesh } = solid;
    this.normals = mesh.faces.map((face) => faceNormal(mesh, face));
    // Not the shared one, which would be kept for as long as the mesh, though most meshes are never edited again.
    this.topology = buildTopology(mesh.faces);
    this.projections = projectFaces(solid, this.normals, this.topology, this.joins);
  }

  surfaceOf(face: number): Surface {
    return this.solid.surfaces[(this.solid.mesh.faces[face] as Face).surface] ?? PLAIN_SURFACE;
  }

  geometryOf(faces: readonly number[]): BufferGeometry {
    const { mesh } = this.solid;
    const count = faces.reduce((sum, face) => sum + ((mesh.faces[face] as Face).corners.length - 2) * 3, 0);
    const [positions, normals] = [new Float32Array(count * 3), new Float32Array(count * 3)];
    const [uvs, creases] = [new Float32Array(count * 2), new Uint8Array(count * 3)];
    let at = 0;
    for (const face of faces) {
      const corners = triangulate(mesh, mesh.faces[face] as Face);
      const surface = this.surfaceOf(face);
      for (let start = 0; start < corners.length; start += 3)
        this.markCreases(face, corners, start, creases, at + start);
      for (const vertex of corners) {
        vertexAt(mesh, vertex, point).toArray(positions, at * 3);
        this.normalAt(face, vertex).toArray(normals, at * 3);
        textureCoordinates(point, this.projections[face] as Projection, surface, uv).toArray(uvs, at++ * 2);
      }
    }
    return new BufferGeometry()
      .setAttribute("position", new BufferAttribute(positions, 3))
      .setAttribute("normal", new BufferAttribute(normals, 3))
      .setAttribute("uv", new BufferAttribute(uvs, 2))
      .setAttribute(CREASE_ATTRIBUTE, new BufferAttribute(creases, 3));
  }

  private agreement(face: number, other: number): number {
    return (this.normals[face] as Vector3).dot(this.normals[other] as Vector3);
  }

  private readonly joins = (face: number, other: number): boolean =>
    this.surfaceOf(face).smooth &&
    this.surfaceOf(other).smooth &&
    this.agreement(face, other) > SMOOTH_COSINE;

  private normalAt(face: number, vertex: number): Vector3 {
    if (!this.surfaceOf(face).smooth) return this.normals[face] as Vector3;
    normal.set(0, 0, 0);
    for (const other of this.topology.facesOfVertex[vertex] ?? [])
      if (this.joins(face, other))
        normal.addScaledVector(this.normals[other] as Vector3, this.angleAt(other, vertex));
    return normal.lengthSq() > 1e-12 ? normal.normalize() : (this.normals[face] as Vector3);
  }

  /** Weighing by it makes the shading the same however a boolean has divided a facet. */
  private angleAt(face: number, vertex: number): number {
    const { mesh } = this.solid;
    const { corners } = mesh.faces[face] as Face;
    const index = corners.indexOf(vertex);
    const arm = (step: number): Vector3 =>
      vertexAt(mesh, corners.at((index + step) % corners.length) as number).sub(vertexAt(mesh, vertex));
    return arm(-1).angleTo(arm(1));
  }

  private isCrease(face: number, from: number, to: number): boolean {
    const faces = this.topology.facesOfEdge.get(edgeKey(from, to));
    if (!faces) return false;
    const bends = (other: number): boolean =>
      this.agreement(face, other) < FLAT_COSINE && !this.joins(face, other);
    return faces.length === 1 || faces.some(bends);
  }

  private markCreases(
    face: number,
    corners: readonly number[],
    start: number,
    creases: Uint8Array,
    at: number,
  ): void {
    for (let side = 0; side < 3; side++) {
      const [from, to] = [corners[start + ((side + 1) % 3)], corners[start + ((side + 2) % 3)]] as [
        number,
        number,
      ];
      const isCrease = this.isCrease(face, from, to);
      for (let corner = 0; corner < 3; corner++)
        creases[(at + corner) * 3 + side] = isCrease && corner !== side ? 0 : 1;
    }
  }
}

/** One part for each material. */
export function solidParts(solid: Solid): MeshPart[] {
  const shading = new Shading(solid);
  const groups = new Map<string, { material: ResourceReference | null; faces: number[] }>();
  solid.mesh.faces.forEach((_, face) => {
    const material = shading.surfaceOf(face).material ?? solid.material;
    const key = material ? resourceKey(material) : "";
    if (!groups.get(key)?.faces.push(face)) groups.set(key, { material, faces: [face] });
  });
  return Array.from(groups.values(), ({ material, faces }) => ({
    geometry: shading.geometryOf(faces),
    material,
    mergeable: true,
  }));
}
