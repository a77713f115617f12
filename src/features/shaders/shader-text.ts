import { type Dispose, Signal } from "../../plugin/index.ts";
import type { Graph, GraphEditor } from "../graph/schema.ts";
import { graphToText } from "./graph-to-text.ts";
import { textToGraph } from "./text-to-graph.ts";
import { TextError } from "./text-tokens.ts";

const PAUSE_MILLISECONDS = 400;

interface Shown {
  readonly text: string;
  /** The graph that it stands for, or that it was typed over. */
  readonly graph: Graph;
  readonly isApplied: boolean;
  readonly isPending?: true;
  readonly error?: TextError;
}

/** The text view of an open graph. What was typed stays as it was typed, until the graph changes in another way. */
export class ShaderText {
  readonly changed = new Signal();
  private shown: Shown | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private isApplying = false;

  constructor(private readonly editor: GraphEditor) {}

  get value(): string {
    const { graph } = this.editor;
    this.shown = this.current ?? { text: graphToText(graph), graph, isApplied: true };
    return this.shown.text;
  }

  /** True while some of what was typed is not in the graph. */
  get isDraft(): boolean {
    return this.current?.isApplied === false;
  }

  /** True from a keystroke until the text is next applied. */
  get isPending(): boolean {
    return this.current?.isPending === true;
  }

  /** Why the text can't be made into a graph. */
  get error(): TextError | undefined {
    return this.current?.error;
  }

  /** The line of each node. Empty while the text can't be read. */
  get lines(): ReadonlyMap<string, number> {
    const parsed = parse(this.value);
    return parsed instanceof TextError ? new Map() : parsed.lines;
  }

  readonly dispose: Dispose = () => clearTimeout(this.timer);

  /** It is applied after a pause. */
  type(text: string): void {
    const { error } = this;
    this.show({ text, graph: this.editor.graph, isApplied: false, isPending: true, ...(error && { error }) });
    this.timer = setTimeout(() => this.apply(), PAUSE_MILLISECONDS);
  }

  /** Makes what was typed one undo step, if it can be read. */
  apply(): void {
    if (!this.isDraft) return;
    const text = this.value;
    const parsed = parse(text);
    const isBroken = parsed instanceof TextError;
    this.isApplying = true;
    try {
      if (!isBroken) this.editor.change("Edit Text", () => parsed.graph);
    } finally {
      this.isApplying = false;
    }
    this.show({ text, graph: this.editor.graph, isApplied: !isBroken, ...(isBroken && { error: parsed }) });
  }

  discard(): void {
    this.show(undefined);
  }

  /** Call this when the document has changed. */
  follow(): void {
    if (this.shown && !this.current) this.discard();
  }

  private get current(): Shown | undefined {
    return this.isApplying || this.shown?.graph === this.editor.graph ? this.shown : undefined;
  }

  private show(shown: Shown | undefined): void {
    clearTimeout(this.timer);
    this.shown = shown;
    this.changed.emit();
  }
}

function parse(text: string): ReturnType<typeof textToGraph> | TextError {
  try {
    return textToGraph(text);
  } catch (error) {
    if (error instanceof TextError) return error;
    throw error;
  }
}
