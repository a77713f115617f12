import { Vector3 } from "three";
import {
  isInlineReference,
  type NodeRecord,
  type ResourceReference,
  readValues,
  resourceTable,
} from "../../document/index.ts";
import type { Editor } from "../../editor/index.ts";
import { Cell, disposeAll, UserError } from "../../plugin/index.ts";
import { isWithin, type Scene, type SceneChange, type SceneNode, subtreeBounds } from "../../scene/index.ts";
import type { PreviewWorld, ToolContext } from "../../ui/index.ts";
import { AssetSession, resourceStore } from "../asset-editor/editor.tsx";
import { carryResources } from "../nodes/commands.ts";
import { Breakable, Fracture } from "./fracture.ts";
import { breakableOf, type Piece, piecesOf, wholeOfNode } from "./pieces.ts";
import { Shard } from "./shard.ts";
import type { Whole } from "./whole.ts";

export interface FractureReport {
  readonly text: string;
  readonly warning?: string | undefined;
}

export type FractureSession = AssetSession & { readonly shown: FracturePreview };

const SAMPLE: NodeRecord = { id: "sample", name: "A sample cube", components: { Shape: {} } };

/** The file's pieces, cut from the selected node, from a node that uses it, or else from a cube. */
class FracturePreview {
  /** How far the pieces are pulled apart, as a share of their distance from the middle. */
  readonly spread = new Cell(0.5);
  readonly report = new Cell<FractureReport>({ text: "" });
  private pieces: readonly Piece[] = [];
  private middle = new Vector3();
  private subject: SceneNode | undefined;
  private isStale = false;

  constructor(
    private readonly editor: Editor,
    private readonly file: AssetSession,
    readonly preview: PreviewWorld,
  ) {}

  readonly cut = (): void => {
    const subject = this.findSubject();
    if (!subject) this.preview.show([SAMPLE]);
    const [scene, node] = subject
      ? [this.editor.tab.scene, subject]
      : [this.preview.scene, this.preview.scene.requireNode(SAMPLE.id)];
    this.subject = subject;
    this.isStale = false;
    try {
      this.take(scene, node, wholeOfNode(node));
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      this.pieces = [];
      this.report.set({ text: node.label, warning: error.message });
    }
    this.place();
  };

  readonly followScene = (): void => {
    if (this.editor.tab.document.openTransaction) return;
    if (this.isStale || this.findSubject() !== this.subject) this.cut();
  };

  /** It is cut again when the step ends, as cutting a dense mesh takes longer than a frame of a drag. */
  readonly noteEdit = ({ edited, isLive }: SceneChange): void => {
    const { subject } = this;
    if (!isLive && subject) this.isStale ||= edited.some((node) => isWithin(node, subject));
  };

  readonly place = (): void => {
    const nodes = this.pieces.map(({ centre, surfaces }, at) => ({
      id: `piece-${at}`,
      position: centre
        .clone()
        .sub(this.middle)
        .multiplyScalar(1 + this.spread.value)
        .toArray(),
      components: { [Shard.name]: { surfaces } },
    }));
    this.preview.show(nodes);
  };

  private take(scene: Scene, node: SceneNode, whole: Whole): void {
    const values = readValues(Fracture, this.file.main);
    const inside =
      values.inside && isInlineReference(values.inside)
        ? { res: `${this.file.path}#${values.inside.res}` }
        : values.inside;
    const pieces = piecesOf(scene, whole, { ...values, inside });
    const volume = pieces.reduce((sum, piece) => sum + piece.volume, 0);
    this.copyMaterials(pieces);
    this.pieces = pieces;
    this.middle = whole.bounds.getCenter(new Vector3());
    this.report.set({
      text: `${node.label}: ${pieces.length} pieces, ${volume.toPrecision(3)} of ${whole.volume.toPrecision(3)} m³`,
      warning:
        whole.holes > 0 ? `The mesh is not closed. Openings that were filled: ${whole.holes}.` : undefined,
    });
  }

  /** The preview is another document than the scene, and needs its own copies of what is inline there. */
  private copyMaterials(pieces: readonly Piece[]): void {
    const materials = pieces.flatMap(({ surfaces }) => surfaces.map(({ material }) => material));
    const { resources } = carryResources(this.editor.tab, materials);
    this.preview.scene.document.transact("Preview", (edit) => {
      for (const resource of resources) edit.put(resourceTable, resource);
    });
  }

  private findSubject(): SceneNode | undefined {
    const { scene, selection } = this.editor.tab;
    const isThisFile = (reference: ResourceReference | null): boolean =>
      reference !== null &&
      !isInlineReference(reference) &&
      (reference.path === this.file.path || reference.asset === this.file.fileId);
    const { active } = selection;
    if (active && !scene.is2d && !subtreeBounds([active]).isEmpty()) return active;
    return [...scene.withComponent(Breakable.name)].find((node) => isThisFile(breakableOf(node).fracture));
  }
}

export async function openFracture(context: ToolContext): Promise<FractureSession> {
  const { editor, signal } = context;
  const file = await AssetSession.open(context, resourceStore(editor));
  const shown = new FracturePreview(editor, file, context.preview as PreviewWorld);
  shown.cut();
  const stop = disposeAll(
    file.document.changed.subscribe(shown.cut),
    shown.spread.subscribe(shown.place),
    editor.selectionChanged.subscribe(shown.followScene),
    editor.sceneChanged.subscribe(shown.noteEdit),
    editor.statusChanged.subscribe(shown.followScene),
  );
  signal.addEventListener("abort", stop);
  return Object.assign(file, { shown });
}
