import { randomId, type Transaction, type Vec3 } from "../../document/index.ts";
import type { Editor, Point } from "../../editor/index.ts";
import { stemOf } from "../../project/index.ts";
import { addNode, isWithin, type SceneNode, setPose } from "../../scene/index.ts";

/** An asset being dragged over the view. The preview is a real node, in a transaction that is never committed. */
export class AssetDrop {
  private preview: { readonly transaction: Transaction; readonly node: SceneNode } | undefined;

  constructor(
    private readonly editor: Editor,
    readonly path: string,
  ) {}

  moveTo(point: Point): void {
    const position = this.landing(point);
    const { transaction, node } = this.preview?.transaction.isOpen ? this.preview : this.showPreview();
    if (node.record.position?.every((value, axis) => value === position[axis])) return;
    transaction.update(() => setPose(transaction, node, { position }));
  }

  /** The preview stays until the real instance replaces it, so that nothing blinks. */
  async drop(point: Point): Promise<void> {
    await this.editor.invoke("asset.place", { path: this.path, at: this.landing(point) });
    this.cancel();
  }

  cancel(): void {
    this.preview?.transaction.cancel();
    this.preview = undefined;
  }

  private showPreview(): NonNullable<AssetDrop["preview"]> {
    const { document, scene } = this.editor.tab;
    const transaction = document.begin("Preview");
    const record = { id: randomId(), name: stemOf(this.path), instance: { path: this.path } };
    this.preview = { transaction, node: transaction.update(() => addNode(transaction, scene, record)) };
    return this.preview;
  }

  private landing(point: Point): Vec3 {
    const own = this.preview?.node;
    const { x, y, z } = this.editor.picker.surface(
      "drop",
      point,
      (node) => !own || !isWithin(node, own),
    ).point;
    const toMillimetre = (metres: number): number => Math.round(metres * 1000) / 1000 + 0;
    return [toMillimetre(x), toMillimetre(y), toMillimetre(z)];
  }
}
