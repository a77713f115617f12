import { BufferAttribute, type BufferGeometry } from "three";
import { type BlockGrid, blocksOf, jsonEqual } from "../../document/index.ts";
import { Cell, type Dispose } from "../../plugin/index.ts";
import {
  type MaterialSlot,
  OwnMaterial,
  type PartStyle,
  type PartStyler,
  variantOf,
} from "../../render/index.ts";
import type { MeshPart, SceneNode } from "../../scene/index.ts";
import { blockIfReady, isEmptyGrid, type PaintValues, paintOf } from "./component.ts";
import { pagesOf, pageTableOf } from "./page-table.ts";
import { PageTextures } from "./page-textures.ts";
import { PAINT_ATTRIBUTES, paintChange } from "./paint-shader.ts";
import { keyOf, type Projection, projectionOf } from "./projection.ts";
import { shownTiles } from "./shown-tiles.ts";
import { cornerCount, type Surface, surfaceOf, takesPaint } from "./surface.ts";
import type { TileImage } from "./tile-block.ts";
import { cornerColors, tintsOf } from "./vertex-blocks.ts";

/** A copy in which each triangle has corners of its own, with room for the paint's attributes. */
function paintable({ geometry }: MeshPart): BufferGeometry {
  const copy = geometry.index ? geometry.toNonIndexed() : geometry.clone();
  const { count } = copy.getAttribute("position");
  for (const [name, size] of Object.entries(PAINT_ATTRIBUTES))
    copy.setAttribute(name, new BufferAttribute(new Float32Array(count * size), size));
  return copy;
}

/** One painted node in one world: its parts with a geometry and materials of their own. */
export class PaintStyle implements PartStyle {
  private readonly textures = new PageTextures();
  private readonly variants = new Map<MaterialSlot, { material: OwnMaterial; stop: Dispose }>();
  private surface: Surface | undefined;
  private geometries: readonly BufferGeometry[] = [];
  private given: readonly MeshPart[] = [];
  private styled: readonly MeshPart[] = [];
  private layout: { readonly projection: Projection; readonly pages: string } | undefined;
  /** The components that are shown with all their blocks, so that a mere move costs nothing. */
  private complete: unknown;
  private tinted: BlockGrid | undefined;

  constructor(
    private readonly node: SceneNode,
    private readonly host: Parameters<PartStyler["create"]>[1],
  ) {}

  restyle(parts: readonly MeshPart[]): readonly MeshPart[] {
    const { components } = this.node.record;
    if (parts === this.given && components === this.complete) return this.styled;
    const [values, surface] = [paintOf(this.node), surfaceOf(this.node)];
    const isReshaped = surface !== this.surface;
    if (isReshaped) this.reshape(surface);
    this.showTiles(values);
    this.showTints(surface, values);
    if (isReshaped || !this.wearSameMaterials(parts)) this.dress(parts);
    const isLoaded = [values.texels, values.vertices].every((grid) =>
      blocksOf(grid).every(({ name }) => blockIfReady(this.host.scene.assets, name)),
    );
    [this.given, this.complete] = [parts, isLoaded ? components : undefined];
    return this.styled;
  }

  dispose(): void {
    this.textures.dispose();
    for (const slot of [...this.variants.keys()]) this.dropVariant(slot);
    for (const geometry of this.geometries) geometry.dispose();
  }

  private reshape(surface: Surface): void {
    for (const geometry of this.geometries) geometry.dispose();
    [this.surface, this.tinted] = [surface, undefined];
    this.geometries = surface.parts.map(paintable);
  }

  private wearSameMaterials(parts: readonly MeshPart[]): boolean {
    const { materials } = this.host;
    const slotOf = (part: MeshPart | undefined): unknown => part && materials.slotFor(part.material);
    return (
      parts.length === this.given.length && parts.every((part, at) => slotOf(part) === slotOf(this.given[at]))
    );
  }

  private dress(parts: readonly MeshPart[]): void {
    const slots = parts.map(({ material }) => this.host.materials.slotFor(material));
    for (const slot of [...this.variants.keys()]) if (!slots.includes(slot)) this.dropVariant(slot);
    let next = 0;
    this.styled = parts.map((part, at) => {
      if (!takesPaint(part)) return part;
      const geometry = this.geometries[next++] as BufferGeometry;
      return { ...part, geometry, material: this.variantFor(slots[at] as MaterialSlot), mergeable: false };
    });
  }

  private variantFor(original: MaterialSlot): OwnMaterial {
    const known = this.variants.get(original);
    if (known) return known.material;
    const change = paintChange(this.textures.uniforms);
    const material = new OwnMaterial(new Cell(variantOf(original.value, change)));
    const stop = original.subscribe(() => {
      material.slot.value.dispose();
      material.slot.set(variantOf(original.value, change));
    });
    this.variants.set(original, { material, stop });
    return material;
  }

  private dropVariant(original: MaterialSlot): void {
    const variant = this.variants.get(original);
    variant?.stop();
    variant?.material.slot.value.dispose();
    this.variants.delete(original);
  }

  private showTiles(values: PaintValues): void {
    const projection = projectionOf(this.node, values);
    const pages = pagesOf(shownTiles(projection, values, this.host.scene.assets));
    const images = pages.map(({ tile, layer }) => tile.images[layer] as TileImage);
    const layout = { projection, pages: pages.map(({ tile, layer }) => `${keyOf(tile)} ${layer}`).join() };
    if (projection === this.layout?.projection && layout.pages === this.layout.pages) {
      this.textures.update(images);
      return;
    }
    const { entries, paintPlace, paintPages } = pageTableOf(projection, pages);
    this.layout = layout;
    this.textures.replace(entries, images);
    this.write("paintPlace", paintPlace);
    this.write("paintPages", paintPages);
  }

  private showTints(surface: Surface, { vertices }: PaintValues): void {
    if (this.tinted && jsonEqual(vertices, this.tinted)) return;
    const colors = cornerColors(surface, vertices, (name) => blockIfReady(this.host.scene.assets, name));
    // Blocks that are still on their way are asked for again.
    this.tinted = colors || isEmptyGrid(vertices) ? vertices : undefined;
    this.write("paintTint", colors ? tintsOf(colors) : new Float32Array(surface.count * 9).fill(1));
  }

  /** Shares the values of all corners out among the parts. */
  private write(name: keyof typeof PAINT_ATTRIBUTES, values: Float32Array): void {
    let from = 0;
    this.surface?.parts.forEach((part, at) => {
      const attribute = this.geometries[at]?.getAttribute(name) as BufferAttribute;
      const length = cornerCount(part) * PAINT_ATTRIBUTES[name];
      attribute.set(values.subarray(from, from + length)).needsUpdate = true;
      from += length;
    });
  }
}
