import {
  IconArrowBounce,
  IconBan,
  IconBorderOuter,
  IconRoute,
  IconVectorTriangle,
  IconWalk,
} from "@tabler/icons-react";
import type { ReactNode } from "react";
import {
  commands,
  type Editor,
  handleProviders,
  menuItems,
  nodeIcons,
  overlays,
  whileEditing,
} from "../../editor/index.ts";
import { type Dispose, definePlugin, disposeAll } from "../../plugin/index.ts";
import { renderPasses } from "../../render/index.ts";
import { addModeInterface, CommandButton, icons, Segmented } from "../../ui/index.ts";
import { createMenuItem } from "../nodes/commands.ts";
import { sceneSurface, viewportEditor } from "../viewport/editor.tsx";
import { navmeshCommands } from "./commands.ts";
import { navmeshHandles } from "./handles.ts";
import { navmeshOverlay } from "./marks.ts";
import { NAVMESH_MODE } from "./mode.ts";
import { NavmeshPanel } from "./navmesh-panel.tsx";
import { navmeshPass } from "./navmesh-pass.ts";
import { navmeshNodeIcons } from "./node-icons.ts";
import { NavAgent, NavBounds, NavExclusion, NavLink } from "./schema.ts";
import { isNavmeshShown, showNavmesh } from "./shown.ts";
import { AGENT_COMPONENTS, TOOLS } from "./tools.ts";

const ICONS = {
  navmesh: IconVectorTriangle,
  "nav-path": IconRoute,
  "nav-bounds": IconBorderOuter,
  "nav-exclusion": IconBan,
  "nav-link": IconArrowBounce,
  "nav-agent": IconWalk,
};

function NavmeshStrip(): ReactNode {
  return (
    <Segmented label="Navmesh tool">
      {TOOLS.map(({ id, icon, title }) => (
        <CommandButton key={id} command="navmesh.tool" args={{ tool: id }} icon={icon} title={title} />
      ))}
    </Segmented>
  );
}

function drawWhileShown(editor: Editor): Dispose {
  let stop: Dispose | undefined;
  const follow = (isShown: boolean): void => {
    if (isShown) stop ??= editor.service(sceneSurface).requestPass(navmeshPass.id);
    else {
      stop?.();
      stop = undefined;
    }
  };
  const signals = [editor.mode, editor.commandStateChanged];
  follow(isNavmeshShown(editor));
  return disposeAll(...signals.map((signal) => signal.subscribe(() => follow(isNavmeshShown(editor)))), () =>
    follow(false),
  );
}

export const navmeshEditor = definePlugin({
  id: "navmesh/editor",
  requires: [navmeshCommands.id, viewportEditor.id, "nodes/commands"],
  activate(context) {
    for (const [name, Svg] of Object.entries(ICONS)) context.add(icons, { name, Svg });
    addModeInterface(context, { ...NAVMESH_MODE, Strip: NavmeshStrip, Panel: NavmeshPanel });
    context.add(commands, showNavmesh);
    for (const menu of ["view", "overlays"])
      context.add(menuItems, { menu, group: "6 navmesh", command: showNavmesh.id, label: "Navmesh" });
    context.add(menuItems, { menu: "tools", group: "navmesh", command: "navmesh.bake", icon: "navmesh" });
    for (const { name, title, icon = "" } of [NavAgent, NavBounds, NavExclusion, NavLink]) {
      const components = name === NavAgent.name ? AGENT_COMPONENTS : { [name]: {} };
      const item = createMenuItem("", icon, { name: title, components });
      context.add(menuItems, { ...item, menu: "create-navigation" });
    }
    context.add(menuItems, {
      menu: "create",
      group: "6 physics",
      submenu: "create-navigation",
      label: "Navigation",
      icon: "navmesh",
      shown: ({ tab }) => !tab.scene.is2d,
    });
    context.add(renderPasses, navmeshPass);
    context.add(overlays, navmeshOverlay);
    context.add(handleProviders, ...navmeshHandles);
    context.add(nodeIcons, ...navmeshNodeIcons);
    whileEditing(context, drawWhileShown);
  },
});
