import { type Dispose, defineExtensionPoint } from "../plugin/index.ts";
import type { MeshPart, Scene, SceneChange, SceneNode } from "../scene/index.ts";
import type { SceneMaterials } from "./materials.ts";

/** How one node's parts look in one world. */
export interface PartStyle {
  /**
   * What to draw in place of these parts, with the same triangles. It is asked whenever the node is edited or moved,
   * and gives the same objects while nothing has changed.
   */
  restyle(parts: readonly MeshPart[]): readonly MeshPart[];
  dispose(): void;
}

/** Changes the look of the nodes that have one component. Rays, bounds and colliders keep the scene's own parts. */
export interface PartStyler {
  readonly component: string;
  create(node: SceneNode, host: { readonly scene: Scene; readonly materials: SceneMaterials }): PartStyle;
}

export const partStylers = defineExtensionPoint<PartStyler>("part stylers", (styler) => styler.component);

interface Styling {
  readonly styler: PartStyler;
  readonly wanted: ReadonlySet<SceneNode>;
  readonly styles: Map<SceneNode, PartStyle>;
}

/** The styles of one world. */
export class PartStyles {
  private stylings: readonly Styling[] = [];
  private readonly stopFollowing: Dispose;

  /** `redraw` gets the nodes whose styler has come or gone. */
  constructor(
    private readonly scene: Scene,
    private readonly materials: SceneMaterials,
    redraw: (nodes: readonly SceneNode[]) => void,
  ) {
    this.restart();
    this.stopFollowing = scene.registry.onChange(partStylers, () => {
      const before = this.stylings;
      this.restart();
      redraw([...before, ...this.stylings].flatMap(({ wanted }) => [...wanted]));
    });
  }

  partsOf(node: SceneNode): readonly MeshPart[] {
    let { parts } = node;
    for (const styling of this.stylings)
      if (styling.wanted.size + styling.styles.size > 0) parts = this.styled(styling, node, parts);
    return parts;
  }

  /** The nodes to draw again. The scene does not count an edit that changes only a style among those that it placed. */
  staleAfter({ placed, edited }: SceneChange): readonly SceneNode[] {
    const active = this.stylings.filter(({ wanted, styles }) => wanted.size + styles.size > 0);
    if (active.length === 0) return placed;
    const isStyled = (node: SceneNode): boolean =>
      active.some(({ wanted, styles }) => wanted.has(node) || styles.has(node));
    const restyled = edited.filter(isStyled);
    return restyled.length === 0 ? placed : [...placed, ...restyled];
  }

  forget(node: SceneNode): void {
    for (const { styles } of this.stylings) if (styles.size > 0) drop(styles, node);
  }

  dispose(): void {
    this.stopFollowing();
    this.dropAll();
  }

  private styled(
    { styler, wanted, styles }: Styling,
    node: SceneNode,
    parts: readonly MeshPart[],
  ): readonly MeshPart[] {
    if (!wanted.has(node)) {
      drop(styles, node);
      return parts;
    }
    const { scene, materials } = this;
    const restyled = scene.registry.contain(styler, () => {
      const style = styles.get(node) ?? styler.create(node, { scene, materials });
      styles.set(node, style);
      return style.restyle(parts);
    });
    return restyled ?? parts;
  }

  private restart(): void {
    this.dropAll();
    this.stylings = this.scene.registry
      .all(partStylers)
      .map((styler) => ({ styler, wanted: this.scene.withComponent(styler.component), styles: new Map() }));
  }

  private dropAll(): void {
    for (const { styles } of this.stylings) for (const node of [...styles.keys()]) drop(styles, node);
  }
}

function drop(styles: Map<SceneNode, PartStyle>, node: SceneNode): void {
  styles.get(node)?.dispose();
  styles.delete(node);
}
