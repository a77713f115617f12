import { z } from "zod";
import { own } from "../../document/index.ts";
import {
  amenders,
  commands,
  defineCommand,
  idsArgument,
  needsSelection,
  originFollowers,
  overlays,
  targetsOf,
} from "../../editor/index.ts";
import { definePlugin, UserError } from "../../plugin/index.ts";
import { gltfSceneWriters } from "../../project/index.ts";
import { describeNodes, topmost, withDescendants } from "../../scene/index.ts";
import { addBrushMode, brushCommands } from "../brush/commands.ts";
import { imageSchema } from "../images/schema.ts";
import { coatings, meshSchema } from "../meshes/schema.ts";
import { PAINT_PATH, Paint } from "./component.ts";
import { textureFollower, vertexFollower } from "./follow-edits.ts";
import { paintWriter } from "./gltf-paint.ts";
import { paintMode } from "./paint-mode.ts";
import { paintSchema } from "./schema.ts";
import { vertexOverlay } from "./vertex-overlay.ts";

const clear = defineCommand({
  id: "paint.clear",
  title: "Clear Paint",
  description: "Takes the texture paint and vertex colors off nodes and all below them.",
  needsRest: true,
  args: z.strictObject({ ids: idsArgument }),
  disabled: needsSelection,
  run({ editor, tab }, { ids }) {
    const targets = targetsOf(tab, ids);
    const painted = withDescendants(topmost(targets)).filter(({ record }) =>
      own(record.components, Paint.name),
    );
    if (painted.length === 0) throw new UserError(`There is no paint on ${describeNodes(targets)}.`);
    const edit = editor.beginEdit(`Clear Paint of ${describeNodes(targets)}`);
    for (const { id } of painted) edit.set(id, PAINT_PATH, null);
    edit.commit();
  },
});

export const paintCommands = definePlugin({
  id: "paint/commands",
  requires: [paintSchema.id, imageSchema.id, meshSchema.id, brushCommands.id],
  activate(context) {
    addBrushMode(context, paintMode);
    context.add(commands, clear);
    context.add(overlays, vertexOverlay);
    context.add(amenders, vertexFollower);
    context.add(originFollowers, textureFollower);
    context.add(coatings, { component: Paint.name });
    context.add(gltfSceneWriters, paintWriter);
  },
});
