import { type ReactNode, useLayoutEffect, useRef } from "react";
import type { Editor } from "../../editor/index.ts";
import { definePlugin, UserError } from "../../plugin/index.ts";
import {
  Button,
  CommandButton,
  defineTool,
  Icon,
  type ToolWindowProps,
  tools,
  useCell,
  useEditor,
  useWindow,
} from "../../ui/index.ts";
import { assetEditors } from "../tools/commands.ts";
import "./text-editor.css";
import { TextFile } from "./text-file.ts";
import type { TextSession } from "./text-session.ts";

export type { TextSession };

/** The look and the keys of a code editor, for a feature that has one of its own. */
export function loadCodeSetup(): Promise<typeof import("./code-setup.ts")> {
  return import("./code-setup.ts");
}

function TextBar({ session }: ToolWindowProps<TextSession>): ReactNode {
  const { path } = session;
  const line = useCell(session.line);
  const { project, log, keymap } = useEditor();
  const save = (): void => {
    project.work.run(`Saving ${path}`, () => session.save()).catch((error: unknown) => log.failure(error));
  };
  return (
    <div className="panel-toolbar text-bar">
      <span className="ellipsis">{`${path}:${line}`}</span>
      <CommandButton
        command="asset.openExternally"
        args={{ path, line }}
        icon="pop-out"
        label="Open in External Editor"
      />
      <Button
        icon="save"
        label="Save"
        title="Save this file"
        data-tip-keys={keymap.chordFor("tool.save")}
        onClick={save}
      />
    </div>
  );
}

export function TextWindow({ session }: ToolWindowProps<TextSession>): ReactNode {
  const holder = useRef<HTMLDivElement>(null);
  const view = useWindow();
  // biome-ignore lint/correctness/useExhaustiveDependencies: a view is tied to the window that it was made in
  useLayoutEffect(() => session.show(holder.current as HTMLElement), [session, view]);
  return (
    <>
      <TextBar session={session} />
      {useCell(session.stale) && (
        <div className="text-stale" role="alert">
          <Icon name="warning" tint="amber" />
          <span>This file has changed on disk, and has unsaved changes here.</span>
          <Button label="Take the Disk's Version" onClick={() => session.follow(true)} />
        </div>
      )}
      <div className="text-holder" ref={holder} />
    </>
  );
}

export async function openText(editor: Editor, path: string | undefined): Promise<TextSession> {
  if (path === undefined) throw new UserError("The text editor needs a file. Open one from Assets.");
  const [{ TextSession }, file] = await Promise.all([
    import("./text-session.ts"),
    TextFile.read(editor.project.files, path),
  ]);
  return new TextSession(editor, file);
}

const textTool = defineTool<TextSession>({
  id: "text",
  title: "Text Editor",
  icon: "file",
  windows: [{ id: "text", Body: TextWindow }],
  open: ({ editor, path }) => openText(editor, path),
});

export const textEditor = definePlugin({
  id: "text-editor/editor",
  requires: ["tools/editor"],
  activate(context) {
    context.add(tools, textTool);
    context.add(assetEditors, { tool: textTool.id, anyText: true });
  },
});
