import { Vector3 } from "three";
import { defineService, type Editor } from "../../editor/index.ts";
import { Cell } from "../../plugin/index.ts";
import { type SceneNode, subtreeBounds, topmost, worldAxes } from "../../scene/index.ts";
import type { Drag } from "./drag.ts";

export const TOOLS = ["select", "move", "rotate", "scale"] as const;
export const PIVOTS = ["median", "active", "individual", "bounds"] as const;
export const SPACES = ["global", "local"] as const;

export type Tool = (typeof TOOLS)[number];
export type Pivot = (typeof PIVOTS)[number];
export type Space = (typeof SPACES)[number];

export type Axes = readonly [Vector3, Vector3, Vector3];

/** Where the gizmo stands and how it is turned. */
export interface GizmoFrame {
  readonly origin: Vector3;
  readonly axes: Axes;
}

export const WORLD_AXES: Axes = [new Vector3(1, 0, 0), new Vector3(0, 1, 0), new Vector3(0, 0, 1)];

/** The gizmo's settings, and what follows from them and the selection. That is worked out once per change. */
export class GizmoState {
  readonly tool = new Cell<Tool>("move");
  readonly pivot = new Cell<Pivot>("median");
  readonly space = new Cell<Space>("global");
  readonly hovered = new Cell<string | undefined>(undefined);
  drag: Drag | undefined;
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

  /** Undefined if there is no gizmo to show. */
  get frame(): GizmoFrame | undefined {
    if (this.tool.value === "select" || this.targets.length === 0) return undefined;
    this.knownFrame ??= this.frameFor(this.targets);
    return this.knownFrame;
  }

  frameFor(targets: readonly SceneNode[]): GizmoFrame {
    const { active } = this.editor.tab.selection;
    const leader = active && !active.hidden && !active.record.locked ? active : (targets.at(-1) as SceneNode);
    // A node's scale lies along its own axes, so those are the only ones that the scale tool can honour.
    const local = this.space.value === "local" || this.tool.value === "scale";
    return { origin: this.originFor(targets, leader), axes: local ? worldAxes(leader) : WORLD_AXES };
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
