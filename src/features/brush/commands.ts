import { Ray, Vector3 } from "three";
import { z } from "zod";
import {
  clampToField,
  describeMisfit,
  type Fields,
  field,
  fitsField,
  type JsonObject,
} from "../../document/index.ts";
import {
  type Command,
  commands,
  defineCommand,
  type Editor,
  type Hint,
  type Mode,
  modes,
  overlays,
  vec3Argument,
} from "../../editor/index.ts";
import { defineExtensionPoint, definePlugin, type PluginContext, UserError } from "../../plugin/index.ts";
import type { BrushHit, BrushMode, BrushTool } from "./brush-mode.ts";
import { ringOverlay } from "./brush-ring.ts";
import { BRUSH_FIELDS, type BrushSettings, brushOf } from "./brush-state.ts";
import { Stroke } from "./stroke.ts";
import { pressBrush } from "./stroke-gesture.ts";

export * from "./brush-mode.ts";
export * from "./brush-state.ts";
export * from "./random.ts";
export { IDLE_GESTURE } from "./stroke-gesture.ts";

const brushModes = defineExtensionPoint<BrushMode>("brush modes", (mode) => mode.id);

const RESIZE_FACTOR = 1.2;
/** A stroke on the map is dropped from this many metres up, so that its points need no height. */
const SKY = 1e5;

export function chordOfTool(mode: BrushMode, tool: BrushTool): string {
  return tool.chord ?? String(mode.tools.indexOf(tool) + 1);
}

function activeBrushMode(editor: Editor): BrushMode | undefined {
  return editor.registry.find(brushModes, editor.mode.value ?? "");
}

const resize = defineCommand({
  id: "brush.resize",
  title: "Resize the Brush",
  unlisted: true,
  needsBrowser: true,
  args: z.strictObject({ by: z.number().positive() }),
  run({ editor }, { by }) {
    const mode = activeBrushMode(editor);
    if (!mode) throw new UserError("This mode has no brush.");
    const { settings } = brushOf(editor, mode);
    const radius = clampToField(BRUSH_FIELDS.radius, Number((settings.value.radius * by).toPrecision(3)));
    settings.set({ ...settings.value, radius });
    editor.remarked.emit(`Brush radius ${radius} m`);
  },
});

function toolNamed({ tools, title }: BrushMode, id: string): BrushTool {
  const tool = tools.find((other) => other.id === id);
  if (tool) return tool;
  throw new UserError(`${title} has no tool "${id}". It has ${tools.map((other) => other.id).join(", ")}.`);
}

function toolCommand(mode: BrushMode): Command {
  return defineCommand({
    id: `${mode.id}.tool`,
    title: `${mode.title} Tool`,
    unlisted: true,
    needsBrowser: true,
    needsRest: true,
    args: z.strictObject({ tool: z.string() }),
    checked: (editor, { tool }) => brushOf(editor, mode).tool.value.id === tool,
    run({ editor }, { tool }) {
      const chosen = toolNamed(mode, tool);
      editor.cancelGesture();
      editor.mode.set(mode.id);
      brushOf(editor, mode).tool.set(chosen);
    },
  });
}

/** Throws for a name that the fields lack, or a value that does not fit. */
export function checkedValues(name: string, fields: Fields, given: Record<string, unknown>): JsonObject {
  const spec = field.struct({ fields });
  const unknown = Object.keys(given).find((key) => !Object.hasOwn(fields, key));
  if (unknown !== undefined)
    throw new UserError(
      `${name} has no "${unknown}". It has ${Object.keys(fields).join(", ") || "nothing"}.`,
    );
  if (!fitsField(spec, given)) throw new UserError(`${describeMisfit(name, spec, given)}.`);
  return given as JsonObject;
}

function strokeCommand(mode: BrushMode): Command {
  const tools = mode.tools.filter((tool) => tool.begin);
  const described = tools.map(
    ({ id, options = {} }) => `${id}${Object.keys(options).length > 0 ? ` (${Object.keys(options)})` : ""}`,
  );
  return defineCommand({
    id: `${mode.id}.stroke`,
    title: `${mode.title} Stroke`,
    description: `Makes one stroke of ${mode.title} mode's brush through points of the world, each moved along "direction" to the surface. The tools, with their options: ${described.join(", ")}. "brush" takes radius, strength, falloff and spacing. Gives {changed, reason}.`,
    needsRest: true,
    args: z.strictObject({
      tool: z.string(),
      points: z.array(vec3Argument).min(1),
      direction: vec3Argument.default([0, -1, 0]),
      invert: z.boolean().default(false),
      brush: z.record(z.string(), z.unknown()).default({}),
      options: z.record(z.string(), z.unknown()).default({}),
    }),
    async run({ editor }, args) {
      await editor.project.work.loaded();
      const [tool, state] = [toolNamed(mode, args.tool), brushOf(editor, mode)];
      const settings = {
        ...state.settings.value,
        ...checkedValues("brush", BRUSH_FIELDS, args.brush),
      } as BrushSettings;
      const options = {
        ...state.optionsOf(tool),
        ...checkedValues("options", tool.options ?? {}, args.options),
      };
      const direction = new Vector3(...args.direction).normalize();
      const back = mode.isUpright ? SKY : settings.radius;
      const rays = args.points.map(
        (point) => new Ray(new Vector3(...point).addScaledVector(direction, -back), direction),
      );
      const [first, ...rest] = rays as [Ray, ...Ray[]];
      const hit = mode.surfaceAt(editor, first);
      const refusal = tool.whyNot?.(editor) ?? (hit ? undefined : mode.whyMissed(editor, first));
      if (refusal !== undefined) throw new UserError(`${refusal}.`);
      const touch = { pressure: 1, invert: args.invert };
      const stroke = new Stroke(editor, mode, tool, () => settings, {
        hit: hit as BrushHit,
        options,
        ...touch,
      });
      for (const ray of rest) stroke.goTo(stroke.surfaceAt(ray), touch);
      const reason = stroke.finish();
      return reason === undefined ? { changed: true } : { changed: false, reason };
    },
  });
}

function hintsOf(editor: Editor, mode: BrushMode): Hint[] {
  const { hint, invertedHint, uses, whyNot } = brushOf(editor, mode).tool.value;
  const reason = whyNot?.(editor);
  if (reason !== undefined) return [{ text: reason }];
  return [
    { button: "left", text: hint },
    ...(invertedHint ? [{ keys: ["Shift"], button: "left", text: invertedHint } as const] : []),
    ...(uses === "nothing" ? [] : [{ keys: ["[", "]"], text: "Brush size" }]),
  ];
}

function modeOf(mode: BrushMode): Mode {
  const { id, title, icon, chord, enter, keyDown, tools, keys = [] } = mode;
  return {
    id,
    title,
    icon,
    space: "3d",
    ...(chord && { chord }),
    ...(enter && { enter }),
    ...(keyDown && { keyDown }),
    keys: [
      ...tools.map((tool) => ({
        chord: chordOfTool(mode, tool),
        command: `${id}.tool`,
        args: { tool: tool.id },
        label: `${title}: ${tool.title}`,
      })),
      { chord: "[", command: resize.id, args: { by: 1 / RESIZE_FACTOR }, label: `${title}: Smaller Brush` },
      { chord: "]", command: resize.id, args: { by: RESIZE_FACTOR }, label: `${title}: Larger Brush` },
      ...keys,
    ],
    hintsNow: (editor) => hintsOf(editor, mode),
    cursor: (editor) => (brushOf(editor, mode).tool.value.begin ? "crosshair" : undefined),
    hidesNodeTools: () => true,
    hover(editor) {
      editor.viewport.requestFrame();
      return false;
    },
    press: (editor, input) => pressBrush(editor, mode, input),
  };
}

/** Adds a mode with its ring, its keys, and the commands `<id>.tool` and `<id>.stroke`. */
export function addBrushMode(context: PluginContext, mode: BrushMode): void {
  context.add(brushModes, mode);
  context.add(commands, toolCommand(mode), strokeCommand(mode));
  context.add(overlays, ringOverlay(mode));
  context.add(modes, modeOf(mode));
}

export const brushCommands = definePlugin({
  id: "brush/commands",
  activate: (context) => context.add(commands, resize),
});
