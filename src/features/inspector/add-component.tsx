import { memo, type ReactNode } from "react";
import { componentTypes, suitsSpace } from "../../document/index.ts";
import { argsOf, type CommandItem, type Editor, menuGroups, type SceneTab } from "../../editor/index.ts";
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

/** Other ways to get a component, which are listed before the types. */
function commandItems(editor: Editor): CommandItem[] {
  return menuGroups(editor, "add-component", {}).flatMap((group) =>
    group.filter((item) => "command" in item),
  );
}

const optionOf = ({ command, label = command, icon }: CommandItem): PickerOption => ({
  id: `menu ${label}`,
  label,
  icon,
});

function pick(editor: Editor, id: string): void {
  const item = commandItems(editor).find((one) => optionOf(one).id === id);
  if (item) void editor.invoke(item.command, argsOf(item, {}));
  else void editor.invoke("component.add", { type: id });
}

export const AddComponent = memo(function AddComponent(): ReactNode {
  const editor = useEditor();
  return (
    <div className="add-component">
      <SearchPicker
        icon="plus"
        label="Add Component"
        prompt="Search components"
        options={() => [...commandItems(editor).map(optionOf), ...componentOptions(editor.tab)]}
        onPick={(id) => pick(editor, id)}
      />
      <Button icon="paste" title="Paste Component" onClick={() => void editor.invoke("component.paste")} />
    </div>
  );
});
