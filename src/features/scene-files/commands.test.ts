import { describe, expect, it } from "vitest";
import { box, MAIN_SCENE, openEditor } from "../../../test/support/editor-driver.ts";
import { CHEST, toyModels } from "../../../test/support/toy-models.ts";
import { UserError } from "../../plugin/index.ts";

const OTHER = "scenes/other.scene.json";
const EMPTY = '{"plinth":1,"nodes":[]}';

async function edited(options) {
  const editor = await openEditor(options);
  await editor.run("node.add", box("a"));
  return editor;
}

describe("saving", () => {
  it("is unsaved after an edit, and saved again on undoing back to the file", async () => {
    const editor = await edited();
    await editor.run("scene.save");
    const states = [editor.api.dirty];
    for (const command of ["edit.undo", "edit.redo"]) {
      await editor.run(command);
      states.push(editor.api.dirty);
    }
    states.push(editor.select(["a"]).api.dirty);
    expect(states).toEqual([false, true, false, false]);
    expect(editor.disk.text(MAIN_SCENE)).toBe(editor.text());
  });

  it("leaves an edit made during the write unsaved, and queues a second save", async () => {
    const editor = await edited();
    const saves = [
      editor.run("scene.save"),
      editor.run("node.add", box("b")),
      editor.run("scene.save"),
      editor.run("node.add", box("c")),
    ];
    await Promise.all(saves);
    expect(JSON.parse(editor.disk.text(MAIN_SCENE)).nodes.map(({ id }) => id)).toEqual(["a", "b"]);
    expect(editor.api.dirty).toBe(true);
  });

  it("stays unsaved and keeps the old scene if a side file fails, then recovers", async () => {
    const editor = await edited({ files: { "chest.toy": CHEST }, plugins: [toyModels] });
    await editor.run("node.add", { instance: await editor.editor.project.ids.referTo("chest.toy") });
    const { disk } = editor;
    const old = disk.text(MAIN_SCENE);
    const write = disk.write;
    disk.write = (path, ...rest) =>
      path.endsWith(".meta.json")
        ? Promise.reject(new UserError(`${path}: the disk is full.`))
        : write.call(disk, path, ...rest);
    await expect(editor.run("scene.save")).rejects.toThrow(
      "main was not saved. chest.toy.meta.json: the disk is full.",
    );
    expect([editor.api.dirty, disk.text(MAIN_SCENE), editor.tab.saveError]).toEqual([
      true,
      old,
      expect.stringContaining("full"),
    ]);

    disk.write = write;
    await editor.run("scene.save");
    expect(disk.text(MAIN_SCENE)).toContain(JSON.parse(disk.text("chest.toy.meta.json")).id);
    expect([editor.api.dirty, editor.tab.saveError]).toEqual([false, undefined]);
  });

  it("never overwrites a file that changed on disk unless told to", async () => {
    const answers = [undefined, "mine"];
    const editor = await edited({ dialogs: { choose: async () => answers.shift() } });
    editor.disk.put(MAIN_SCENE, EMPTY);
    await expect(editor.run("scene.save")).rejects.toThrow(/changed on disk/);
    await editor.editor.invoke("scene.save");
    expect([editor.disk.text(MAIN_SCENE), editor.api.dirty]).toEqual([EMPTY, true]);
    await editor.editor.invoke("scene.save");
    expect([editor.disk.text(MAIN_SCENE), editor.api.dirty]).toEqual([editor.text(), false]);
  });

  it("saves a copy under a new id, and not over another file or outside the project", async () => {
    const editor = await edited({ files: { [OTHER]: EMPTY } });
    await expect(editor.run("scene.saveAs", { path: OTHER })).rejects.toThrow(/already exists/);
    await expect(editor.run("scene.saveAs", { path: "../out" })).rejects.toThrow(/outside the project/);
    await editor.run("scene.saveAs", { path: "levels\\Höhle" });
    expect(editor.tab).toMatchObject({ path: "levels/Höhle.scene.json", title: "Höhle", dirty: false });
    expect(JSON.parse(editor.disk.text(editor.tab.path)).id).toMatch(/^scn_[0-9a-f]{12}$/);
    expect(editor.disk.text(OTHER)).toBe(EMPTY);
  });
});

describe("tabs", () => {
  it("each have their own history, selection and unsaved work", async () => {
    const editor = (await edited({ files: { [OTHER]: EMPTY } })).select(["a"]);
    await editor.run("scene.open", { path: OTHER });
    await editor.run("edit.undo");
    expect([editor.history, editor.selection, editor.api.dirty]).toEqual([[], [], false]);
    await editor.run("scene.open", { path: MAIN_SCENE });
    expect([editor.history, editor.selection, editor.api.dirty]).toEqual([
      ["Add node", "Select a"],
      ["a"],
      true,
    ]);
    expect(editor.editor.tabs.all.value).toHaveLength(2);
  });

  it("ask before losing work, and an untitled one asks for a path", async () => {
    const answers = [undefined, "save"];
    const editor = await openEditor({
      dialogs: { choose: async () => answers.shift(), askText: async () => "cave" },
    });
    await editor.run("scene.new");
    await editor.run("node.add", box("a"));
    await expect(editor.run("scene.save")).rejects.toThrow(/needs a path/);
    await expect(editor.run("scene.close")).rejects.toThrow(/unsaved changes/);
    await editor.editor.invoke("scene.close");
    expect(editor.tab.title).toBe("Untitled");
    await editor.editor.invoke("scene.close");
    expect(editor.tab.path).toBe(MAIN_SCENE);
    expect(editor.disk.text("cave.scene.json")).toContain('"id":"a"');
  });

  it("stay as they are when a scene can't be opened", async () => {
    const editor = await edited({ files: { [OTHER]: "{" } });
    await expect(editor.run("scene.open", { path: OTHER })).rejects.toThrow(`${OTHER}:1`);
    await expect(editor.run("scene.open", { path: "no.scene.json" })).rejects.toThrow("does not exist");
    expect(editor.node("a")).toBeDefined();
  });
});
