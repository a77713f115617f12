import type { Manifold } from "manifold-3d";
import { Vector3 } from "three";
import type { Vec3 } from "../../document/index.ts";
import { UserError } from "../../plugin/index.ts";
import { tidy } from "../../scene/index.ts";
import {
  isClosed,
  type PolyMesh,
  type Solid,
  type Surface,
  triangulateMesh,
  withoutLooseVertices,
} from "../meshes/schema.ts";
import type { Engine } from "./engine.ts";
import { FlushFaces } from "./flush-faces.ts";
import { BACKING, cuttable } from "./sheets.ts";
import { withoutSlivers } from "./slivers.ts";
import type { Term } from "./terms.ts";

/** A boolean's result. Its faces are triangles, and those with one `origin` come from one face of one solid. */
export interface BooleanResult {
  readonly solid: Solid;
  readonly origins: readonly number[];
}

const METHODS = { none: "add", union: "add", subtract: "subtract", intersect: "intersect" } as const;

function transformed({ vertices, faces }: PolyMesh, { matrix }: Term): PolyMesh {
  return {
    vertices: vertices.map((vertex) => new Vector3(...vertex).applyMatrix4(matrix).toArray()),
    faces:
      matrix.determinant() < 0
        ? faces.map((face) => ({ ...face, corners: face.corners.toReversed() }))
        : faces,
  };
}

/** One run of the engine, whose objects live outside JavaScript's memory and must be freed. */
class Evaluation {
  private readonly made: Manifold[] = [];
  private readonly flush = new FlushFaces();
  private readonly surfaces: Surface[] = [];
  /** For each face that went in, its place among `surfaces`. */
  private readonly faceSurfaces: number[] = [];
  private isSheet = false;

  constructor(private readonly engine: Engine) {}

  run(term: Term): BooleanResult {
    try {
      const { material, uvBox } = this.solidOf(term);
      const { mesh, origins } = this.read(this.combine(term, false, true));
      return { solid: { mesh, surfaces: this.surfaces, material, uvBox }, origins };
    } finally {
      for (const manifold of this.made) manifold.delete();
    }
  }

  private keep(manifold: Manifold): Manifold {
    this.made.push(manifold);
    return manifold;
  }

  private solidOf({ source, stored, node }: Term): Solid {
    const solid = source.solid(stored);
    if (!solid) throw new UserError(`the mesh of "${node.label}" can't be read`);
    return solid;
  }

  private combine(term: Term, cuts: boolean, isHost = false): Manifold {
    let result = this.leaf(term, cuts, isHost);
    for (const operand of term.operands) {
      const other = this.combine(operand, cuts !== (operand.operation === "subtract"));
      result = this.keep(result[METHODS[operand.operation]](other));
    }
    return result;
  }

  private leaf(term: Term, cuts: boolean, isHost: boolean): Manifold {
    const solid = this.solidOf(term);
    const closed = isHost
      ? cuttable(solid.mesh)
      : isClosed(solid.mesh) && { mesh: solid.mesh, isSheet: false };
    if (!closed) throw new UserError(`"${term.node.label}" is not closed, so it has no inside`);
    this.isSheet ||= closed.isSheet;
    const firstSurface = this.surfaces.length;
    for (const surface of solid.surfaces)
      this.surfaces.push({ ...surface, material: surface.material ?? (isHost ? null : solid.material) });
    // A hole in a sheet has no sides.
    const isUnseen = this.isSheet && !isHost && term.operation !== "union";
    const mesh = this.flush.fit(transformed(closed.mesh, term), {
      cuts,
      intersects: !isHost && term.operation === "intersect",
    });
    const { vertices, triangles } = triangulateMesh(mesh);
    const faceIds = mesh.faces.flatMap(({ surface }, face) => {
      const id =
        this.faceSurfaces.push(isUnseen || surface === BACKING ? BACKING : firstSurface + surface) - 1;
      return Array<number>((triangles[face] as readonly number[]).length / 3).fill(id);
    });
    return this.keep(this.manifoldOf(term, vertices, triangles.flat(), faceIds));
  }

  private manifoldOf(
    { node }: Term,
    vertices: readonly Vec3[],
    corners: readonly number[],
    faceIds: readonly number[],
  ): Manifold {
    const mesh = new this.engine.Mesh({
      numProp: 3,
      vertProperties: Float32Array.from(vertices.flat()),
      triVerts: Uint32Array.from(corners),
      faceID: Uint32Array.from(faceIds),
    });
    try {
      return new this.engine.Manifold(mesh);
    } catch (error) {
      throw new UserError(`"${node.label}" folds back on itself, so it has no inside`, { cause: error });
    }
  }

  private read(manifold: Manifold): { mesh: PolyMesh; origins: number[] } {
    const { vertProperties, triVerts, faceID, numVert } = manifold.getMesh();
    const coordinate = (vertex: number, axis: 0 | 1 | 2): number =>
      tidy(this.flush.restore(vertProperties[vertex * 3 + axis] as number, axis));
    const vertices = Array.from(
      { length: numVert },
      (_, at): Vec3 => [coordinate(at, 0), coordinate(at, 1), coordinate(at, 2)],
    );
    const all = Array.from(faceID, (origin, index) => ({
      origin,
      corners: [...triVerts.subarray(index * 3, index * 3 + 3)],
    }));
    const triangles = withoutSlivers(vertices, all).filter(
      ({ origin }) => this.faceSurfaces[origin] !== BACKING,
    );
    const faces = triangles.map(({ corners, origin }) => ({
      corners,
      surface: this.faceSurfaces[origin] ?? 0,
    }));
    const { mesh } = withoutLooseVertices({ vertices, faces });
    return { mesh, origins: triangles.map(({ origin }) => origin) };
  }
}

/** Throws a UserError, with a message that continues a sentence, if one of the solids is unfit. */
export function evaluate(engine: Engine, term: Term): BooleanResult {
  return new Evaluation(engine).run(term);
}
