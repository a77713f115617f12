import { type ReactNode, useEffect } from "react";
import { titleCase } from "../../document/index.ts";
import type { Editor } from "../../editor/index.ts";
import { CommandButton, Icon, MenuButton, PropertyGrid, useCell, useEditor } from "../../ui/index.ts";
import { applyLook } from "./apply-theme.ts";
import { hardestToRead } from "./contrast.ts";
import { currentTheme } from "./current-theme.ts";
import { THEME_FIELDS, type Theme, themes } from "./theme.ts";

function commit(editor: Editor, before: Theme, after: Theme): void {
  const changed = Object.entries(after).filter(([name, value]) => value !== before[name as keyof Theme]);
  void editor.invoke("theme.set", Object.fromEntries(changed));
}

export function ThemeWindow(): ReactNode {
  const editor = useEditor();
  const current = editor.service(currentTheme);
  const theme = useCell(current.values);
  // A drag that the window's closing cuts short must not leave its preview behind.
  useEffect(() => () => applyLook(current.values.value), [current]);
  const preset = editor.registry.find(themes, current.base)?.title ?? current.base;
  const unreadable = hardestToRead(theme)?.map(titleCase);
  return (
    <>
      <div className="panel-toolbar theme-bar">
        <MenuButton menu="themes" icon="material" label={current.isEdited ? `${preset}, edited` : preset} />
        <CommandButton command="theme.undo" icon="undo" />
        <CommandButton command="theme.reset" label="Reset" />
        <CommandButton command="theme.save" icon="save" label="Save…" />
      </div>
      <div className="theme-fields">
        <PropertyGrid
          fields={THEME_FIELDS}
          value={theme}
          onPreview={(shown) => applyLook(shown ?? current.values.value)}
          onChange={(after) => commit(editor, current.values.value, after)}
        />
      </div>
      {unreadable && (
        <p className="theme-warning" role="status">
          <Icon name="warning" tint="amber" />
          {`${unreadable[0]} on ${unreadable[1]} is hard to read.`}
        </p>
      )}
    </>
  );
}
