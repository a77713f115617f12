import type { ReactNode } from "react";
import { useEffect, useState } from "react";
import { type Rival, type SceneTab, whileEditing } from "../../editor/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { barItems, Icon, openTools, shellLayers, useCell, useDerived, useEditor } from "../../ui/index.ts";
import { failedSaves } from "./failed-saves.ts";
import { followDisk } from "./follow-disk.ts";
import "./save-chip.css";
import { SceneInFront } from "./scene-in-front.tsx";

export { failedSaves };

const RIVAL_NOTICES: Record<Rival["kind"], { label: string; tip: string; command: string }> = {
  changed: { label: "changed on disk", tip: "Merge, Keep Mine or Take Theirs", command: "scene.reconcile" },
  unreadable: {
    label: "unreadable on disk",
    tip: "See why, or keep this version",
    command: "scene.reconcile",
  },
  deleted: { label: "deleted on disk", tip: "Write the file again", command: "scene.save" },
};

/** Stays for as long as the file and the scene disagree, so that a dismissed question can be found again. */
function RivalNotice({ tab }: { readonly tab: SceneTab }): ReactNode {
  const editor = useEditor();
  const kind = useDerived([tab.statusChanged], () => tab.rival?.kind);
  if (!kind) return null;
  const { label, tip, command } = RIVAL_NOTICES[kind];
  return (
    <button type="button" className="rival-notice" data-tip={tip} onClick={() => void editor.invoke(command)}>
      <Icon name="warning" size={14} />
      {label}
    </button>
  );
}

function ChipOf({ tab }: { readonly tab: SceneTab }): ReactNode {
  const editor = useEditor();
  const tools = editor.service(openTools);
  const failed = editor.service(failedSaves);
  const others = (): string[] => [
    ...[...tab.savesWith]
      .filter((other) => other.modified && editor.tabs.all.value.includes(other))
      .map(({ title }) => title),
    ...tools.all.value.filter(({ session }) => session.dirty?.value).map(({ title }) => title),
    ...failed.value.map(({ title }) => title),
  ];
  const alsoUnsaved = useDerived([tab.statusChanged, tools.changed, editor.tabs.all, failed], () =>
    others().join(", "),
  );
  const dirty = useDerived([tab.statusChanged], () => tab.dirty) || alsoUnsaved !== "";
  const saveAll = async (): Promise<void> => {
    for (const { session, address } of tools.all.value) {
      if (session.dirty?.value && session.save) await editor.invoke("tool.save", { key: address.key });
    }
    for (const file of failed.value) await file.save();
    await editor.invoke("scene.save");
  };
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
      <RivalNotice tab={tab} />
      <button
        type="button"
        className="save-chip"
        data-dirty={dirty}
        data-tip="Save"
        data-tip-keys={editor.keymap.chordFor("scene.save")}
        data-tip-note={[path ?? "This scene has no file yet", alsoUnsaved].filter(Boolean).join(", and ")}
        onMouseDown={(event) => event.preventDefault()}
        onClick={() => void saveAll()}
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
    whileEditing(context, followDisk);
    context.add(shellLayers, { id: "scene in front", Body: SceneInFront });
  },
});
