// What people do in the Assets panel: each asks what it must, and then runs the command that scripts use.
import { z } from "zod";
import { type Command, type Dialogs, defineCommand, type Editor } from "../../editor/index.ts";
import { messageOf, UserError } from "../../plugin/index.ts";
import {
  fileNameOf,
  folderOf,
  freePath,
  joinPath,
  kindSuffixOf,
  normalisePath,
  pathWithSuffix,
  usablePath,
} from "../../project/index.ts";
import { docking } from "../../ui/index.ts";
import { allFactories, importSettingsOf } from "../asset-files/commands.ts";
import { assetBrowser } from "./asset-browser.ts";
import { showImportSettings, showUsers } from "./asset-dialogs.tsx";

function selectedPaths(editor: Editor): string[] {
  const { selected, folders } = editor.service(assetBrowser);
  return [...selected.value].filter(
    (path) => editor.project.listing.value.has(path) || folders.value.has(path),
  );
}

function problemOf(check: () => unknown): string | undefined {
  try {
    check();
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}

interface SelectionCommand {
  readonly id: string;
  readonly title: string;
  /** What it needs selected. */
  readonly needs: "anything" | "one" | "files" | "one file";
  whyNot?(editor: Editor, path: string): string | undefined;
  run(editor: Editor, paths: [string, ...string[]], dialogs: Dialogs): unknown;
}

function onSelection({ id, title, needs, whyNot, run }: SelectionCommand): Command {
  const disabled = (editor: Editor): string | undefined => {
    const paths = selectedPaths(editor);
    if (paths[0] === undefined) return "No file is selected in Assets";
    if (needs.startsWith("one") && paths.length > 1) return "It works on one at a time";
    if (needs.includes("file") && !paths.every((path) => editor.project.listing.value.has(path)))
      return "It works on files, not folders";
    return whyNot?.(editor, paths[0]);
  };
  return defineCommand({
    id,
    title,
    context: "assets",
    disabled,
    run({ editor, dialogs }) {
      const reason = disabled(editor) ?? (dialogs ? undefined : "It asks a question, so it is for people");
      if (reason !== undefined) throw new UserError(`${title.replace("…", "")}: ${reason}.`);
      return run(editor, selectedPaths(editor) as [string], dialogs as Dialogs);
    },
  });
}

export const deleteSelected = defineCommand({
  id: "asset.deleteSelected",
  title: "Delete Selected Files…",
  disabled: (editor) => (selectedPaths(editor).length > 0 ? undefined : "No file is selected in Assets"),
  run({ editor, dialogs }) {
    const browser = editor.service(assetBrowser);
    for (const path of selectedPaths(editor))
      if (browser.isEmptyFolder(path)) browser.setEmptyFolder(path, false);
    const args = { paths: selectedPaths(editor) };
    if (args.paths.length === 0) return undefined;
    return dialogs ? editor.invoke("asset.delete", args) : editor.run("asset.delete", args);
  },
});

export const renameSelected = onSelection({
  id: "asset.renameSelected",
  title: "Rename File…",
  needs: "one",
  async run(editor, [from], dialogs) {
    const browser = editor.service(assetBrowser);
    const isFile = editor.project.listing.value.has(from);
    const suffix = isFile ? kindSuffixOf(editor.registry, from) : "";
    const pathFor = (name: string): string => {
      if (/[\\/]/.test(name))
        throw new UserError("A name has no slash in it. Move To puts it in another folder.");
      const path = `${folderOf(from)}/${name}`.replace(/^\//, "");
      return /\.\w+$/.test(name) && !suffix.endsWith(".json")
        ? usablePath(path)
        : pathWithSuffix(path, suffix);
    };
    const check = (name: string): string | undefined => problemOf(() => pathFor(name));
    const name = await dialogs.askText({
      title: "Rename",
      label: "Name",
      initial: fileNameOf(from),
      confirm: "Rename",
      check,
    });
    if (name === undefined) return;
    const to = pathFor(name);
    if (browser.isEmptyFolder(from)) {
      browser.setEmptyFolder(from, false);
      browser.setEmptyFolder(to, true);
    } else await editor.run("asset.move", { from, to });
    browser.select([to]);
  },
});

const PROJECT_ROOT = "(the project's own folder)";

export const moveSelected = onSelection({
  id: "asset.moveSelected",
  title: "Move Files To…",
  needs: "anything",
  async run(editor, from, dialogs) {
    const browser = editor.service(assetBrowser);
    const items = [...browser.folders.value.keys()].sort().map((path) => path || PROJECT_ROOT);
    const to = await dialogs.pick({ title: "Move To", items, empty: "No folder matches." });
    if (to !== undefined)
      browser.reveal(
        (await editor.run("asset.move", { from, to: to === PROJECT_ROOT ? "" : to })) as string[],
      );
  },
});

export const duplicateSelected = onSelection({
  id: "asset.duplicateSelected",
  title: "Duplicate Files",
  needs: "files",
  async run(editor, paths) {
    const copies: string[] = [];
    for (const path of paths) copies.push((await editor.run("asset.duplicate", { path })) as string);
    editor.service(assetBrowser).select(copies);
  },
});

export const findReferences = onSelection({
  id: "asset.findReferences",
  title: "Find References",
  needs: "one file",
  run: (editor, [path]) => showUsers(editor, path),
});

export const reimportSelected = onSelection({
  id: "asset.reimportSelected",
  title: "Reimport Files",
  needs: "files",
  async run(editor, paths) {
    for (const path of paths) await editor.run("asset.reimport", { path });
  },
});

export const editImportSettings = onSelection({
  id: "asset.importSettings",
  title: "Import Settings…",
  needs: "one file",
  whyNot: ({ registry }, path) =>
    Object.keys(importSettingsOf(registry, path)).length > 0 ? undefined : "This kind of file has none",
  run: (editor, [path]) => showImportSettings(editor, path),
});

export const reveal = defineCommand({
  id: "asset.reveal",
  title: "Show in Assets",
  args: z.strictObject({ path: z.string() }),
  run({ editor }, args) {
    const path = normalisePath(args.path);
    if (!editor.project.listing.value.has(path)) throw new UserError(`${path} does not exist.`);
    editor.service(assetBrowser).reveal([path]);
    editor.service(docking).show("assets");
  },
});

export const createHere = defineCommand({
  id: "asset.createHere",
  title: "Create in Assets…",
  args: z.strictObject({ type: z.string() }),
  async run({ editor, dialogs }, { type }) {
    if (!dialogs) throw new UserError("asset.createHere is for people. A script has asset.create.");
    const browser = editor.service(assetBrowser);
    const { title = type, suffix = "" } =
      allFactories(editor.registry).find((one) => one.type === type) ?? {};
    const taken = [...editor.project.listing.value.keys(), ...browser.folders.value.keys()];
    const pathFor = (name: string): string => {
      const path = pathWithSuffix(name.trim() === "" ? "" : joinPath(browser.current.value, name), suffix);
      if (freePath(path, suffix, taken) !== path) throw new UserError(`${path} already exists.`);
      return path;
    };
    const initial = fileNameOf(
      freePath(
        joinPath(browser.current.value, `new-${title.toLowerCase().replaceAll(" ", "-")}${suffix}`),
        suffix,
        taken,
      ),
    );
    const check = (name: string): string | undefined => problemOf(() => pathFor(name));
    const name = await dialogs.askText({
      title: `New ${title}`,
      label: "Name",
      initial,
      confirm: "Create",
      check,
    });
    if (name === undefined) return undefined;
    const path = pathFor(name);
    if (type === "Folder") browser.setEmptyFolder(path, true);
    else await editor.run("asset.create", { type, path });
    browser.reveal([path]);
    return path;
  },
});
