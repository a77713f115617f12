import { clampToField, type JsonObject } from "../../document/index.ts";
import { tidy } from "../../scene/index.ts";
import { Shape, type ShapeKind } from "../shapes/schema.ts";

const COMFORTABLE_RISE = 0.2;
const SIDES = [3, 4, 5, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128];

type Counted = "steps" | "sides" | "thickness";

export function countedFieldOf(kind: ShapeKind): Counted | undefined {
  return (["steps", "sides", "thickness"] as const).find((name) =>
    Shape.fields[name].shownWhen?.values.includes(kind),
  );
}

/** The steps, sides and thickness that keys have set. They carry over from one shape to the next of its kind. */
export class ShapeOptions {
  private readonly chosen = new Map<ShapeKind, number>();

  /** Until a key says otherwise, stairs get as many steps as suit their height. */
  countOf(kind: ShapeKind, height: number): number | undefined {
    const name = countedFieldOf(kind);
    const usual =
      name === "steps"
        ? clampToField(Shape.fields.steps, height / COMFORTABLE_RISE)
        : name && Shape.fields[name].default;
    return this.chosen.get(kind) ?? usual;
  }

  count(kind: ShapeKind, height: number, step: number): void {
    const [name, now] = [countedFieldOf(kind), this.countOf(kind, height)];
    if (!name || now === undefined) return;
    const next = {
      steps: now + step,
      sides: SIDES[SIDES.indexOf(now) + step] ?? now,
      thickness: Math.max(tidy(now + step * 0.05), 0.05),
    };
    this.chosen.set(kind, clampToField(Shape.fields[name], next[name]));
  }

  /** A number of steps suits one height only. */
  forgetSteps(): void {
    this.chosen.delete("stairs");
  }

  valuesOf(kind: ShapeKind, height: number): JsonObject {
    const name = countedFieldOf(kind);
    return name ? { [name]: this.countOf(kind, height) } : {};
  }

  describe(kind: ShapeKind, height: number): string | undefined {
    const [name, count] = [countedFieldOf(kind), this.countOf(kind, height)];
    return name && (name === "thickness" ? `walls ${count} m` : `${count} ${count === 1 ? "step" : name}`);
  }
}
