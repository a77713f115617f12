import type { ReactNode } from "react";
import { type Editor, type SceneTab, whileEditing } from "../../editor/index.ts";
import { type Dispose, definePlugin } from "../../plugin/index.ts";
import {
  barItems,
  Caret,
  CommandButton,
  inspectorHeaders,
  inspectorMarks,
  useCell,
  useDerived,
  useEditor,
} from "../../ui/index.ts";
import { InstanceBar } from "./instance-bar.tsx";
import { OverrideMark } from "./override-marks.tsx";
import "./prefabs.css";

function Trail({ tab }: { readonly tab: SceneTab }): ReactNode {
  const setting = useCell(tab.setting);
  const modified = useDerived([tab.statusChanged], () => tab.modified);
  if (!setting) return null;
  return (
    <nav className="prefab-trail" aria-label="Prefab in place">
      <CommandButton command="prefab.leave" icon="scene" label={setting.tab.title} tone="quiet" />
      <Caret towards="right" />
      <strong className="ellipsis">{tab.title}</strong>
      {modified && <span className="unsaved-dot" role="img" aria-label="not saved" />}
      <span>Edits change every instance</span>
      <CommandButton command="prefab.leave" icon="close" tone="quiet" />
    </nav>
  );
}

function ActiveTrail(): ReactNode {
  return <Trail tab={useCell(useEditor().tabs.active)} />;
}

/** A prefab is in place for as long as the scene around it is open. */
function forgetClosedSettings({ tabs }: Editor): Dispose {
  return tabs.all.subscribe((open) => {
    for (const { setting } of open)
      if (setting.value && !open.includes(setting.value.tab)) setting.set(undefined);
  });
}

export const prefabEditor = definePlugin({
  id: "prefabs/editor",
  requires: ["prefabs/commands"],
  activate(context) {
    context.add(inspectorHeaders, { id: "instance", Body: InstanceBar });
    context.add(inspectorMarks, { id: "overrides", Body: OverrideMark });
    context.add(barItems, { id: "prefab in place", bar: "viewport", Body: ActiveTrail });
    whileEditing(context, forgetClosedSettings);
  },
});
