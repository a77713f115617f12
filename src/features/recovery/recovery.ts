import { type AbandonedJournal, defineService, type Editor } from "../../editor/index.ts";
import { Cell, type Dispose, disposeAll, messageOf, type Signal, UserError } from "../../plugin/index.ts";
import { type JournalContent, readJournal } from "./journal-file.ts";
import { JournalKeeper, type WorkSource } from "./journal-keeper.ts";
import { isSavedAlready, restoreScene } from "./restore-scene.ts";

/** Long enough to gather a run of keystrokes and to let the edit be drawn first. */
const GATHER_MILLISECONDS = 200;

/** Unsaved work that a page left behind. */
export interface Offer extends Omit<AbandonedJournal, "bytes">, JournalContent {}

/** Journals what is unsaved here, and offers what other pages left. */
class Recovery {
  /** Oldest first. */
  readonly offers = new Cell<readonly Offer[]>([]);
  /** Set by the interface, which is where tools are. */
  restoreTool: ((content: JournalContent) => Promise<void>) | undefined;
  private readonly due = new Set<JournalKeeper>();
  private readonly retired = new Set<string>();
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly editor: Editor) {}

  /** Keeps a journal of the source, looking at it after each `changed`. Taking that back removes the journal. */
  keep(source: WorkSource, ...changed: Pick<Signal<unknown>, "subscribe">[]): Dispose {
    const { project, host } = this.editor;
    if (!host.journals) return () => undefined;
    const keeper = new JournalKeeper(project, host.journals, source);
    const note = (): void => {
      this.due.add(keeper);
      this.timer ??= setTimeout(this.flush, GATHER_MILLISECONDS);
    };
    if (source.header()) note();
    return disposeAll(...changed.map((signal) => signal.subscribe(note)), () => {
      this.due.delete(keeper);
      keeper.end();
    });
  }

  readonly flush = (): void => {
    clearTimeout(this.timer);
    this.timer = undefined;
    for (const keeper of this.due) {
      this.due.delete(keeper);
      try {
        keeper.update();
      } catch (error) {
        this.editor.log.failure(error);
      }
    }
  };

  async look(): Promise<readonly Offer[]> {
    const found = (await this.editor.host.journals?.abandoned()) ?? [];
    const offers = await Promise.all(found.map((journal) => this.offerOf(journal)));
    const open = offers.flatMap((offer) => (offer && !this.retired.has(offer.name) ? offer : []));
    this.offers.set(open.sort((a, b) => a.modified - b.modified));
    return this.offers.value;
  }

  /** One that fails stays on offer, and the rest are still restored. */
  async restore(name: string | undefined): Promise<void> {
    const failures: string[] = [];
    for (const offer of this.chosen(name)) {
      try {
        await this.putBack(offer);
        this.flush();
        this.retire(offer, "nowhere");
      } catch (error) {
        failures.push(
          `The unsaved work in ${offer.header.title} is not restored, and is still kept. ${messageOf(error)}`,
        );
      }
    }
    if (failures.length > 0) throw new UserError(failures.join(" "));
  }

  discard(name: string | undefined): void {
    for (const offer of this.chosen(name)) this.retire(offer, "trash");
  }

  private putBack(offer: Offer): Promise<void> {
    if (offer.header.tool === undefined) return restoreScene(this.editor, offer);
    if (this.restoreTool) return this.restoreTool(offer);
    throw new UserError("It belongs to a tool, which needs the editor's page.");
  }

  private chosen(name: string | undefined): readonly Offer[] {
    const offers = this.offers.value.filter((offer) => name === undefined || offer.name === name);
    if (offers.length > 0 || name === undefined) return offers;
    throw new UserError(`No unsaved work is named "${name}". recovery.list gives the names.`);
  }

  private retire({ name }: Offer, to: "nowhere" | "trash"): void {
    this.retired.add(name);
    this.editor.host.journals?.retire(name, to);
    this.offers.set(this.offers.value.filter((offer) => offer.name !== name));
  }

  private async offerOf({ name, modified, bytes }: AbandonedJournal): Promise<Offer | undefined> {
    let offer = this.offers.value.find((known) => known.name === name && known.modified === modified);
    if (offer) return offer;
    try {
      offer = { name, modified, ...readJournal(name, bytes) };
    } catch (error) {
      return void this.editor.log.warn(`${messageOf(error)} It is left as it is.`);
    }
    // A scene that can't be read now may be mended, so its work stays on offer.
    const isSpent =
      offer.header.tool === undefined && (await isSavedAlready(this.editor, offer).catch(() => false));
    return isSpent ? void this.retire(offer, "nowhere") : offer;
  }
}

export const recovery = defineService((editor) => new Recovery(editor));

/** Keeps something going for each item of a list, for as long as the item is in it. */
export function forEachIn<T>(list: Cell<readonly T[]>, start: (item: T) => Dispose): Dispose {
  const running = new Map<T, Dispose>();
  const follow = (items: readonly T[]): void => {
    for (const item of items) if (!running.has(item)) running.set(item, start(item));
    for (const [item, stop] of running) if (!items.includes(item) && running.delete(item)) stop();
  };
  follow(list.value);
  return disposeAll(() => follow([]), list.subscribe(follow));
}
