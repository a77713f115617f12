import type { KeyboardEvent, ReactNode } from "react";
import { z } from "zod";
import { commands, defineCommand, keyBindings, menuItems, needsSelection } from "../../editor/index.ts";
import { definePlugin, UserError } from "../../plugin/index.ts";
import { MenuButton, panels, SearchField, useCell, useDerived, useEditor } from "../../ui/index.ts";
import "./hierarchy.css";
import { type Outline, outlineOf } from "./outline.ts";
import { chooseRow } from "./row-selection.ts";
import { Tree } from "./tree.tsx";

/** Formatting by locale costs more than the rest of a selection change, and the interface is in English. */
function counted(count: number, one: string, many: string): string {
  return `${String(count).replace(/\B(?=(\d{3})+$)/g, ",")} ${count === 1 ? one : many}`;
}

function Toolbar({ outline }: { readonly outline: Outline }): ReactNode {
  const query = useDerived([outline.changed], () => outline.query);
  const goToFirstMatch = (event: KeyboardEvent): void => {
    if (event.key !== "Enter" && event.key !== "ArrowDown") return;
    event.preventDefault();
    const match = outline.search?.first;
    if (match) chooseRow(outline, match, { shift: false, mod: false });
    event.currentTarget.closest(".panel")?.querySelector<HTMLElement>("[role=tree]")?.focus();
  };
  return (
    <div className="panel-toolbar">
      <SearchField
        label="Search nodes"
        value={query}
        onChange={(text) => outline.setQuery(text)}
        onKeyDown={goToFirstMatch}
      />
      <MenuButton menu="create" label="Create a node" icon="plus" iconOnly />
    </div>
  );
}

function Footer({ outline }: { readonly outline: Outline }): ReactNode {
  const { scene, selection } = outline.tab;
  const total = useDerived([outline.changed], () => counted(scene.nodes.size, "node", "nodes"));
  const detail = useDerived([outline.changed], () => {
    if (outline.search) return counted(outline.search.count, "match", "matches");
    return selection.nodes.length > 1 ? counted(selection.nodes.length, "selected", "selected") : "";
  });
  return (
    <div className="tree-footer">
      <span>{total}</span>
      <span>{detail}</span>
    </div>
  );
}

function HierarchyPanel(): ReactNode {
  const tab = useCell(useEditor().tabs.active);
  const outline = outlineOf(tab);
  return (
    <>
      <Toolbar outline={outline} />
      <Tree key={tab.key} outline={outline} />
      <Footer outline={outline} />
    </>
  );
}

const rename = defineCommand({
  id: "hierarchy.rename",
  title: "Rename",
  args: z.strictObject({}),
  disabled: needsSelection,
  run({ tab }) {
    const outline = outlineOf(tab);
    // A right click within the selection moves the cursor there, and that is the row that is meant.
    const node = outline.cursor && tab.selection.has(outline.cursor) ? outline.cursor : tab.selection.active;
    if (!node) throw new UserError("Select the node to rename first.");
    outline.reveal(node);
    if (outline.rows.indexOf(node) === undefined) outline.setQuery("");
    outline.renaming.set(node);
  },
});

export const hierarchyEditor = definePlugin({
  id: "hierarchy/editor",
  requires: ["nodes/commands"],
  activate(context) {
    context.add(panels, {
      id: "hierarchy",
      title: "Hierarchy",
      icon: "nodes",
      area: "left",
      Body: HierarchyPanel,
    });
    context.add(commands, rename);
    context.add(keyBindings, { chord: "F2", command: rename.id });
    for (const menu of ["edit", "node"]) {
      context.add(menuItems, { menu, group: "3 nodes", command: rename.id, icon: "rename" });
    }
  },
});
