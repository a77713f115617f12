import { type BufferGeometry, Matrix4 } from "three";
import { srgbChannels } from "../../document/index.ts";
import {
  type AssetReader,
  codeReference,
  defineCodeType,
  type EmbeddedMaterial,
  type MeshPart,
  NO_PARTS,
  PICTURE_QUAD,
  type Picture,
} from "../../scene/index.ts";
import { FONT_FILE, type Font, type PlacedGlyph, readDefaultFont } from "../fonts/schema.ts";
import type { Text2DValues, TextValues } from "./components.ts";
import { layOut } from "./layout.ts";
import { Recent } from "./recent.ts";
import { type TextBitmap, textBitmap } from "./text-bitmap.ts";
import { textGeometry } from "./text-mesh.ts";

export const MOST_CHARACTERS = 5000;
export const TEXT_MATERIAL = "text";

export interface TextMaterial extends EmbeddedMaterial {
  readonly color: string;
  /** Set in 2D. */
  readonly picture?: Picture;
}

const DEFAULT_FONT = defineCodeType("the default font", readDefaultFont);

const materials = new Recent<TextMaterial>(256);
const geometries = new WeakMap<Font, Recent<BufferGeometry | undefined>>();
const bitmaps = new WeakMap<Font, Recent<TextBitmap | undefined>>();

/** The default stands in for a font that is missing or broken. Undefined while one loads. */
export function fontOf({ font }: TextValues, assets: AssetReader): Font | undefined {
  const own = font && assets.stateOf(FONT_FILE, font);
  const state =
    own && own.status !== "failed" ? own : assets.stateOf(DEFAULT_FONT, codeReference(DEFAULT_FONT));
  return state.status === "ready" ? state.content : undefined;
}

/** Throws if the font is damaged in a glyph that the text needs. */
export function glyphsOf(font: Font, values: TextValues): PlacedGlyph[] {
  const glyphs = layOut(font, values.text.slice(0, MOST_CHARACTERS), {
    ...values,
    width: values.width / values.size,
  });
  for (const { id } of glyphs) font.outlineOf(id);
  return glyphs;
}

function shapeOf<T>(
  cache: WeakMap<Font, Recent<T | undefined>>,
  make: (font: Font, glyphs: readonly PlacedGlyph[], size: number) => T | undefined,
  values: TextValues,
  assets: AssetReader,
): T | undefined {
  const font = fontOf(values, assets);
  if (!font) return undefined;
  const recent = cache.get(font) ?? new Recent(32);
  cache.set(font, recent);
  const { text, size, width, align, anchor, lineHeight } = values;
  return recent.get(JSON.stringify([text, size, width, align, anchor, lineHeight]), () => {
    try {
      return make(font, glyphsOf(font, values), size);
    } catch {
      // The check of the node says why.
      return undefined;
    }
  });
}

export function textParts(values: TextValues, assets: AssetReader): readonly MeshPart[] {
  const geometry = shapeOf(geometries, textGeometry, values, assets);
  const { color } = values;
  const material = materials.get(color, () => ({ embedded: TEXT_MATERIAL, color }));
  return geometry ? [{ geometry, material, doubleSided: true, fillsBounds: true }] : NO_PARTS;
}

/** A picture, so that it is layered and lit as sprites are. */
export function text2dParts(values: Text2DValues, assets: AssetReader): readonly MeshPart[] {
  const made = shapeOf(bitmaps, textBitmap, values, assets);
  if (!made) return NO_PARTS;
  const {
    bitmap,
    box: { min, max },
  } = made;
  const { color, opacity, order } = values;
  const tint = [...srgbChannels(color), opacity] as const;
  const picture: Picture = { bitmap, region: [0, 0, bitmap.width, bitmap.height], smooth: true, tint, order };
  const material: TextMaterial = { embedded: TEXT_MATERIAL, color, picture };
  const matrix = new Matrix4().makeScale(max.x - min.x, max.y - min.y, 1).setPosition(min.x, min.y, 0);
  return [{ geometry: PICTURE_QUAD, matrix, doubleSided: true, fillsBounds: true, material, picture }];
}
