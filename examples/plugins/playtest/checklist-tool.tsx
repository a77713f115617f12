import { Cell, UserError } from "plinth-editor";
import { defineTool, type ToolWindowProps, useCell } from "plinth-editor/editor";
import type { ReactNode } from "react";

/** What outlasts a reload of the plugin, so that unsaved ticks are not lost. */
type Kept = { lines: string[]; version: string };

interface Checklist {
  lines: Cell<string[]>;
  dirty: Cell<boolean>;
  save(): Promise<void>;
  keep(): Kept | undefined;
}

const TICK_BOX = /^\[[ x]\]/;

function Line({ text, onChange }: { text: string; onChange(text: string): void }): ReactNode {
  if (!TICK_BOX.test(text)) return <p>{text}</p>;
  const done = text.startsWith("[x]");
  const toggle = (): void => onChange(text.replace(TICK_BOX, done ? "[ ]" : "[x]"));
  return (
    <label>
      <input type="checkbox" checked={done} onChange={toggle} />
      {text.replace(TICK_BOX, "")}
    </label>
  );
}

function Lines({ session: { lines, dirty } }: ToolWindowProps<Checklist>): ReactNode {
  const change = (index: number, text: string): void => {
    lines.set(lines.value.with(index, text));
    dirty.set(true);
  };
  return (
    <div className="playtest-list">
      {useCell(lines).map((text, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: lines are never added, removed or moved
        <Line key={index} text={text} onChange={(changed) => change(index, changed)} />
      ))}
    </div>
  );
}

export const checklistTool = defineTool<Checklist>({
  id: "checklist",
  title: "Checklist",
  windows: [{ id: "lines", Body: Lines }],
  async open({ editor: { project }, path, kept }) {
    const file = path === undefined ? undefined : await project.files.read(path);
    if (path === undefined || !file) throw new UserError("A checklist needs a .todo file.");
    const unsaved = kept as Kept | undefined;
    const lines = new Cell(unsaved?.lines ?? new TextDecoder().decode(file.bytes).split("\n"));
    const dirty = new Cell(unsaved !== undefined);
    let version = unsaved?.version ?? file.version;
    return {
      lines,
      dirty,
      async save() {
        const written = lines.value;
        // With the version, a file that has changed on disk since is not written over.
        version = await project.files.write(path, new TextEncoder().encode(written.join("\n")), { version });
        dirty.set(lines.value !== written);
      },
      keep: () => (dirty.value ? { lines: lines.value, version } : undefined),
    };
  },
});
