import { Vector3 } from "three";
import {
  describeValue,
  field,
  fitsField,
  type NodeRecord,
  nodeTable,
  nodeWithDefaults,
  type Vec3,
} from "../document/index.ts";
import { UserError } from "../plugin/index.ts";
import type { Editor } from "./editor.ts";
import type { Point } from "./input-events.ts";
import { type HandlePoint, overlays } from "./overlays.ts";
import type { FrameStats } from "./viewport.ts";

/** The argument of a `plinth run` script. */
export interface ScriptingApi {
  /** Runs a command. The promise rejects with a readable error. */
  run(commandId: string, args?: unknown): Promise<unknown>;
  /** Resolves when loads and saves are done and the last requested frame is drawn. */
  idle(): Promise<void>;
  readonly selection: string[];
  /** A copy of the node in the file's form, with defaults filled in. */
  node(id: string): NodeRecord | undefined;
  /** Sixteen numbers, column-major. */
  worldMatrix(id: string): number[] | undefined;
  /** The labels of the steps that Undo would take back, oldest first. */
  readonly history: string[];
  /** The text that Save would write. */
  sceneText(): string;
  readonly dirty: boolean;
  readonly mode: string;
  readonly state: "editing" | "simulating" | "playing" | "paused";
}

/** `window.plinth`. Points on screen are in the page's CSS pixels. */
export interface BrowserScriptingApi extends ScriptingApi {
  readonly view: {
    lookAt(eye: Vec3, target: Vec3): void;
    toScreen(point: Vec3): Point;
    handles(): HandlePoint[];
  };
  stats(): FrameStats;
}

export function createScriptingApi(editor: Editor): ScriptingApi {
  return {
    run: (commandId, args) => editor.run(commandId, args),
    idle: () => editor.idle(),
    get selection() {
      return editor.tab.selection.ids;
    },
    node(id) {
      const { document, scene } = editor.tab;
      const record =
        document.asAuthored(() => document.get(nodeTable, id)) ??
        (id.includes("/") ? scene.authoredRecord(id) : undefined);
      return record && structuredClone(nodeWithDefaults(editor.registry, record));
    },
    worldMatrix: (id) => editor.tab.scene.node(id)?.worldMatrix().toArray(),
    get history() {
      return editor.tab.document.history.labels;
    },
    sceneText: () => editor.tab.text(),
    get dirty() {
      return editor.tab.dirty;
    },
    get mode() {
      return editor.mode.value;
    },
    get state() {
      return editor.running.value?.state ?? "editing";
    },
  };
}

function toVector(name: string, value: Vec3): Vector3 {
  if (fitsField(field.vec3(), value)) return new Vector3(...value);
  throw new UserError(`${name} must be three numbers, such as [0, 1, 0], not ${describeValue(value)}.`);
}

export function createBrowserScriptingApi(editor: Editor): BrowserScriptingApi {
  /** Measures first, so that the answer holds even straight after a panel was resized. */
  const measure = (): Point => {
    const box = editor.viewport.surface?.measure();
    if (box && box.width > 0 && box.height > 0)
      editor.viewport.size = { width: box.width, height: box.height };
    return box ?? { x: 0, y: 0 };
  };
  const view: BrowserScriptingApi["view"] = {
    lookAt: (eye, target) => editor.tab.camera.lookAt(toVector("eye", eye), toVector("target", target)),
    toScreen(point) {
      const origin = measure();
      const { x, y } = editor.tab.camera.toScreen(toVector("point", point));
      return { x: x + origin.x, y: y + origin.y };
    },
    handles() {
      const origin = measure();
      const handles: HandlePoint[] = [];
      for (const overlay of editor.registry.all(overlays).toSorted((a, b) => b.layer - a.layer)) {
        handles.push(...(overlay.handles?.(editor, [...handles]) ?? []));
      }
      return handles.map(({ id, x, y }) => ({ id, x: x + origin.x, y: y + origin.y }));
    },
  };
  const stats = (): FrameStats =>
    editor.viewport.surface?.stats() ?? { frames: 0, drawCalls: 0, triangles: 0 };
  return Object.assign(createScriptingApi(editor), { view, stats });
}
