import type { Bytes } from "./decode-context.ts";

export interface SurfaceMap {
  /** As the model names it. */
  readonly file: string;
  readonly embedded?: Bytes | undefined;
  readonly scale?: readonly number[] | undefined;
  readonly offset?: readonly number[] | undefined;
  readonly clamped?: boolean;
}

/** A material as OBJ and FBX describe one. Colours are linear. */
export interface Surface {
  readonly name: string;
  color?: readonly number[] | undefined;
  emissive?: readonly number[] | undefined;
  opacity?: number | undefined;
  shininess?: number | undefined;
  roughness?: number | undefined;
  metallic?: number | undefined;
  /** The image that gives its opacity. glTF can follow it only if that is the colour map too. */
  alphaFile?: string | undefined;
  readonly maps: { color?: SurfaceMap; emissive?: SurfaceMap; normal?: SurfaceMap };
  /** The kinds of map that it has and glTF has not. */
  readonly otherMaps: string[];
}
