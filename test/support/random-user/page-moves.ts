// The commands that need the page or its server. As in `moves.ts`, a move readies the editor and gives the arguments.
import { copyFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { JOURNAL_FOLDER } from "../../../src/apps/protocol.ts";
import { each, none } from "./move-table.ts";

export const SHADER = "assets/tint.shader.json";
export const MODEL = "assets/sail.glb";
const PANELS = ["hierarchy", "inspector", "console", "problems", "history"];

const given = (args) => () => args;
const after =
  (id, args, move = none) =>
  async (user) => {
    await user.run(id, args);
    return move(user);
  };

async function shownPanel(user) {
  const id = user.dice.pick(PANELS);
  await user.run("panel.show", { id });
  return { id };
}

async function savedLayout(user) {
  const name = user.freshName();
  await user.run("layout.save", { name });
  return { name };
}

async function inGraph(user) {
  const key = await user.run("asset.open", { path: SHADER });
  const graph = user.page.getByRole("application", { name: "Node graph" });
  await graph.locator(".react-flow__node").first().waitFor();
  await graph.focus();
  await user.run("graph.selectAll");
  return { key };
}

async function editedGraph(user) {
  const tool = await inGraph(user);
  await user.run("graph.comment");
  await user.page.keyboard.press("Escape");
  return tool;
}

async function selectedFile(user) {
  const path = await user.run("asset.duplicate", { path: MODEL });
  await user.run("asset.reveal", { path });
}

/** A copy of this page's own journal, under the name of a page that is gone. */
async function workLeftBehind(user) {
  await user.run("node.add", {});
  const folder = join(user.folder, JOURNAL_FOLDER);
  await user.page.evaluate(() => window.editor.host.journals.closing.emit());
  const own = () => readdirSync(folder).filter((name) => !name.startsWith("0000"));
  await expect.poll(own).not.toEqual([]);
  const name = `000000000000-${user.freshName().replace(/\D+/, "")}.journal`;
  copyFileSync(join(folder, own()[0]), join(folder, name));
  await user.run("recovery.list");
  return { name };
}

const saved = (move) => after("scene.save", undefined, move);

export const PAGE_MOVES = {
  ...each("recovery.list palette.open theme.chooseFile asset.chooseFiles model.view", none),
  ...each("layout.reset animation.edit particles.edit play.newTab view.mode profiler.overdraw", none),
  ...each("recovery.restore recovery.discard", workLeftBehind),
  "asset.openExternally": given({ path: "notes/todo.txt" }),
  ...each("foliage.addStarters guide.show", none),
  "game.aspect": given({ aspect: "4:3" }),
  "simulate.settle": given({ ids: ["crate"] }),
  "hierarchy.rename": after("selection.set", { ids: ["crate"] }),
  ...each("build.site build.zip", saved()),
  async "build.play"(user) {
    if (user.outcomes.get("build.site") !== "done") await user.perform("build.site", await saved()(user));
  },
  "theme.use": (user) => ({ id: user.dice.pick(["dark", "light"]) }),
  "theme.set": given({ accent: "#ff8800" }),
  ...each("theme.undo theme.reset", after("theme.set", { accent: "#00ff88" })),
  "theme.save": (user) => ({ path: `${user.freshName()}.theme.json` }),
  "theme.load": after(
    "theme.save",
    { path: "own.theme.json", overwrite: true },
    given({ path: "own.theme.json" }),
  ),
  ...each("panel.show panel.toggle panel.hide panel.float panel.popOut panel.maximise", shownPanel),
  async "panel.dock"(user) {
    const panel = await shownPanel(user);
    await user.run("panel.float", panel);
    return panel;
  },
  "layout.save": (user) => ({ name: user.freshName() }),
  ...each("layout.load layout.delete", savedLayout),
  "layout.preset": (user) => ({ id: user.dice.pick(["wide", "dressing", "shading", "vfx"]) }),
  "tool.open": given({ id: "text", path: "notes/todo.txt" }),
  ...each("tool.save tool.undo", editedGraph),
  "tool.close": async (user) => ({ ...(await editedGraph(user)), discard: true }),
  async "tool.redo"(user) {
    const tool = await editedGraph(user);
    await user.run("tool.undo", tool);
    return tool;
  },
  ...each(
    "graph.add graph.comment graph.copy graph.cut graph.duplicate graph.delete graph.selectAll graph.frame graph.tidy",
    async (user) => void (await inGraph(user)),
  ),
  async "graph.paste"(user) {
    await inGraph(user);
    await user.run("graph.copy");
  },
  ...each(
    `asset.deleteSelected asset.renameSelected asset.moveSelected asset.duplicateSelected asset.findReferences
     asset.reimportSelected asset.importSettings`,
    selectedFile,
  ),
  "asset.reveal": given({ path: MODEL }),
  "asset.createHere": given({ type: "Material" }),
};
