import { type ReactNode, useEffect, useRef } from "react";
import type { Editor, SceneTab } from "../../editor/index.ts";
import { Icon, TabIcon, TabPart, useCell, useCommandState, useDerived, useEditor } from "../../ui/index.ts";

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
      <TabPart
        aria-label={dirty ? `${tab.title} not saved` : tab.title}
        className="scene-tab-title"
        aria-current={active}
        data-tip={path ?? "Not saved to a file yet"}
        onClick={() => editor.tabs.active.set(tab)}
      >
        <Icon name="scene" />
        <span className="ellipsis" data-aside={tab.title} />
        {dirty && <span className="unsaved-dot" role="img" aria-label="not saved" />}
      </TabPart>
      <TabIcon icon="close" title={`Close ${tab.title}`} onClick={() => void close()} />
    </div>
  );
}

const STEPS: Readonly<Record<string, number>> = { ArrowLeft: -1, ArrowRight: 1 };

/** The arrow keys go through the scenes, and past the last of them on to the dock's next tab. */
function stepThroughScenes({ tabs }: Editor, event: KeyboardEvent): void {
  const step = STEPS[event.key];
  const next = step && tabs.all.value[tabs.all.value.indexOf(tabs.active.value) + step];
  if (!next) return;
  event.preventDefault();
  event.stopPropagation();
  tabs.active.set(next);
}

function NewScene(): ReactNode {
  const editor = useEditor();
  const state = useCommandState("scene.new", undefined);
  if (!state) return null;
  const create = (): void => void editor.invoke("scene.new");
  return <TabIcon icon="plus" title={state.title} data-tip-keys={state.shortcut} onClick={create} />;
}

/** One tab for each open scene. */
export function SceneTabs(): ReactNode {
  const editor = useEditor();
  const { tabs } = editor;
  const active = useCell(tabs.active);
  const title = useDerived([active.statusChanged], () => active.title);
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const dockTab = element.current?.closest<HTMLElement>(".dv-tab");
    const onKey = (event: KeyboardEvent): void => stepThroughScenes(editor, event);
    dockTab?.setAttribute("aria-description", title);
    dockTab?.addEventListener("keydown", onKey);
    return () => dockTab?.removeEventListener("keydown", onKey);
  });
  return (
    <div ref={element} className="scene-tabs">
      {useCell(tabs.all).map((tab) => (
        <OneTab key={tab.key} tab={tab} active={tab === active} />
      ))}
      <NewScene />
    </div>
  );
}
