import { Handle, type Node, type NodeProps, Position, useUpdateNodeInternals } from "@xyflow/react";
import { type CSSProperties, memo, type ReactNode, useEffect, useRef } from "react";
import { type Field, own, readField, titleCase, withValueAt } from "../../document/index.ts";
import { Button, fieldEditors, Icon, useContributions } from "../../ui/index.ts";
import type { WireEnd } from "./connections.ts";
import { changeNode, type GraphNode } from "./graph.ts";
import type { NodeLook, Port } from "./graph-rules.ts";
import { nodeWriter } from "./node-writer.ts";
import { useGraphView } from "./view-context.ts";

export type NodeData = {
  /** With no place, so that moving it renders nothing. */
  readonly node: Omit<GraphNode, "at">;
  readonly look: NodeLook;
  /** The names of the ports that have links. */
  readonly linked: Readonly<Record<WireEnd["side"], readonly string[]>>;
  readonly isLive: boolean;
};

const NOT_MIXED = [false, false, false, false];
/** These need the node's whole width. */
const WIDE_KINDS = ["vec2", "vec3", "rect", "asset"];

interface ControlProps {
  readonly node: NodeData["node"];
  readonly name: string;
  readonly label: string;
  readonly spec: Field;
}

function Control({ node, name, label, spec }: ControlProps): ReactNode {
  const { graph } = useGraphView();
  const { Body } = useContributions(fieldEditors).find((one) => one.kind === spec.kind && !one.name) ?? {};
  const value = readField(spec, own(node.values, name));
  const pin = (): ReturnType<typeof nodeWriter> => nodeWriter(graph, node.id, spec, [name]);
  return (
    <div className="field-control nodrag nokey" data-wide={WIDE_KINDS.includes(spec.kind) || undefined}>
      {Body && <Body spec={{ ...spec, slider: false }} {...{ label, value, pin }} mixed={NOT_MIXED} />}
    </div>
  );
}

interface PortRowProps {
  readonly data: NodeData;
  readonly port: Port;
  readonly side: WireEnd["side"];
}

function Socket({
  data: { node, linked },
  port: { name, label, type, color },
  side,
}: PortRowProps): ReactNode {
  const { graph } = useGraphView();
  const isLinked = linked[side].includes(name);
  return (
    <Handle
      id={name}
      type={side === "input" ? "target" : "source"}
      position={side === "input" ? Position.Left : Position.Right}
      style={{ "--port": color } as CSSProperties}
      data-linked={isLinked || undefined}
      data-tip={`${label}: ${type}`}
      data-tip-note={isLinked ? "Alt+click disconnects it" : undefined}
      onClick={({ altKey }) => altKey && graph.disconnect({ node: node.id, port: name, side })}
    />
  );
}

function PortRow({ data, port, side }: PortRowProps): ReactNode {
  const { name, label, field, fallback } = port;
  const isFree = !data.linked[side].includes(name);
  return (
    <div className="graph-row" data-side={side} data-idle={port.isIdle || undefined}>
      <Socket {...{ data, port, side }} />
      <span className="graph-label ellipsis">{label}</span>
      {isFree && field && <Control node={data.node} name={name} label={label} spec={field} />}
      {isFree && !field && fallback && <span className="graph-fallback">{fallback}</span>}
    </div>
  );
}

function Heading({ data }: { readonly data: NodeData }): ReactNode {
  const { node, look } = data;
  const { graph, Preview } = useGraphView();
  const output = look.outputs.find(({ inHeading }) => inHeading);
  const toggle = (): void =>
    graph.change(node.preview ? "Hide Preview" : "Show Preview", (before) =>
      changeNode(before, node.id, (old) => withValueAt(old, ["preview"], old.preview ? undefined : true)),
    );
  return (
    <header>
      <span className="graph-title ellipsis">{look.title}</span>
      <span className="graph-subtitle ellipsis">{look.subtitle}</span>
      {Preview && look.canPreview && (
        <Button
          className="nodrag"
          tone="quiet"
          icon={node.preview ? "eye" : "eye-off"}
          title={node.preview ? "Hide the preview" : "Show a preview"}
          tabIndex={-1}
          onClick={toggle}
        />
      )}
      {output && <Socket data={data} port={output} side="output" />}
    </header>
  );
}

function NodeBody({ data }: { readonly data: NodeData }): ReactNode {
  const { node, look, isLive } = data;
  const { Preview } = useGraphView();
  const measureAgain = useUpdateNodeInternals();
  const ports = JSON.stringify([look.inputs, look.outputs].map((side) => side.map(({ name }) => name)));
  const measuredPorts = useRef(ports);
  // Ports may change while the node's size does not, and the library watches only that.
  useEffect(() => {
    if (measuredPorts.current !== ports) measureAgain(node.id);
    measuredPorts.current = ports;
  });
  // The rest, which have a category, are in the node's details.
  const settings = Object.entries(look.settings).filter(([, spec]) => !spec.hidden && !spec.category);
  return (
    <div
      className="graph-node"
      style={{ "--family": look.color } as CSSProperties}
      data-problem={look.problem !== undefined || undefined}
      data-live={isLive || undefined}
    >
      <Heading data={data} />
      {look.outputs
        .filter(({ inHeading }) => !inHeading)
        .map((port) => (
          <PortRow key={port.name} data={data} port={port} side="output" />
        ))}
      {look.inputs.map((port) => (
        <PortRow key={port.name} data={data} port={port} side="input" />
      ))}
      {settings.map(([name, spec]) => (
        <div key={name} className="graph-row">
          {spec.kind !== "asset" && (
            <span className="graph-label ellipsis">{spec.label ?? titleCase(name)}</span>
          )}
          <Control node={node} name={name} label={spec.label ?? titleCase(name)} spec={spec} />
        </div>
      ))}
      {Preview && node.preview && look.canPreview && <Preview id={node.id} />}
      {node.note && <p className="graph-note">{node.note}</p>}
      {look.problem && (
        <p className="graph-problem">
          <Icon name="error" size={14} />
          {look.problem}
        </p>
      )}
    </div>
  );
}

const SteadyBody = memo(NodeBody);

export function NodeBox({ data }: NodeProps<Node<NodeData>>): ReactNode {
  return <SteadyBody data={data} />;
}
