// What one kind of graph tells the framework, which knows nothing else of it.
import type { Field, Fields, JsonObject } from "../../document/index.ts";
import type { Graph, GraphLink, GraphNode } from "./graph.ts";

export interface Port {
  readonly name: string;
  readonly label: string;
  /** For people to read. */
  readonly type: string;
  /** A CSS colour, which its wires share. */
  readonly color: string;
  /** Edits the node's value of this name while no link feeds the input. */
  readonly field?: Field | undefined;
  /** What an input with no link and no field stands for. */
  readonly fallback?: string | undefined;
  /** The input takes any number of links, each with an id of its own. */
  readonly many?: boolean;
  /** An output that needs no row of its own, being the only one. */
  readonly inHeading?: boolean;
  /** It has no effect for now. */
  readonly isIdle?: boolean;
}

export interface NodeLook {
  readonly title: string;
  readonly subtitle?: string | undefined;
  readonly hint: string;
  readonly color: string;
  readonly inputs: readonly Port[];
  readonly outputs: readonly Port[];
  /** Its values that are not inputs. */
  readonly settings: Fields;
  readonly canPreview?: boolean;
  readonly problem?: string | undefined;
}

/** One entry of the search. */
export interface NodeChoice {
  readonly title: string;
  readonly group: string;
  readonly hint: string;
  /** Other words that find it. */
  readonly keywords?: string | undefined;
  /** Its id is numbered if that is taken. */
  readonly node: { readonly id: string; readonly type: string; readonly values?: JsonObject } & Pick<
    GraphNode,
    "preview"
  >;
}

export interface GraphRules {
  /** Only graphs of one kind paste into each other. */
  readonly kind: string;
  /** Links may then form rings, as a state machine's do, and are drawn with arrows. */
  readonly allowsCycles?: boolean;
  looks(graph: Graph): ReadonlyMap<string, NodeLook>;
  /** Words to show on a link, such as a transition's conditions. */
  labelOf?(graph: Graph, link: GraphLink): string;
  choices(graph: Graph): readonly NodeChoice[];
  /** Why the link does not fit. `graph` does not hold it yet, and it closes no forbidden cycle. */
  whyNot(graph: Graph, link: GraphLink): string | undefined;
}
