import { Ray, Vector3 } from "three";
import { z } from "zod";
import {
  describeMisfit,
  type Fields,
  field,
  fitsField,
  type JsonObject,
  type ValuesOf,
  type Vec3,
} from "../../document/index.ts";
import { type Command, defineCommand, vec3Argument } from "../../editor/index.ts";
import { UserError } from "../../plugin/index.ts";
import type { BrushHit, BrushMode, BrushTool } from "./brush-mode.ts";
import { BRUSH_FIELDS, type BrushSettings, brushOf } from "./brush-state.ts";
import { Stroke } from "./stroke.ts";

/** A stroke on the map is dropped from this many metres up, so that its points need no height. */
const SKY = 1e5;
const MOST_STEPS_A_LEG = 1024;

export function toolNamed({ tools, title }: BrushMode, id: string): BrushTool {
  const tool = tools.find((other) => other.id === id);
  if (tool) return tool;
  throw new UserError(`${title} has no tool "${id}". It has ${tools.map((other) => other.id).join(", ")}.`);
}

/** With points between, so that a stroke follows the surface and does not cut through a hill. */
function stepsThrough(points: readonly Vec3[], longest: number): Vector3[] {
  return points.flatMap((point, index) => {
    const [from, to] = [new Vector3(...(points[index - 1] ?? point)), new Vector3(...point)];
    const count = Math.min(Math.ceil(from.distanceTo(to) / longest) || 1, MOST_STEPS_A_LEG);
    return Array.from({ length: count }, (_, step) =>
      step + 1 === count ? to : from.clone().lerp(to, (step + 1) / count),
    );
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

export function strokeCommand(mode: BrushMode): Command {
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
      const [tool, state] = [toolNamed(mode, args.tool), brushOf(editor, mode)];
      const settings = {
        ...state.settings.value,
        ...checkedValues("brush", BRUSH_FIELDS, args.brush),
      } as BrushSettings;
      const options = {
        ...state.optionsOf(tool),
        ...checkedValues("options", tool.options ?? {}, args.options),
      };
      tool.load?.(editor, options as ValuesOf<Fields>);
      await editor.project.work.loaded();
      const direction = new Vector3(...args.direction).normalize();
      const rayAt = (point: Vector3, back: number): Ray =>
        new Ray(point.clone().addScaledVector(direction, -back), direction);
      // The surface near the point comes first, so that a floor can be painted under its roof.
      const surfaceNear = (point: Vector3, find: (ray: Ray) => BrushHit | undefined): BrushHit | undefined =>
        (mode.isUpright ? undefined : find(rayAt(point, settings.radius))) ?? find(rayAt(point, SKY));
      const [first, ...rest] = stepsThrough(args.points, settings.radius) as [Vector3, ...Vector3[]];
      const hit = surfaceNear(first, (ray) => mode.surfaceAt(editor, ray));
      const refusal = tool.whyNot?.(editor) ?? (hit ? undefined : mode.whyMissed(editor, rayAt(first, SKY)));
      if (refusal !== undefined) throw new UserError(`${refusal}.`);
      const touch = { pressure: 1, invert: args.invert };
      const stroke = new Stroke(editor, mode, tool, () => settings, {
        hit: hit as BrushHit,
        options,
        ...touch,
      });
      for (const point of rest)
        stroke.goTo(
          surfaceNear(point, (ray) => stroke.surfaceAt(ray)),
          touch,
        );
      const reason = stroke.finish();
      return reason === undefined ? { changed: true } : { changed: false, reason };
    },
  });
}
