import {
  changePart,
  type Document,
  type FieldPlace,
  field,
  jsonEqual,
  type ResourceRecord,
  resourceTable,
} from "../../document/index.ts";
import type { Editor } from "../../editor/index.ts";
import { Cell, type Dispose, disposeAll, UserError } from "../../plugin/index.ts";
import { type FieldWriter, TimeScale, type Transport, writerOf } from "../../ui/index.ts";
import { type Effect, ParticleEffect } from "./effect.ts";
import { type Plan, planOf } from "./plan.ts";
import { type Choice, followingDuration, settleChoice } from "./timeline-edits.ts";

const WHOLE = field.struct({ fields: ParticleEffect.fields });

export type EffectChange = (before: Effect) => Effect;

/** Shows as it goes, and ends as one undo step. Each update starts from the effect as it was at the beginning. */
export interface EffectEdit {
  readonly isOpen: boolean;
  update(change: EffectChange): void;
  commit(): void;
  cancel(): void;
}

/** What plays an effect while it is edited. */
export interface Stage {
  readonly transport: Transport;
  /** The places of the tracks that are drawn alone. It is no part of the effect. */
  readonly solo: Cell<ReadonlySet<number>>;
}

export const NO_SOLO: ReadonlySet<number> = new Set();

/** One effect that is open in a timeline, whether it is a file's or lies inline in a scene. */
export class EffectEditing {
  readonly plan: Cell<Plan>;
  readonly choice = new Cell<Choice>({ track: 0 });
  readonly scale = new TimeScale();
  readonly transport: Transport;
  readonly solo: Stage["solo"];
  readonly dispose: Dispose;

  constructor(
    private readonly editor: Editor,
    readonly document: Document,
    readonly id: string,
    { transport, solo }: Stage,
  ) {
    [this.transport, this.solo] = [transport, solo];
    this.plan = new Cell(planOf(this.record as ResourceRecord));
    const follow = (): void => this.follow();
    this.dispose = disposeAll(document.changed.subscribe(follow), document.history.changed.subscribe(follow));
    this.follow();
  }

  get effect(): Effect {
    return this.plan.value.effect;
  }

  /** Undefined, with the reason shown, if the document can't be changed now. */
  begin(label: string): EffectEdit | undefined {
    try {
      return this.open(label);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      this.editor.log.failure(error);
      return undefined;
    }
  }

  /** One undo step, after which `next` is chosen. */
  change(label: string, change: EffectChange, next?: Choice): void {
    const edit = this.begin(label);
    if (!edit) return;
    try {
      edit.update(change);
    } catch (error) {
      this.editor.log.failure(error);
      return;
    }
    edit.commit();
    if (next) this.choose(next);
  }

  choose(choice: Choice): void {
    const settled = settleChoice(this.effect, choice);
    if (!jsonEqual(settled, this.choice.value)) this.choice.set(settled);
  }

  toggleSolo(track: number): void {
    const solo = new Set(this.solo.value);
    if (!solo.delete(track)) solo.add(track);
    this.solo.set(solo);
  }

  /** For property rows. The path is from the effect down. */
  pin({ path, label }: Pick<FieldPlace, "path" | "label">): FieldWriter {
    return writerOf(() => {
      const edit = this.open(`Set ${label}`);
      return {
        ...edit,
        get isOpen() {
          return edit.isOpen;
        },
        update: (change) =>
          edit.update((before) =>
            followingDuration(before, changePart(WHOLE, before, path, change) as Effect),
          ),
      };
    });
  }

  private get record(): ResourceRecord | undefined {
    return this.document.get(resourceTable, this.id);
  }

  private open(label: string): EffectEdit {
    const transaction = this.document.begin(label);
    const { record, effect: before } = this;
    return {
      get isOpen() {
        return transaction.isOpen;
      },
      update(change) {
        if (!transaction.isOpen || !record) return;
        transaction.update(() => {
          // Only what differs is written, so a value that did not fit is kept until it is itself set.
          const changed = Object.entries(change(before)).filter(
            ([name, value]) => !jsonEqual(value, before[name as keyof Effect]),
          );
          transaction.put(
            resourceTable,
            changed.length > 0 ? { ...record, ...Object.fromEntries(changed) } : record,
          );
        });
      },
      commit: () => transaction.commit(),
      cancel: () => transaction.cancel(),
    };
  }

  private follow(): void {
    const { record, effect: before } = this;
    if (!record) return;
    const plan = planOf(record);
    if (plan.effect.tracks.length !== before.tracks.length) this.solo.set(NO_SOLO);
    this.plan.set(plan);
    this.choose(this.choice.value);
    this.transport.length.set(plan.length);
    // The scale holds still during a drag, or what is dragged would slip from under the pointer.
    if (!this.document.openTransaction) this.scale.setLength(plan.length);
  }
}
