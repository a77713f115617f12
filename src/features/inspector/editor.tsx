import { memo, type ReactNode, useRef } from "react";
import { componentTypes, suitsSpace } from "../../document/index.ts";
import { defineService } from "../../editor/index.ts";
import { definePlugin, Signal } from "../../plugin/index.ts";
import {
  Dropdown,
  EmptyState,
  fieldEditors,
  MenuOption,
  panels,
  useContributions,
  useEditor,
  useSignal,
} from "../../ui/index.ts";
import { AssetEditor } from "./asset-editor.tsx";
import { ColorEditor } from "./color-editor.tsx";
import { hasComponent, inspectSelection, MOST_COMPARED_LIVE, type SectionView } from "./inspection.ts";
import "./inspector.css";
import { type HeaderView, NodeHeader, viewHeader } from "./node-header.tsx";
import { NumberEditor, RectEditor, VectorEditor } from "./number-editors.tsx";
import { ResourceEditor } from "./resource-editor.tsx";
import { ComponentSection } from "./sections.tsx";
import { BooleanEditor, EnumEditor, StringEditor } from "./simple-editors.tsx";

/** Fires when the selection changes, or a selected node or a resource does. */
const inspectedChanged = defineService((editor) => {
  const changed = new Signal();
  editor.selectionChanged.subscribe(() => changed.emit());
  editor.statusChanged.subscribe(
    () => editor.tab.selection.nodes.length > MOST_COMPARED_LIVE && changed.emit(),
  );
  editor.sceneChanged.subscribe(({ edited, resources }) => {
    if (resources.length > 0 || edited.some((node) => editor.tab.selection.has(node))) changed.emit();
  });
  return changed;
});

const AddComponent = memo(function AddComponent(): ReactNode {
  const editor = useEditor();
  const options = (): ReactNode =>
    editor.registry
      .all(componentTypes)
      .filter((schema) => suitsSpace(schema, editor.tab.scene.space))
      .map(({ name, title, icon, tint }) => {
        // Adding it to a node that has one would reset its values.
        const lacking = editor.tab.selection.nodes.filter((node) => !hasComponent(node, name));
        const add = (): void =>
          void editor.invoke("node.set", {
            ids: lacking.map((node) => node.id),
            path: `components.${name}`,
            value: {},
          });
        const disabled = lacking.length === 0 ? "Already added" : undefined;
        return (
          <MenuOption
            key={name}
            label={title}
            icon={icon ?? "component"}
            tint={tint}
            disabled={disabled}
            onSelect={add}
          />
        );
      });
  return <Dropdown className="add-component" icon="plus" label="Add Component" options={options} />;
});

function InspectorPanel(): ReactNode {
  const editor = useEditor();
  useSignal(editor.service(inspectedChanged));
  useContributions(componentTypes);
  const { tab } = editor;
  const { active } = tab.selection;
  // With nothing selected the last fields stay, out of sight: filling them in again is far cheaper than new ones.
  const last = useRef<{ readonly header: HeaderView; readonly sections: readonly SectionView[] }>(undefined);
  if (active) last.current = { header: viewHeader(tab, active), sections: inspectSelection(tab) };
  return (
    <>
      {last.current && (
        <div
          className="inspector"
          data-key-context="inspector"
          data-unused={!active || undefined}
          aria-hidden={!active || undefined}
        >
          <NodeHeader header={last.current.header} />
          {last.current.sections.map((section) => (
            <ComponentSection key={section.component ?? ""} section={section} />
          ))}
          <AddComponent />
        </div>
      )}
      {!active && (
        <EmptyState icon="pointer" title="Nothing is selected">
          Click a node in the scene or in the Hierarchy to edit it here.
        </EmptyState>
      )}
    </>
  );
}

export const inspectorEditor = definePlugin({
  id: "inspector/editor",
  requires: ["nodes/commands", "resources/commands"],
  activate(context) {
    context.add(panels, { id: "inspector", title: "Inspector", area: "right", Body: InspectorPanel });
    context.add(
      fieldEditors,
      { kind: "number", Body: NumberEditor },
      { kind: "vec2", Body: VectorEditor },
      { kind: "vec3", Body: VectorEditor },
      { kind: "rect", Body: RectEditor },
      { kind: "asset", Body: AssetEditor },
      { kind: "boolean", Body: BooleanEditor },
      { kind: "string", Body: StringEditor },
      { kind: "enum", Body: EnumEditor },
      { kind: "color", Body: ColorEditor },
      { kind: "resource", Body: ResourceEditor },
    );
  },
});
