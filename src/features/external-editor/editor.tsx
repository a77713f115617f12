import type { ReactNode } from "react";
import { menuItems } from "../../editor/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { Caret, Dropdown, defineTool, MenuOption, tools, useDerived, useEditor } from "../../ui/index.ts";
import { EDITOR_PRESETS, type EditorPreset, externalEditorSetting } from "./commands.ts";

const EXAMPLE = '"externalEditor": ["gvim", "+{line}", "{file}"]';

function Preferences(): ReactNode {
  const { settings, host, log, project } = useEditor();
  const chosen = useDerived([settings.changed], () => settings.get(externalEditorSetting));
  const { title, command } =
    typeof chosen === "string" ? EDITOR_PRESETS[chosen] : { title: "Your own", command: chosen };
  const choose = (preset: EditorPreset): void => {
    project.work
      .run("Saving your settings", () => settings.set(externalEditorSetting, preset))
      .catch((error: unknown) => log.failure(error));
  };
  const options = (): ReactNode =>
    (Object.keys(EDITOR_PRESETS) as EditorPreset[]).map((preset) => (
      <MenuOption
        key={preset}
        label={EDITOR_PRESETS[preset].title}
        checked={preset === chosen}
        onSelect={() => choose(preset)}
      />
    ));
  return (
    <div className="settings-form">
      <span>Editor</span>
      <Dropdown aria-label="Editor" label={title} options={options}>
        <Caret />
      </Dropdown>
      <p className="settings-note markable">
        Runs <code>{command.join(" ")}</code>
      </p>
      <p className="settings-note markable">
        For any other program, put a line like this in <code>{host.externalEditor?.settingsFile}</code>
      </p>
      <p className="markable">
        <code>{EXAMPLE}</code>
      </p>
    </div>
  );
}

const preferences = defineTool({
  id: "external-editor",
  title: "External Editor",
  icon: "pop-out",
  single: true,
  floating: { width: 520, height: 210 },
  windows: [{ id: "choice", Body: Preferences }],
});

export const externalEditorPreferences = definePlugin({
  id: "external-editor/editor",
  requires: ["external-editor/commands", "tools/editor"],
  activate(context) {
    context.add(tools, preferences);
    context.add(menuItems, {
      menu: "edit",
      group: "9 preferences",
      command: "tool.open",
      args: { id: preferences.id },
      label: "External Editor…",
      icon: "pop-out",
    });
  },
});
