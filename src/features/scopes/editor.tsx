import { IconFocusCentered, IconX } from "@tabler/icons-react";
import { Fragment, type ReactNode } from "react";
import { commands, keyBindings, menuItems } from "../../editor/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { renderPasses } from "../../render/index.ts";
import { ancestorsOf, type SceneNode } from "../../scene/index.ts";
import { Button, barItems, Caret, CommandButton, icons, useDerived, useEditor } from "../../ui/index.ts";
import { dimmingPass } from "./dimming-pass.ts";
import { enterScope, leaveScope } from "./scope-commands.ts";
import "./scopes.css";

const MOST_ANCESTORS = 3;
const MOST_BREADCRUMBS = 4;

function Breadcrumb({ root }: { readonly root: SceneNode }): ReactNode {
  const editor = useEditor();
  const ancestors = ancestorsOf(root).slice(-MOST_ANCESTORS);
  // Renaming or moving any of them changes the path.
  useDerived([editor.sceneChanged], () =>
    JSON.stringify([...ancestorsOf(root), root].map((node) => node.label)),
  );
  return (
    <nav className="scope-breadcrumb" aria-label={`Scope ${root.label}`}>
      <CommandButton command={leaveScope.id} icon="scene" label={editor.tab.title} tone="quiet" />
      {ancestors.map((node) => (
        <Fragment key={node.id}>
          <Caret towards="right" />
          <Button
            label={node.label}
            title="Widen the scope to this"
            tone="quiet"
            onClick={() => void editor.run(enterScope.id, { ids: [node.id] })}
          />
        </Fragment>
      ))}
      <Caret towards="right" />
      <strong className="ellipsis">{root.label}</strong>
      <CommandButton
        command={leaveScope.id}
        args={{ ids: [root.id] }}
        icon="leave-scope"
        title="Leave this scope"
        tone="quiet"
      />
    </nav>
  );
}

function Breadcrumbs(): ReactNode {
  const editor = useEditor();
  const roots = useDerived([editor.scopesChanged], () => editor.tab.scopes.roots.value);
  if (roots.length === 0) return null;
  return (
    <div className="scope-breadcrumbs">
      {roots.slice(0, MOST_BREADCRUMBS).map((root) => (
        <Breadcrumb key={root.id} root={root} />
      ))}
      {roots.length > MOST_BREADCRUMBS && (
        <span className="scope-breadcrumb scope-more">and {roots.length - MOST_BREADCRUMBS} more</span>
      )}
    </div>
  );
}

export const scopeEditor = definePlugin({
  id: "scopes/editor",
  activate(context) {
    context.add(commands, enterScope, leaveScope);
    context.add(renderPasses, dimmingPass);
    context.add(icons, { name: "scope", Svg: IconFocusCentered }, { name: "leave-scope", Svg: IconX });
    context.add(barItems, { id: "scopes", bar: "viewport", Body: Breadcrumbs });
    context.add(
      keyBindings,
      { chord: "I", command: enterScope.id },
      { chord: "Shift+I", command: leaveScope.id },
    );
    for (const menu of ["view", "viewport", "node"]) {
      context.add(
        menuItems,
        { menu, group: "4 scope", command: enterScope.id, icon: "scope" },
        { menu, group: "4 scope", command: leaveScope.id },
      );
    }
  },
});
