import { LampTiles } from "./lamp-tiles.ts";
import { isSolid, litLook, type SurfaceCode, type SurfaceLook } from "./surface-looks.ts";

export interface LitLook extends SurfaceLook {
  /** The same, with the sky and without what is see-through. */
  readonly solids: SurfaceLook;
}

/** One renderer's lit looks. Each set of passes keeps its look, and so its materials' programs, from frame to frame. */
export class LitLooks {
  readonly lamps = new LampTiles();
  private readonly known: { readonly codes: readonly SurfaceCode[]; readonly look: LitLook }[] = [];

  with(codes: readonly SurfaceCode[]): LitLook {
    const found = this.known.find(
      (entry) => entry.codes.length === codes.length && entry.codes.every((code, at) => code === codes[at]),
    );
    if (found) return found.look;
    const whole = litLook(codes, this.lamps.code);
    const solids: SurfaceLook = { ...whole, shows: (material) => isSolid(material) || !material.depthTest };
    const look = { ...whole, solids };
    this.known.push({ codes, look });
    return look;
  }
}
