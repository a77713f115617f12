import { commands, definePlugin, menuItems } from "plinth-editor";
import { addMode, assetEditors, nodeIcons, panels, tools } from "plinth-editor/editor";
import { checklistTool } from "./checklist-tool";
import { flagMode, switchKind } from "./flag-mode";
import { FlagsPanel } from "./flags-panel";
import { Flag } from "./runtime";
import "./playtest.css";

const FLAG_PICTURE = ["+####..", "+######", "+####..", "+......", "+......", "+......", "+......"];

export default definePlugin({
  activate(context) {
    context.add(commands, switchKind);
    addMode(context, flagMode);
    context.add(menuItems, { menu: "tools", group: "playtest", label: "Plant Flags", command: "mode.flag" });
    context.add(nodeIcons, { component: Flag.name, glyph: { color: "#ff5a5a", rows: FLAG_PICTURE } });
    context.add(panels, { id: "flags", title: "Flags", area: "bottom", Body: FlagsPanel });
    context.add(tools, checklistTool);
    context.add(assetEditors, { extensions: [".todo"], tool: checklistTool.id });
  },
});
