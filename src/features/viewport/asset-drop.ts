import { Vector3 } from "three";
import { randomId, type Transaction, type Vec3 } from "../../document/index.ts";
import type { Editor, PointerInput } from "../../editor/index.ts";
import { findPlacer, placedNameOf, placingProblem } from "../../project/index.ts";
import { addNode, isWithin, type SceneNode, setPose } from "../../scene/index.ts";
import { landingAt } from "./landing.ts";

/** An asset being dragged over the view. The preview is a real node, in a transaction that is never committed. */
export class AssetDrop {
  private preview: { readonly transaction: Transaction; readonly node: SceneNode } | undefined;

  constructor(
    private readonly editor: Editor,
    readonly path: string,
  ) {}

  /** A file that does not suit the scene has no preview, and dropping it says why. So it is in a simulation. */
  moveTo(point: PointerInput): void {
    if (this.editor.tab.document.held?.dropsEdits === false) return;
    if (placingProblem(this.editor.registry, this.path, this.editor.tab.scene.space)) return;
    const landing = new Vector3(...this.landing(point));
    const { transaction, node } = this.preview?.transaction.isOpen ? this.preview : this.showPreview();
    const position = landing.applyMatrix4((node.parent as SceneNode).worldMatrix().invert()).toArray();
    if (
      !position.every(Number.isFinite) ||
      node.record.position?.every((value, axis) => value === position[axis])
    )
      return;
    transaction.update(() => setPose(transaction, node, { position }));
  }

  /** The preview stays until the real instance replaces it, so that nothing blinks. */
  async drop(point: PointerInput): Promise<void> {
    await this.editor.invoke("asset.place", { path: this.path, at: this.landing(point) });
    this.cancel();
  }

  cancel(): void {
    this.preview?.transaction.cancel();
    this.preview = undefined;
  }

  private showPreview(): NonNullable<AssetDrop["preview"]> {
    const { document, scene, scopes } = this.editor.tab;
    const transaction = document.begin("Preview");
    const { path } = this;
    const record = {
      id: randomId(),
      name: placedNameOf(this.editor.registry, path),
      parent: scopes.roots.value.at(-1)?.id,
      ...findPlacer(this.editor.registry, path)?.nodeFor({ path }),
    };
    this.preview = { transaction, node: transaction.update(() => addNode(transaction, scene, record)) };
    return this.preview;
  }

  private landing(point: PointerInput): Vec3 {
    const own = this.preview?.node;
    return landingAt(this.editor, point, (node) => !own || !isWithin(node, own));
  }
}
