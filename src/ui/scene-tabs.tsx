import { type ReactNode, useEffect, useRef } from "react";
import type { SceneTab } from "../editor/index.ts";
import { Button } from "./button.tsx";
import { CommandButton } from "./command-button.tsx";
import { useEditor } from "./editor-context.ts";
import { Icon } from "./icon.tsx";
import { useCell, useDerived } from "./subscriptions.ts";

function OneTab({ tab, active }: { readonly tab: SceneTab; readonly active: boolean }): ReactNode {
  const editor = useEditor();
  const element = useRef<HTMLDivElement>(null);
  const dirty = useDerived([tab.statusChanged], () => tab.dirty);
  const path = useDerived([tab.statusChanged], () => tab.path);
  useEffect(() => {
    if (active) element.current?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [active]);

  const close = async (): Promise<void> => {
    const earlier = editor.tab;
    // Shown first, so that a question about unsaved work is about the scene in view.
    editor.tabs.active.set(tab);
    await editor.invoke("scene.close");
    const open = editor.tabs.all.value;
    if (!open.includes(tab) && open.includes(earlier)) editor.tabs.active.set(earlier);
  };
  return (
    <div
      ref={element}
      className="scene-tab"
      data-active={active}
      onAuxClick={({ button }) => button === 1 && void close()}
    >
      <button
        type="button"
        className="scene-tab-title"
        aria-current={active}
        data-tip={path ?? "Not saved to a file yet"}
        onClick={() => editor.tabs.active.set(tab)}
      >
        <Icon name="scene" />
        <span className="ellipsis">{tab.title}</span>
        {dirty && <span className="unsaved-dot" role="img" aria-label="not saved" />}
      </button>
      <Button icon="close" tone="quiet" title={`Close ${tab.title}`} onClick={() => void close()} />
    </div>
  );
}

/** One tab for each open scene. */
export function SceneTabs(): ReactNode {
  const { tabs } = useEditor();
  const active = useCell(tabs.active);
  return (
    <div className="scene-tabs">
      {useCell(tabs.all).map((tab) => (
        <OneTab key={tab.key} tab={tab} active={tab === active} />
      ))}
      <CommandButton command="scene.new" icon="plus" tone="quiet" />
    </div>
  );
}
