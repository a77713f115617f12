import { type ReactNode, useRef } from "react";
import { componentTypes, resourceTypes } from "../../document/index.ts";
import { defineService } from "../../editor/index.ts";
import { definePlugin, Signal } from "../../plugin/index.ts";
import {
  BarItems,
  EmptyState,
  fieldEditors,
  lazyPart,
  panels,
  useContributions,
  useEditor,
  useSignal,
} from "../../ui/index.ts";
import { AddComponent } from "./add-component.tsx";
import { AssetEditor } from "./asset-editor.tsx";
import { ColorEditor } from "./color-editor.tsx";
import { ListEditor, MapEditor, StructEditor, VariantEditor } from "./composite-editors.tsx";
import { CurvePicture, GradientPicture } from "./curve-pictures.tsx";
import { type Inspection, inspectSelection } from "./inspection.ts";
import "./inspector.css";
import "./field-editors.css";
import { NodeEditor } from "./node-editor.tsx";
import { type HeaderView, NodeHeader, viewHeader } from "./node-header.tsx";
import { NumberEditor, RectEditor, VectorEditor } from "./number-editors.tsx";
import { ResourceEditor } from "./resource-editor.tsx";
import { ComponentSection, PartialSection } from "./sections.tsx";
import { BooleanEditor, EnumEditor, FlagsEditor, StringEditor } from "./simple-editors.tsx";
import { MOST_COMPARED_LIVE } from "./transform-view.ts";

export { type Holder, pinHeldField, pinRecordField, resourcesOf } from "./field-targets.ts";
export { RangeSlider } from "./range-slider.tsx";
export { RecordFields } from "./record-fields.tsx";

const CurveEditor = lazyPart(async () => ({ default: (await import("./curve-editor.tsx")).CurveEditor }));
const GradientEditor = lazyPart(async () => ({
  default: (await import("./gradient-editor.tsx")).GradientEditor,
}));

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

function InspectorPanel(): ReactNode {
  const editor = useEditor();
  useSignal(editor.service(inspectedChanged));
  useContributions(componentTypes);
  useContributions(resourceTypes);
  useSignal(editor.running);
  const { tab } = editor;
  const isReadOnly = tab.document.held?.dropsEdits === false;
  const { active } = tab.selection;
  // With nothing selected the last fields stay, out of sight: filling them in again is far cheaper than new ones.
  const last = useRef<Inspection & { readonly header: HeaderView }>(undefined);
  if (active) last.current = { header: viewHeader(tab, active), ...inspectSelection(tab) };
  return (
    <>
      {last.current && (
        <div
          className="inspector"
          data-key-context="inspector"
          data-unused={!active || undefined}
          aria-hidden={!active || undefined}
        >
          {active && <BarItems bar="inspector" />}
          <fieldset className="inspector-fields" disabled={isReadOnly}>
            <NodeHeader header={last.current.header} />
            {last.current.sections.map((section) => (
              <ComponentSection key={section.component ?? ""} section={section} />
            ))}
            {last.current.partial.map((partial) => (
              <PartialSection key={partial.component} {...partial} total={tab.selection.nodes.length} />
            ))}
            <AddComponent />
          </fieldset>
        </div>
      )}
      {!active && <BarItems bar="inspector" />}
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
  requires: ["components/commands", "nodes/commands", "resources/commands"],
  activate(context) {
    context.add(panels, {
      id: "inspector",
      title: "Inspector",
      icon: "transform",
      area: "right",
      Body: InspectorPanel,
    });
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
      { kind: "flags", Body: FlagsEditor },
      { kind: "list", Body: ListEditor },
      { kind: "map", Body: MapEditor },
      { kind: "struct", Body: StructEditor },
      { kind: "struct", name: "texture-slot", member: "texture", Body: AssetEditor },
      { kind: "variant", Body: VariantEditor },
      { kind: "curve", Body: CurvePicture, Details: CurveEditor },
      { kind: "gradient", Body: GradientPicture, Details: GradientEditor },
      { kind: "node", Body: NodeEditor },
      { kind: "color", Body: ColorEditor },
      { kind: "resource", Body: ResourceEditor },
    );
  },
});
