import "@xyflow/react/base.css";
import "./graph.css";

export { GraphView } from "./graph-view.tsx";
export { NodeDetails } from "./node-details.tsx";
