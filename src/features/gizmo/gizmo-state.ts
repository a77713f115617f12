import { Vector3 } from "three";
import { defineService, type Editor, pinnedGizmos } from "../../editor/index.ts";
import { Cell } from "../../plugin/index.ts";
import { type SceneNode, subtreeBounds, topmost, worldAxes } from "../../scene/index.ts";
import { type GizmoSubject, gizmoSubjects } from "./subjects.ts";

export const TOOLS = ["select", "move", "rotate", "scale"] as const;
export const PIVOTS = ["median", "active", "individual", "bounds"] as const;
export const SPACES = ["global", "local", "normal"] as const;

const NODE_SPACES = SPACES.slice(0, 2);

export type Tool = (typeof TOOLS)[number];
export type Pivot = (typeof PIVOTS)[number];
export type Space = (typeof SPACES)[number];

export type Axes = readonly [Vector3, Vector3, Vector3];

/** Where the gizmo stands and how it is turned. */
export interface GizmoFrame {
  readonly origin: Vector3;
  readonly axes: Axes;
}

/** One gizmo in the view: the selection's, or one that is pinned to a node. */
export interface Gizmo {
  /** Goes before the ids of its handles. */
  readonly prefix: string;
  readonly tool: Exclude<Tool, "select">;
  readonly targets: readonly SceneNode[];
  readonly frame: GizmoFrame;
  /** Set if it moves a part of its one target, and not the node. */
  readonly subject?: GizmoSubject;
}

export const WORLD_AXES: Axes = [new Vector3(1, 0, 0), new Vector3(0, 1, 0), new Vector3(0, 0, 1)];

/** The gizmo's settings, and what follows from them and the selection. That is worked out once per change. */
class GizmoState {
  readonly tool = new Cell<Tool>("move");
  readonly pivot = new Cell<Pivot>("median");
  readonly space = new Cell<Space>("global");
  readonly hovered = new Cell<string | undefined>(undefined);
  private knownTargets: readonly SceneNode[] | undefined;
  private knownFrame: GizmoFrame | undefined;

  constructor(private readonly editor: Editor) {
    const forget = (): void => {
      this.knownTargets = this.knownFrame = undefined;
    };
    editor.selectionChanged.subscribe(forget);
    editor.sceneChanged.subscribe(forget);
    for (const setting of [this.tool, this.pivot, this.space]) {
      setting.subscribe(() => {
        forget();
        this.hovered.set(undefined);
        editor.commandStateChanged.emit();
        editor.viewport.requestFrame();
      });
    }
    this.hovered.subscribe(editor.viewport.requestFrame);
  }

  /** The selected nodes that a drag moves. A node below another of them follows it, and is not moved twice. */
  get targets(): readonly SceneNode[] {
    const { selection, scene } = this.editor.tab;
    this.knownTargets ??= topmost(selection.nodes.filter((node) => !node.hidden && !scene.isLocked(node)));
    return this.knownTargets;
  }

  /** A whole node's normal is its own Y, so for nodes that space would be the local one over again. */
  get spaces(): readonly Space[] {
    const { editor } = this;
    const hasNormal =
      this.space.value === "normal" ||
      editor.registry.all(gizmoSubjects).some((source) => source.isOn(editor));
    return hasNormal ? SPACES : NODE_SPACES;
  }

  get subject(): GizmoSubject | undefined {
    return this.editor.registry.all(gizmoSubjects).flatMap((source) => source.subject(this.editor) ?? [])[0];
  }

  /** The selection's comes last, and so lies on top. */
  get gizmos(): Gizmo[] {
    const { registry, tab } = this.editor;
    const gizmos: Gizmo[] = [];
    for (const { tool, nodes } of registry.all(pinnedGizmos)) {
      for (const node of tool ? nodes(tab) : []) {
        if (!tool || node.hidden || tab.scene.isLocked(node)) continue;
        const frame = { origin: node.worldPosition(), axes: this.axesFor(tool, node) };
        gizmos.push({ prefix: `pin.${node.id}.`, tool, targets: [node], frame });
      }
    }
    const tool = this.tool.value;
    if (tool === "select") return gizmos;
    const { subject } = this;
    if (subject)
      return [
        ...gizmos,
        { prefix: "", tool, targets: [subject.node], frame: this.frameAround(subject), subject },
      ];
    if (this.targets.length === 0 || this.editor.mode.hidesNodeTools) return gizmos;
    this.knownFrame ??= this.frameFor(tool, this.targets);
    return [...gizmos, { prefix: "", tool, targets: this.targets, frame: this.knownFrame }];
  }

  private frameAround(subject: GizmoSubject): GizmoFrame {
    const space = this.space.value;
    const axes =
      space === "normal" ? subject.normalAxes() : space === "local" ? worldAxes(subject.node) : WORLD_AXES;
    return { origin: subject.origin(this.pivot.value), axes };
  }

  private frameFor(tool: Tool, targets: readonly SceneNode[]): GizmoFrame {
    const { selection, scene } = this.editor.tab;
    const { active } = selection;
    const leader =
      active && !active.hidden && !scene.isLocked(active) ? active : (targets.at(-1) as SceneNode);
    return { origin: this.originFor(targets, leader), axes: this.axesFor(tool, leader) };
  }

  /** A node's scale lies along its own axes, so those are the only ones that the scale tool can honour. */
  private axesFor(tool: Tool, leader: SceneNode): Axes {
    return this.space.value !== "global" || tool === "scale" ? worldAxes(leader) : WORLD_AXES;
  }

  private originFor(targets: readonly SceneNode[], leader: SceneNode): Vector3 {
    if (this.pivot.value === "active") return leader.worldPosition();
    if (this.pivot.value === "bounds") return subtreeBounds(targets).getCenter(new Vector3());
    const sum = new Vector3();
    const position = new Vector3();
    for (const node of targets) sum.add(node.worldPosition(position));
    return sum.divideScalar(targets.length);
  }
}

export const gizmoState = defineService((editor) => new GizmoState(editor));
