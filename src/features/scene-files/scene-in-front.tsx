import { type ReactNode, useEffect } from "react";
import { disposeAll } from "../../plugin/index.ts";
import { docking, useEditor } from "../../ui/index.ts";
import { sceneOpened } from "./commands.ts";

const SCENE_PANEL = "scene";

/** A scene that is opened must be seen, even if a tool's tab was covering the scene view. */
export function SceneInFront(): ReactNode {
  const editor = useEditor();
  useEffect(() => {
    const dock = editor.service(docking);
    const uncover = (): void => {
      if (dock.find(SCENE_PANEL) && dock.isCovered(SCENE_PANEL)) dock.show(SCENE_PANEL, { focus: true });
    };
    return disposeAll(editor.tabs.active.subscribe(uncover), editor.service(sceneOpened).subscribe(uncover));
  }, [editor]);
  return null;
}
