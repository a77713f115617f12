import {
  commands,
  defineCommand,
  type Editor,
  type MenuItem,
  menuItems,
  whileEditing,
} from "../../editor/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { hasSuffix } from "../../project/index.ts";
import { defineTool, tools } from "../../ui/index.ts";
import { applyTheme } from "./apply-theme.ts";
import { currentTheme } from "./current-theme.ts";
import { THEME_SUFFIX, themes } from "./theme.ts";
import { ThemeWindow } from "./theme-window.tsx";
import "./themes.css";

const themeTool = defineTool({
  id: "theme",
  title: "Theme",
  icon: "material",
  single: true,
  floating: { width: 380, height: 560 },
  windows: [{ id: "fields", Body: ThemeWindow }],
  open: ({ editor }) => ({ undo: () => editor.invoke("theme.undo") }),
});

const chooseFile = defineCommand({
  id: "theme.chooseFile",
  title: "Load Theme from a File…",
  run({ editor }) {
    const input = Object.assign(document.createElement("input"), { type: "file", accept: ".json" });
    input.addEventListener("change", async () => {
      const [file] = input.files ?? [];
      if (file)
        await editor.invoke("theme.load", {
          path: file.name,
          bytes: new Uint8Array(await file.arrayBuffer()),
        });
    });
    input.click();
  },
});

const THEME_MENU: readonly MenuItem[] = [
  { menu: "view", group: "9 theme", submenu: "themes", label: "Theme", icon: "material" },
  {
    menu: "edit",
    group: "9 preferences",
    command: "tool.open",
    args: { id: themeTool.id },
    label: "Theme…",
    icon: "material",
  },
  {
    menu: "themes",
    group: "1 presets",
    id: "presets",
    generate: ({ registry }) =>
      registry.all(themes).map(({ id, title }) => ({ command: "theme.use", args: { id }, label: title })),
  },
  {
    menu: "themes",
    group: "2 files",
    id: "files",
    generate: ({ project }) =>
      [...project.listing.value.keys()]
        .filter((path) => hasSuffix(path, THEME_SUFFIX))
        .map((path) => ({ command: "theme.load", args: { path }, label: path, icon: "file" })),
  },
  { menu: "themes", group: "2 files", command: chooseFile.id, icon: "folder-open" },
];

function followTheme(editor: Editor): unknown {
  const { values } = editor.service(currentTheme);
  applyTheme(values.value);
  return values.subscribe(applyTheme);
}

/** Puts the person's theme on the page. */
export const themeLook = definePlugin({
  id: "themes/look",
  requires: ["themes/commands"],
  activate: (context) => whileEditing(context, followTheme),
});

export const themeEditor = definePlugin({
  id: "themes/editor",
  requires: [themeLook.id, "tools/editor"],
  activate(context) {
    context.add(tools, themeTool);
    context.add(commands, chooseFile);
    context.add(menuItems, ...THEME_MENU);
  },
});
