import { KHRMaterialsUnlit } from "@gltf-transform/extensions";
import { encode } from "fast-png";
import { Color } from "three";
import { readValues, type Schema } from "../../document/index.ts";
import { type Check, checks } from "../../editor/index.ts";
import { definePlugin, messageOf } from "../../plugin/index.ts";
import { type GltfMaterialWriter, gltfComponentWriters, gltfMaterialWriters } from "../../project/index.ts";
import type { Font } from "../fonts/schema.ts";
import type { TextValues } from "./components.ts";
import { Text, Text2D, textSchema } from "./schema.ts";
import { fontOf, glyphsOf, MOST_CHARACTERS, TEXT_MATERIAL, type TextMaterial } from "./text-parts.ts";

function problemOf(values: TextValues, font: Font): string | undefined {
  if (values.text.length > MOST_CHARACTERS)
    return `Only the first ${MOST_CHARACTERS} characters of its text are shown.`;
  try {
    glyphsOf(font, values);
  } catch (error) {
    return `The font ${font.name} is damaged where this text needs it (${messageOf(error)}).`;
  }
  const missing = font.missingFrom(values.text);
  if (missing.length === 0) return undefined;
  return `The font ${font.name} has no ${missing.slice(0, 10).join(" ")}. Choose a font that has.`;
}

const textCheck: Check = {
  id: "text-glyphs",
  node({ record: { components } }, { assets, report }) {
    for (const schema of [Text, Text2D] as Schema[]) {
      const stored = components?.[schema.name];
      if (!stored) continue;
      const values = readValues(schema, stored) as TextValues;
      const font = fontOf(values, assets);
      const message = font && problemOf(values, font);
      if (message) report({ severity: "warning", message });
    }
  },
};

const materialWriter: GltfMaterialWriter = {
  id: "text",
  write(source, { document }) {
    if (source?.embedded !== TEXT_MATERIAL) return undefined;
    const { color, picture } = source as TextMaterial;
    const { r, g, b } = new Color(color);
    const material = document
      .createMaterial("Text")
      .setBaseColorFactor([r, g, b, picture?.tint[3] ?? 1])
      .setMetallicFactor(0)
      .setDoubleSided(true)
      .setExtension(
        KHRMaterialsUnlit.EXTENSION_NAME,
        document.createExtension(KHRMaterialsUnlit).createUnlit(),
      );
    if (!picture) return material;
    const { width, height, pixels } = picture.bitmap;
    const image = new Uint8Array(encode({ width, height, data: pixels }));
    return material
      .setAlphaMode("BLEND")
      .setBaseColorTexture(document.createTexture("Text").setMimeType("image/png").setImage(image));
  },
};

export const textCommands = definePlugin({
  id: "text/commands",
  requires: [textSchema.id],
  activate(context) {
    context.add(checks, textCheck);
    context.add(gltfMaterialWriters, materialWriter);
    for (const { name } of [Text, Text2D])
      context.add(gltfComponentWriters, {
        component: name,
        write: (_stored, _target, output) =>
          output.warn(
            "glTF has no text: each is exported as it looks now, with its words in extras and no font.",
          ),
      });
  },
});
