import { defineService, type Editor } from "../../editor/index.ts";
import { Cell, type Dispose, disposeAll } from "../../plugin/index.ts";
import type { Scene, SceneNode } from "../../scene/index.ts";
import { Transport } from "../../ui/index.ts";
import { Particles } from "./effect.ts";
import { planOfNode } from "./plan.ts";
import { rehearsalOf } from "./rehearsal.ts";

function isUnder(node: SceneNode | undefined, roots: ReadonlySet<SceneNode>): boolean {
  for (let above = node; above; above = above.parent) if (roots.has(above)) return true;
  return false;
}

/** Plays the effects on and below the selected nodes in the scene view. With none, it asks for no frames. */
class Rehearser {
  readonly transport = new Transport();
  readonly solo = new Cell<ReadonlySet<number>>(new Set());
  /** The node whose effect the timeline shows. */
  readonly lead = new Cell<SceneNode | undefined>(undefined);
  /** The place of the track whose emitter is outlined, while a timeline has one chosen and `outlines` is on. */
  readonly outlined = new Cell<number | undefined>(undefined);
  readonly outlines = new Cell(false);
  private selected: { readonly list: readonly SceneNode[]; readonly set: ReadonlySet<SceneNode> } | undefined;
  private nodes: ReadonlySet<SceneNode> = new Set();
  private scene: Scene | undefined;
  private stopAnimating: Dispose | undefined;

  constructor(private readonly editor: Editor) {}

  start(): Dispose {
    const { editor, transport } = this;
    const causes = [editor.selectionChanged, editor.sceneChanged, editor.tabs.active, editor.running];
    this.follow();
    return disposeAll(
      () => this.rehearse([]),
      this.outlined.subscribe(editor.viewport.requestFrame),
      this.outlines.subscribe(editor.viewport.requestFrame),
      ...causes.map((cause) => cause.subscribe(() => this.follow())),
      ...[transport.time, transport.playing, this.solo].map((cause) => cause.subscribe(() => this.show())),
    );
  }

  private follow(): void {
    const { scene, selection } = this.editor.tab;
    const emitters = scene.withComponent(Particles.name);
    if (emitters.size === 0 || selection.nodes.length === 0) {
      if (this.nodes.size > 0) this.rehearse([]);
      return;
    }
    if (this.selected?.list !== selection.nodes)
      this.selected = { list: selection.nodes, set: new Set(selection.nodes) };
    const { set } = this.selected;
    this.rehearse([...emitters].filter((node) => isUnder(node, set)));
  }

  private rehearse(nodes: readonly SceneNode[]): void {
    const { scene, selection } = this.editor.tab;
    if (this.scene && this.scene !== scene) rehearsalOf(this.scene).set(undefined);
    [this.scene, this.nodes] = [scene, new Set(nodes)];
    const last = selection.nodes.at(-1);
    const lead = last && this.nodes.has(last) ? last : nodes[0];
    if (lead !== this.lead.value) {
      this.solo.set(new Set());
      this.transport.rewind();
      this.transport.playing.set(lead !== undefined);
      this.lead.set(lead);
    }
    this.show();
  }

  private show(): void {
    const { editor, scene, nodes, transport } = this;
    if (!scene) return;
    const [node, tracks] = [this.lead.value, this.solo.value];
    const isOn = node !== undefined && editor.running.value === undefined;
    const solo = node && tracks.size > 0 ? { node, tracks } : undefined;
    rehearsalOf(scene).set(isOn ? { nodes, time: transport.time.value, solo } : undefined);
    const hasParticles = (one: SceneNode): boolean => !one.hidden && (planOfNode(scene, one)?.peak ?? 0) > 0;
    this.animate(isOn && transport.playing.value && [...nodes].some(hasParticles));
  }

  private animate(isMoving: boolean): void {
    const advance = (seconds: number): boolean => {
      this.transport.advance(seconds);
      return true;
    };
    if (isMoving) this.stopAnimating ??= this.editor.viewport.animate(advance, { endless: true });
    else {
      this.stopAnimating?.();
      this.stopAnimating = undefined;
    }
  }
}

export const rehearser = defineService((editor) => new Rehearser(editor));
