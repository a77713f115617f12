import { field, type ValuesOf } from "../../document/index.ts";
import { Cell, type Dispose, disposeAll } from "../../plugin/index.ts";
import type { PreviewWorld } from "../../ui/index.ts";
import { colliderLines, type Lines, normalLines, wireframeLines } from "./inspection-lines.ts";
import { placedParts } from "./placed-parts.ts";

const VIEW_FIELDS = {
  wireframe: field.boolean(),
  normals: field.boolean(),
  collider: field.enum({
    values: ["none", "box", "convex", "mesh"],
    tooltip: "Shows how each kind would fit the model",
  }),
};

/** The lines that are drawn over the model. They are a way of looking, so they are neither saved nor undone. */
export class MeshViews {
  readonly fields = VIEW_FIELDS;
  readonly shown = new Cell<ValuesOf<typeof VIEW_FIELDS>>({
    wireframe: false,
    normals: false,
    collider: "none",
  });
  readonly colliderTriangles = new Cell<number | undefined>(undefined);
  readonly dispose: Dispose;
  private lines: Lines[] = [];

  constructor(private readonly preview: PreviewWorld) {
    const update = (): void => this.update();
    this.dispose = disposeAll(
      () => this.replace([]),
      this.shown.subscribe(update),
      preview.scene.changed.subscribe(update),
    );
  }

  private update(): void {
    const { wireframe, normals, collider } = this.shown.value;
    const parts = placedParts(this.preview.scene);
    const fit = collider === "none" ? undefined : colliderLines(parts, collider);
    this.colliderTriangles.set(fit?.triangles);
    this.replace([
      ...(wireframe ? wireframeLines(parts) : []),
      ...(normals ? normalLines(parts, this.preview.bounds) : []),
      ...(fit?.lines ?? []),
    ]);
  }

  private replace(lines: Lines[]): void {
    for (const { geometry, material } of this.lines) for (const part of [geometry, material]) part.dispose();
    this.lines = lines;
    this.preview.decorations.clear();
    for (const one of lines) this.preview.decorations.add(one);
    this.preview.decorated.emit();
  }
}
