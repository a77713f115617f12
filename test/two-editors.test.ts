import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openInBrowser, openPage, waitForEditor } from "./support/browser.ts";
import { MAIN_SCENE, writeFiles } from "./support/cli.ts";
import { connectMcp } from "./support/mcp.ts";
import { panelsOf } from "./support/panels.ts";

const MATERIAL = "red.material.json";

function personAt(page) {
  const question = page.getByRole("dialog", { name: "The file has changed on disk" });
  const panels = panelsOf(page);
  return {
    ...panels,
    page,
    question,
    answer: (name) => question.getByRole("button", { name, exact: true }).click(),
    add: (name) => panels.run("node.add", { id: name, name }),
    names: async () => (await panels.rowNames()).sort().join(" "),
    save: () => page.locator(".save-chip").click(),
  };
}

async function twoPages(project) {
  const { page, url, folder, errors } = await openInBrowser(project);
  const second = await openPage(url);
  await waitForEditor(second.page);
  const read = (path) => readFileSync(join(folder, path), "utf8");
  return {
    one: personAt(page),
    two: personAt(second.page),
    folder,
    read,
    errors: () => [...errors, ...second.errors],
  };
}

test("two pages and an MCP client edit one scene, and nobody's work is lost", async () => {
  const { one, two, folder, read, errors } = await twoPages({ nodes: [{ id: "A", name: "A" }] });
  const saved = () =>
    JSON.parse(read(MAIN_SCENE))
      .nodes.map(({ name }) => name)
      .join(" ");
  const agent = await connectMcp(folder);
  await agent.call("node_add", { id: "B", name: "B" });
  await agent.call("scene_save");
  for (const person of [one, two]) await expect.poll(person.names).toBe("A B");

  await two.add("D");
  await one.add("C");
  await one.save();
  await two.question.waitFor();
  await two.answer("Take Theirs");
  await expect.poll(two.names).toBe("A B C");
  await two.run("edit.undo");
  await expect.poll(two.names).toBe("A B D");
  await two.button("changed on disk").click();
  await two.answer("Merge");
  await expect.poll(two.names).toBe("A B C D");
  await two.save();
  await expect.poll(one.names).toBe("A B C D");
  expect((await agent.call("query_tree")).total).toBe(4);

  await one.run("node.set", { ids: ["A"], path: "name", value: "Arch" });
  await agent.call("node_set", { ids: ["A"], path: "name", value: "Altar" });
  await agent.call("scene_save");
  await one.answer("Cancel");
  await one.save();
  await one.question.waitFor();
  await one.answer("Merge");
  await one.page.locator(".toast").filter({ hasText: "left 1 conflict" }).waitFor();
  expect(saved()).toBe("Altar B C D");
  await one.run("edit.undo");
  await one.save();
  await one.answer("Keep Mine");
  await expect.poll(two.names).toBe("Arch B C D");

  writeFiles(folder, { [MAIN_SCENE]: `<<<<<<< HEAD\n${read(MAIN_SCENE)}` });
  await two.button("unreadable on disk").click();
  await two.question.getByText("conflict markers").waitFor();
  await two.answer("Cancel");
  rmSync(join(folder, MAIN_SCENE));
  await two.button("deleted on disk").click();
  await expect.poll(() => two.page.locator(".save-chip").textContent()).toBe("saved");
  expect(saved()).toBe("Arch B C D");
  // The browser itself logs each write that the server refuses.
  expect(errors().filter((error) => !/status of (404|409|412)/.test(error))).toEqual([]);
});

test("two pages don't overwrite each other's resources, text or settings", async () => {
  const files = { [MATERIAL]: JSON.stringify({ plinth: 1, id: "red", type: "Material" }), "notes.txt": "" };
  const { one, two, read } = await twoPages({ files });
  const edits = {
    [MATERIAL]: async (person, value) => {
      await person.field("Roughness").fill(value);
      await person.page.keyboard.press("Enter");
    },
    "notes.txt": (person, value) => person.page.locator(".cm-content").fill(value),
  };
  for (const [path, edit] of Object.entries(edits)) {
    for (const person of [one, two]) await person.run("asset.open", { path });
    await edit(one, "0.25");
    await edit(two, "0.75");
    await one.run("tool.save");
    await two.page.getByText("has changed on disk, and has unsaved changes here").waitFor();
    await two.save();
    await two.page.getByRole("dialog", { name: "The file has changed" }).getByText("Cancel").click();
    expect(read(path)).toContain("0.25");
    await two.run("tool.close", { discard: true });
  }

  await one.run("project.set", { name: "Renamed" });
  await two.run("project.set", { scenes: [MAIN_SCENE] });
  expect(JSON.parse(read("plinth.json"))).toMatchObject({ name: "Renamed", scenes: [MAIN_SCENE] });
  await expect.poll(() => two.page.title()).toContain("Renamed");
});
