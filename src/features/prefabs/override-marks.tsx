import type { ReactNode } from "react";
import { titleCase, valueAt } from "../../document/index.ts";
import type { Editor } from "../../editor/index.ts";
import type { Scene, SceneNode } from "../../scene/index.ts";
import { Dropdown, MenuOption, useDerived, useEditor } from "../../ui/index.ts";
import { whyNotApply } from "./commands.ts";

/** Beyond this, looking through the selection for each row would slow a click. */
const MOST_MARKED = 50;

function isOverridden(scene: Scene, node: SceneNode, path: readonly string[]): boolean {
  if (!node.isInner) return false;
  const { id, overrides } = scene.ownerOf(node).record;
  return valueAt(overrides ?? {}, [node.id.slice(id.length + 1), ...path]) !== undefined;
}

function selectionOverrides({ tab: { scene, selection } }: Editor, path: readonly string[]): boolean {
  const { nodes, active } = selection;
  return (
    active?.isInner === true &&
    nodes.length <= MOST_MARKED &&
    nodes.some((node) => isOverridden(scene, node, path))
  );
}

export function OverrideMark({
  component,
  field,
}: {
  readonly component: string | undefined;
  readonly field?: string | undefined;
}): ReactNode {
  const editor = useEditor();
  const path = [
    ...(component === undefined ? [] : ["components", component]),
    ...(field === undefined ? [] : [field]),
  ];
  const marked = useDerived(
    [editor.sceneChanged, editor.selectionChanged],
    () => path.length > 0 && selectionOverrides(editor, path),
  );
  if (!marked) return null;
  const options = (): ReactNode => (
    <>
      <MenuOption label="Revert" icon="undo" onSelect={() => void editor.invoke("prefab.revert", { path })} />
      <MenuOption
        label="Apply to Prefab"
        icon="check"
        disabled={whyNotApply(editor)}
        onSelect={() => void editor.invoke("prefab.apply", { path })}
      />
    </>
  );
  return (
    <span className="override-mark" data-of={field === undefined ? "section" : "field"}>
      <Dropdown
        tone="quiet"
        title={`${titleCase(field ?? component ?? "")} is overridden`}
        data-tip-note="Click to revert or apply"
        options={options}
      />
    </span>
  );
}
