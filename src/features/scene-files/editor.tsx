import type { ReactNode } from "react";
import { useEffect, useState } from "react";
import type { SceneTab } from "../../editor/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { barItems, Icon, shellLayers, useCell, useDerived, useEditor } from "../../ui/index.ts";
import "./save-chip.css";
import { SceneInFront } from "./scene-in-front.tsx";

function ChipOf({ tab }: { readonly tab: SceneTab }): ReactNode {
  const editor = useEditor();
  const dirty = useDerived([tab.statusChanged], () => tab.dirty);
  const error = useDerived([tab.statusChanged], () => tab.saveError);
  const path = useDerived([tab.statusChanged], () => tab.path);
  const [saves, setSaves] = useState(0);
  useEffect(() => tab.saved.subscribe(() => setSaves((count) => count + 1)), [tab]);
  return (
    <>
      {error && (
        <span className="save-error" role="alert" data-tip={error}>
          <Icon name="error" size={14} />
          <span className="ellipsis">Save failed: {error}</span>
        </span>
      )}
      <button
        type="button"
        className="save-chip"
        data-dirty={dirty}
        data-tip="Save"
        data-tip-keys={editor.keymap.chordFor("scene.save")}
        data-tip-note={path ?? "This scene has no file yet"}
        onMouseDown={(event) => event.preventDefault()}
        onClick={() => void editor.invoke("scene.save")}
      >
        {dirty ? "unsaved" : "saved"}
        {/* A new element for each save starts the glow again. */}
        {saves > 0 && <span key={saves} className="save-glow" />}
      </button>
    </>
  );
}

function SaveChip(): ReactNode {
  const tab = useCell(useEditor().tabs.active);
  return <ChipOf key={tab.key} tab={tab} />;
}

export const sceneFileEditor = definePlugin({
  id: "scene-files/editor",
  requires: ["scene-files/commands"],
  activate(context) {
    context.add(barItems, { id: "save", bar: "menu-end", Body: SaveChip });
    context.add(shellLayers, { id: "scene in front", Body: SceneInFront });
  },
});
