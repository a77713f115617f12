import { Button, EmptyState, useEditor, useSignal } from "plinth-editor/editor";
import type { ReactNode } from "react";
import { Flag } from "./runtime";

function FlagRow({ id }: { id: string }): ReactNode {
  const editor = useEditor();
  const { kind, note } = editor.api.node(id)?.components?.Flag ?? {};
  const goThere = async (): Promise<void> => {
    await editor.invoke("selection.set", { ids: [id] });
    await editor.invoke("view.frame");
  };
  return <Button tone="quiet" label={`${kind}: ${note || "no note"}`} onClick={goThere} />;
}

export function FlagsPanel(): ReactNode {
  const editor = useEditor();
  useSignal(editor.sceneChanged, editor.tabs.active);
  const ids = editor.nodesWith(Flag.name);
  if (ids.length === 0)
    return (
      <EmptyState icon="focus" title="No flags in this scene">
        Plant one in Flag mode.
      </EmptyState>
    );
  return (
    <div className="playtest-list">
      {ids.map((id) => (
        <FlagRow key={id} id={id} />
      ))}
    </div>
  );
}
