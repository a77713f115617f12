import { type ComponentType, createContext, useContext } from "react";
import type { Cell } from "../../plugin/index.ts";
import type { GraphEditor } from "./graph-editor.ts";

export interface NodePreviewProps {
  readonly id: string;
}

/** What outlasts a view, which is unmounted whenever its window is docked elsewhere. A session keeps it. */
export interface GraphViewState {
  viewport?: { readonly x: number; readonly y: number; readonly zoom: number };
  /** Setting it brings that node into view. The view then clears it. */
  readonly revealing: Cell<string | undefined>;
}

interface ViewContext {
  readonly graph: GraphEditor;
  readonly Preview: ComponentType<NodePreviewProps> | undefined;
  /** The comment whose text is being typed. */
  readonly typing: Cell<string | undefined>;
  /** Starts and ends the one undo step of a resize. */
  readonly drag: { begin(label: string): void; end(): void };
  focus(): void;
}

export const GraphViewContext = createContext<ViewContext | undefined>(undefined);

export function useGraphView(): ViewContext {
  return useContext(GraphViewContext) as ViewContext;
}
