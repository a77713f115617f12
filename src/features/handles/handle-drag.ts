import { clampToField } from "../../document/index.ts";
import { AmountDrag, distanceAlongLine, type Editor, type PointerInput } from "../../editor/index.ts";
import { setNodeValue, tidy } from "../../scene/index.ts";
import type { ShownHandle } from "./shown-handles.ts";

/** One drag of a handle. It edits the one node whose handle was grabbed. */
export class HandleDrag extends AmountDrag {
  /** The number as it stands. */
  value: number;
  private readonly grabbedAt: number | undefined;

  constructor(
    editor: Editor,
    readonly grabbed: ShownHandle,
    press: PointerInput,
  ) {
    super(editor, press, `Set ${grabbed.handle.title} on ${grabbed.node.label}`);
    this.value = grabbed.handle.value;
    this.grabbedAt = this.alongLine();
  }

  /** A shape's handles lie on its faces, where a click that means the shape itself is likely to land. */
  override passesClick(input: PointerInput): boolean {
    const isOnOwnNode = (): boolean =>
      this.editor.picker.pick("hover", this.press)?.source === this.grabbed.node;
    return super.passesClick(input) || (!this.begun && isOnOwnNode());
  }

  protected override apply(): void {
    const { handle, node } = this.grabbed;
    const resting = this.typed.value === undefined && this.isAtStart;
    const wanted = resting ? handle.value : (this.typed.value ?? this.pointedValue());
    if (wanted === undefined || !Number.isFinite(wanted)) return;
    this.value = resting ? wanted : clampToField(handle.spec, wanted);
    // Each move starts from the values at the press, so what one move pushed aside comes back with the next.
    this.transaction.reset();
    if (resting) return;
    this.transaction.update((transaction) => {
      for (const [path, value] of Object.entries(handle.edit(this.value))) {
        setNodeValue(transaction, this.editor.tab.scene, node, path, value);
      }
    });
  }

  private pointedValue(): number | undefined {
    const { handle } = this.grabbed;
    const along = this.alongLine();
    if (along === undefined || this.grabbedAt === undefined) return undefined;
    const distance = along - this.grabbedAt;
    const exact = handle.valueAfter?.(distance) ?? handle.value + distance;
    if (this.snaps) return this.editor.snapping.round(handle.quantity ?? "length", exact);
    const finest = handle.quantity === "angle" ? 0.1 : 0.001;
    return tidy(Math.round(exact / finest) * finest);
  }

  private alongLine(): number | undefined {
    const { position, direction } = this.grabbed.handle;
    return distanceAlongLine(this.editor.tab.camera, this.pointer, position, direction);
  }
}
