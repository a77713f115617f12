export { arranged } from "./arrange.ts";
export * from "./graph.ts";
export { GraphEditor } from "./graph-editor.ts";
export * from "./graph-order.ts";
export type * from "./graph-rules.ts";
export { readGraph } from "./read-graph.ts";
