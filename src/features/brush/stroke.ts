import type { Ray } from "three";
import type { Fields, JsonObject, ValuesOf } from "../../document/index.ts";
import type { Editor, SceneEdit } from "../../editor/index.ts";
import { UserError } from "../../plugin/index.ts";
import type { BrushHit, BrushMode, BrushTool, Stamper } from "./brush-mode.ts";
import { type BrushSettings, falloffOf } from "./brush-state.ts";

/** How the hand is at one point of a stroke. */
export interface Touch {
  readonly pressure: number;
  readonly invert: boolean;
}

/** A pen reports next to nothing as it lands, and the first press must still leave a mark. */
const LEAST_PRESSURE = 0.05;
/** Keeps one wild move of a tiny brush from freezing the page. */
const MOST_STAMPS_A_STEP = 512;

/** Lays stamps along a way, one for each spacing travelled, however many events the way comes in. */
export class Stroke {
  readonly edit: SceneEdit;
  private readonly stamper: Stamper;
  private last: (BrushHit & Touch) | undefined;
  /** The metres since the last stamp. */
  private travelled = 0;
  private hasChanged = false;

  constructor(
    private readonly editor: Editor,
    private readonly mode: BrushMode,
    private readonly tool: BrushTool,
    private readonly settings: () => BrushSettings,
    start: { readonly hit: BrushHit; readonly options: JsonObject } & Touch,
  ) {
    const { hit, options, invert } = start;
    if (!tool.begin) throw new UserError(`${tool.title} is not a tool that makes strokes.`);
    const [plain = `${tool.title} ${mode.title}`, inverted = plain] = tool.stepNames ?? [];
    const edit = editor.beginEdit(invert ? inverted : plain);
    this.edit = edit;
    this.stamper = this.guarded(
      () => tool.begin?.({ editor, edit, hit, options: options as ValuesOf<Fields>, invert }) as Stamper,
    );
    this.goTo(hit, start);
    this.flush();
  }

  surfaceAt(ray: Ray): BrushHit | undefined {
    return this.stamper.surfaceAt ? this.stamper.surfaceAt(ray) : this.mode.surfaceAt(this.editor, ray);
  }

  /** With no hit, the brush is lifted, and stamps at once where it comes down. */
  goTo(hit: BrushHit | undefined, { pressure, invert }: Touch): void {
    const from = this.last;
    const to = hit && { node: hit.node, point: hit.point, normal: hit.normal, pressure, invert };
    this.last = to;
    if (!to) return;
    this.guarded(() => (from && !this.tool.followsPointer ? this.travel(from, to) : this.stamp(to)));
  }

  /** For a gap that the pointer has crossed and the surface has not, as from a crate to the floor far behind it. */
  liftIfFarFrom({ point }: BrushHit, reach: number): void {
    if (this.last && this.last.point.distanceTo(point) > reach) this.last = undefined;
  }

  flush(): void {
    if (this.guarded(() => this.stamper.flush?.()) === true) this.hasChanged = true;
  }

  /** Commits. Gives the reason if the stroke did nothing. */
  finish(): string | undefined {
    this.flush();
    if (this.hasChanged) return void this.edit.commit();
    this.edit.cancel();
    const isIdle = (this.tool.uses ?? "all") === "all" && this.settings().strength === 0;
    return isIdle ? "The brush's strength is 0" : this.stamper.whyNothing();
  }

  private travel(from: BrushHit & Touch, to: BrushHit & Touch): void {
    const way = to.point.clone().sub(from.point);
    const length = this.mode.isUpright ? Math.hypot(way.x, way.z) : way.length();
    const step = Math.max(this.radiusAt(to.pressure) * this.settings().spacing, length / MOST_STAMPS_A_STEP);
    let along = Math.max(step - this.travelled, 0);
    let lastAt = -this.travelled;
    // The margin lets a way that is a whole number of steps end in a stamp, however it was cut up.
    for (; length > 0 && along <= length + 1e-6; along += step) {
      const share = along / length;
      const pressure = from.pressure + (to.pressure - from.pressure) * share;
      this.stamp({ ...to, pressure, point: from.point.clone().addScaledVector(way, share) });
      lastAt = along;
    }
    this.travelled = length - lastAt;
  }

  private scaled(name: "strength" | "radius", pressure: number): number {
    const settings = this.settings();
    return settings[name] * (settings.pressure.includes(name) ? Math.max(pressure, LEAST_PRESSURE) : 1);
  }

  private radiusAt(pressure: number): number {
    return this.scaled("radius", pressure);
  }

  private stamp({ node, point, normal, pressure, invert }: BrushHit & Touch): void {
    const [radius, strength] = [this.radiusAt(pressure), this.scaled("strength", pressure)];
    const falloff = falloffOf(this.settings().falloff, radius);
    this.travelled = 0;
    if (this.stamper.stamp({ node, point, normal, radius, strength, invert, falloff }))
      this.hasChanged = true;
  }

  private guarded<R>(work: () => R): R {
    try {
      return work();
    } catch (error) {
      this.edit.cancel();
      throw error;
    }
  }
}
