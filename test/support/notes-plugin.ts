/** A project's plugin with one of each thing that docks. `window.broken` makes its panel throw. */
export const NOTES_PLUGIN = `
import { useState } from "react";
import { Cell, definePlugin, menuItems } from "plinth-editor";
import {
  addMode, assetDrag, assetEditors, Button, defineDragKind, defineTool, layoutPresets, nodesDrag, panels,
  showModal, tools, useCell, useDropTarget, useEditor,
} from "plinth-editor/editor";

const wordDrag = defineDragKind<{ word: string }>("notes/word");

function Text({ session }) {
  const onChange = (event) => {
    session.text.set(event.target.value);
    session.dirty.set(true);
  };
  return <textarea aria-label="Note" data-first-focus value={useCell(session.text)} onChange={onChange} />;
}

function Count({ session }) {
  return <p>{useCell(session.text).length} letters, line {useCell(session.line)}</p>;
}

const note = defineTool({
  id: "note",
  title: "Note",
  windows: [{ id: "text", Body: Text }, { id: "count", title: "Count", side: "below", size: 130, Body: Count }],
  async open({ editor: { project }, path, kept }) {
    const text = new Cell(kept ?? new TextDecoder().decode((await project.files.read(path)).bytes));
    const [dirty, line] = [new Cell(kept !== undefined), new Cell(1)];
    const save = async () => {
      await project.files.write(path, new TextEncoder().encode(text.value), "any");
      dirty.set(false);
    };
    return { text, dirty, line, save, reveal: (to) => line.set(to), keep: () => (dirty.value ? text.value : undefined) };
  },
});

const clock = defineTool({
  id: "clock", title: "Clock", single: true, floating: true, windows: [{ id: "face", Body: () => <p>Noon</p> }],
});

function Target({ name, kind }) {
  const [got, setGot] = useState("nothing");
  const drop = useDropTarget(kind, (data) => setGot(data.word ?? data.path ?? data.ids.join()));
  return <output aria-label={name} style={{ height: 40 }} {...drop}>{got}</output>;
}

function Board() {
  const editor = useEditor();
  if (window.broken) throw new Error("The board fell");
  const ask = (title) => showModal(editor, { title, content: (close) => <Button label="Done" onClick={close} /> });
  return (
    <>
      <p draggable onDragStart={(event) => wordDrag.start(event, { word: "hello" })}>A word</p>
      <Target name="Words" kind={wordDrag} />
      <Target name="Files" kind={assetDrag} />
      <Target name="Rows" kind={nodesDrag} />
      <Button label="Ask Twice" onClick={() => ["First", "Second"].map(ask)} />
    </>
  );
}

export default definePlugin({
  id: "notes/editor",
  activate(context) {
    context.add(tools, note, clock);
    context.add(assetEditors, { extensions: [".note"], tool: "note" });
    context.add(menuItems, { menu: "tools", group: "notes", command: "tool.open", args: { id: "clock" }, label: "Clock" });
    addMode(context, { id: "annotate", title: "Annotate", icon: "rename" });
    context.add(
      panels,
      { id: "board", title: "Board", area: "right", hidden: true, Body: Board, Badge: () => <b>7</b> },
      { id: "pens", title: "Pens", area: "left", mode: "annotate", Body: () => <p>Red pen</p> },
    );
    context.add(layoutPresets, {
      id: "writing",
      title: "Writing",
      panels: [
        { panel: "scene" },
        { panel: "hierarchy", side: "left", size: 200 },
        { panel: "board", side: "right", size: 300 },
        { panel: "assets", side: "below", of: "scene", size: 200 },
      ],
    });
  },
});
`;
