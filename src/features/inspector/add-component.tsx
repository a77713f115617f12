import { memo, type ReactNode } from "react";
import { componentTypes, suitsSpace } from "../../document/index.ts";
import type { SceneTab } from "../../editor/index.ts";
import { Button, useEditor } from "../../ui/index.ts";
import { rivalsOf, titleOf, whyNotAdd } from "../components/commands.ts";
import { type PickerOption, SearchPicker } from "./search-picker.tsx";

function componentOptions({ scene, selection: { nodes } }: SceneTab): PickerOption[] {
  const { registry } = scene;
  const options = registry
    .all(componentTypes)
    .filter((schema) => !schema.unlisted && suitsSpace(schema, scene.space))
    .map((schema) => {
      const rivals = new Set(nodes.flatMap((node) => rivalsOf(registry, node, schema)));
      const replaced = [...rivals].map((type) => titleOf(registry, type)).join(", ");
      return {
        id: schema.name,
        label: schema.title,
        icon: schema.icon ?? "component",
        tint: schema.tint,
        note: replaced && `Replaces ${replaced}`,
        disabled: whyNotAdd(scene, nodes, schema),
      };
    });
  return options.sort((a, b) => a.label.localeCompare(b.label));
}

export const AddComponent = memo(function AddComponent(): ReactNode {
  const editor = useEditor();
  return (
    <div className="add-component">
      <SearchPicker
        icon="plus"
        label="Add Component"
        prompt="Search components"
        options={() => componentOptions(editor.tab)}
        onPick={(type) => void editor.invoke("component.add", { type })}
      />
      <Button icon="paste" title="Paste Component" onClick={() => void editor.invoke("component.paste")} />
    </div>
  );
});
