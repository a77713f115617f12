import { memo, type ReactNode } from "react";
import { jsonEqual } from "../../document/index.ts";
import type { SceneTab } from "../../editor/index.ts";
import type { SceneNode } from "../../scene/index.ts";
import { DraftInput, Icon, lookOfNode, type NodeLook, Notice, useEditor } from "../../ui/index.ts";
import { CustomHeaders } from "./custom-parts.tsx";
import { pinField } from "./field-targets.ts";
import { FoldingSection } from "./folding-section.tsx";
import { Checkbox } from "./simple-editors.tsx";

const MOST_NAMES = 6;

export interface HeaderView extends NodeLook {
  readonly count: number;
  /** The node's name, or the first names of several. */
  readonly names: string;
  readonly visible: boolean | "mixed";
  readonly instance:
    | { readonly label: string; readonly source: string; readonly failure: string | undefined }
    | undefined;
}

function viewInstance({ scene, selection }: SceneTab, active: SceneNode): HeaderView["instance"] {
  const sourceOf = (node: SceneNode): string | undefined => {
    const { instance } = scene.ownerOf(node).record;
    return instance?.path ?? instance?.asset;
  };
  const source = sourceOf(active);
  if (source === undefined || !selection.nodes.every((node) => sourceOf(node) === source)) return undefined;
  const state = scene.instanceState(active);
  return {
    label: active.isInner ? "Part of" : "Asset",
    source,
    failure: state?.status === "failed" ? state.message : undefined,
  };
}

export function viewHeader(tab: SceneTab, active: SceneNode): HeaderView {
  const { nodes } = tab.selection;
  const visible = !active.record.hidden;
  return {
    ...(nodes.length > 1 ? { icon: "nodes", tint: undefined } : lookOfNode(tab.scene, active)),
    count: nodes.length,
    names: nodes
      .slice(0, MOST_NAMES)
      .map((node) => node.label)
      .join(", "),
    visible: nodes.every((node) => !node.record.hidden === visible) ? visible : "mixed",
    instance: viewInstance(tab, active),
  };
}

const NAME = { path: ["name"], label: "Name", travels: true };

export const NodeHeader = memo(function NodeHeader({ header }: { readonly header: HeaderView }): ReactNode {
  const editor = useEditor();
  const { icon, count, names, visible, instance } = header;
  const pinName = (): ((text: string) => void) => {
    const writer = pinField(editor.tab, undefined, NAME);
    return (text) => writer.set(() => text.trim() || null);
  };
  const setVisible = (shown: boolean): void =>
    void editor.invoke("node.set", { path: "hidden", value: !shown });
  return (
    <>
      <div className="node-header">
        <span className="node-badge">
          <Icon name={icon} size={20} />
        </span>
        <div className="node-names">
          {count === 1 ? (
            <DraftInput aria-label="Name" shown={names} pin={pinName} />
          ) : (
            <>
              <strong>{count} nodes</strong>
              <span className="ellipsis">{count > MOST_NAMES ? `${names}, …` : names}</span>
            </>
          )}
        </div>
        {/* biome-ignore lint/a11y/noLabelWithoutControl: Checkbox is an input */}
        <label className="check-label">
          <Checkbox
            label="Visible"
            checked={visible === true}
            mixed={visible === "mixed"}
            onChange={setVisible}
          />
          Visible
        </label>
      </div>
      <CustomHeaders component={undefined} />
      {instance && (
        <FoldingSection title="Instance" icon="model" tint="prefab">
          <div className="field-row">
            <span className="field-label">{instance.label}</span>
            <span className="instance-source markable">{instance.source}</span>
          </div>
          {instance.failure && <Notice>{instance.failure}</Notice>}
        </FoldingSection>
      )}
    </>
  );
}, jsonEqual);
