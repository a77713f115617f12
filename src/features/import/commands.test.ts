import { describe, expect, test, vi } from "vitest";
import { expectUndoRedoAndReopenToAgree, openEditor } from "../../../test/support/editor-driver.ts";
import { PNG, toGlb, toGltf, triangle } from "../../../test/support/models.ts";
import { UserError } from "../../plugin/index.ts";

function drop(driver, files, folder) {
  const entries = Array.isArray(files) ? files : Object.entries(files);
  return driver.run("asset.import", {
    files: entries.map(([path, content]) => ({ path, bytes: Buffer.from(content) })),
    folder,
  });
}

const assetsOf = (driver) =>
  [...driver.editor.project.listing.value.keys()].filter((path) => path.startsWith("assets/")).sort();
const pathsOf = (results) => results.map(({ path }) => path);
const glb = (size) => toGlb(triangle({ size }));
const split = (size, folder = "") => ({
  [`${folder}wall.gltf`]: toGltf(triangle({ size }), "wall.bin"),
  [`${folder}wall.bin`]: triangle({ size }).binary,
});

describe("asset.import", () => {
  test("a folder keeps its structure, and brings only what its models use", async () => {
    const driver = await openEditor();
    const results = await drop(driver, {
      "kit/gltf/wall.gltf": toGltf(triangle({ image: "../textures/stone%20a.png" })),
      "kit/textures/stone a.png": PNG,
      "kit/readme.txt": "Hello",
      "kit/gltf/._wall.glb": "resource fork",
    });
    expect(results).toEqual([{ source: "kit/gltf/wall.gltf", path: "assets/kit/gltf/wall.gltf" }]);
    expect(assetsOf(driver)).toEqual(["assets/kit/gltf/wall.gltf", "assets/kit/textures/stone a.png"]);
    expect(driver.messages).toEqual([expect.stringContaining("Skipped kit/readme.txt:"), "Imported 1 file."]);
  });

  test("two files with one name both stay, and a repeat finds its own path", async () => {
    const driver = await openEditor();
    const both = [
      ["wall.gltf.glb", glb(1)],
      ["wall.gltf.glb", glb(2)],
    ];
    expect(pathsOf(await drop(driver, both))).toEqual(["assets/wall.gltf.glb", "assets/wall-2.gltf.glb"]);
    expect(pathsOf(await drop(driver, { "wall.gltf.glb": glb(2) }))).toEqual(["assets/wall-2.gltf.glb"]);
    expect(pathsOf(await drop(driver, { "WALL.gltf.glb": glb(3) }))).toEqual(["assets/WALL-3.gltf.glb"]);
    expect((await driver.disk.read("assets/wall.gltf.glb")).bytes).toEqual(glb(1));
    expect(assetsOf(driver)).toHaveLength(3);
  });

  test.each([
    ["", "assets/wall-2/wall.gltf"],
    ["kit/", "assets/kit-2/wall.gltf"],
  ])(
    "a model in '%s' whose side file's name is taken moves to a folder of its own",
    async (folder, moved) => {
      const driver = await openEditor();
      await drop(driver, split(1, folder));
      expect(pathsOf(await drop(driver, split(2, folder)))).toEqual([moved]);
      expect(pathsOf(await drop(driver, split(2, folder)))).toEqual([moved]);
      const widthOf = async (path) => {
        const id = await driver.run("asset.place", { path, at: [0, 0, 0] });
        return driver.tab.scene.node(`${id}/Tri`).worldBounds().max.x;
      };
      expect([await widthOf(`assets/${folder}wall.gltf`), await widthOf(moved)]).toEqual([1, 2]);
    },
  );

  test("bad files are named and leave nothing behind, and the rest go on", async () => {
    const driver = await openEditor();
    const results = await drop(driver, {
      "cut.glb": glb(1).slice(0, 50),
      "lonely.gltf": toGltf(triangle({ image: "gone.png" }), "wall.bin"),
      "nosy.gltf": toGltf(triangle(), "notes.txt"),
      "climber.gltf": toGltf(triangle(), "../wall.bin"),
      "notes.txt": triangle().binary,
      "wall.bin": triangle().binary,
      "good.glb": glb(1),
    });
    expect(pathsOf(results)).toEqual(["assets/good.glb"]);
    expect(assetsOf(driver)).toEqual(["assets/good.glb"]);
    expect(driver.messages).toEqual([
      expect.stringContaining("cut.glb is truncated"),
      expect.stringContaining("lonely.gltf needs gone.png"),
      expect.stringContaining("nosy.gltf refers to notes.txt"),
      expect.stringContaining("climber.gltf needs ../wall.bin"),
      "Imported 1 file; 4 failed.",
    ]);
  });

  test("files of no importable kind get a warning that says what is", async () => {
    const driver = await openEditor();
    expect(await drop(driver, { "wall.blend": "BLENDER" })).toEqual([]);
    expect(driver.editor.log.entries.value[0]).toMatchObject({
      level: "warning",
      message: expect.stringMatching(/wall\.blend.*\.glb, \.gltf/),
    });
  });

  test("it takes a folder of the project, and no other", async () => {
    const driver = await openEditor();
    expect(pathsOf(await drop(driver, { "a.glb": glb(1) }, "art/props"))).toEqual(["art/props/a.glb"]);
    await expect(drop(driver, { "a.glb": glb(1) }, "../out")).rejects.toThrow("outside the project");
    await expect(drop(driver, { "a.glb": glb(1) }, ".git")).rejects.toThrow("Can't import into .git");
  });

  test("it shows progress, and stops between files when cancelled", async () => {
    const driver = await openEditor();
    driver.editor.project.work.tasks.subscribe((tasks) => tasks.find((task) => task.progress > 0)?.cancel());
    const results = await drop(driver, { "a.glb": glb(1), "b.glb": glb(2), "c.glb": glb(3) });
    expect(pathsOf(results)).toEqual(["assets/a.glb", "assets/b.glb"]);
    expect(assetsOf(driver)).toEqual(pathsOf(results));
    expect(driver.messages).toEqual(["The import was cancelled after 2 files."]);
  });
});

describe("asset.place", () => {
  const files = { "assets/wall.gltf.glb": glb(1) };
  const path = "assets/wall.gltf.glb";

  test("it adds a named, selected and loaded instance with a stable id", async () => {
    const driver = await openEditor({ files });
    const id = await driver.run("asset.place", { path, at: [1, 2, 3] });
    const asset = JSON.parse(driver.disk.text(`${path}.meta.json`)).id;
    expect(driver.node(id)).toMatchObject({ name: "wall", position: [1, 2, 3], instance: { asset, path } });
    expect(driver.selection).toEqual([id]);
    expect(driver.worldPosition(`${id}/Tri`)).toEqual([1, 2, 3]);
    expect(driver.history).toEqual(["Add wall"]);
    expectUndoRedoAndReopenToAgree(driver);
  });

  test("a sidecar that can't be written is a warning, and the save writes it", async () => {
    const driver = await openEditor({ files });
    vi.spyOn(driver.disk, "write").mockRejectedValueOnce(new UserError("The disk is full."));
    const id = await driver.run("asset.place", { path });
    expect(driver.messages).toEqual([expect.stringContaining("The disk is full.")]);
    await driver.run("scene.save");
    expect(driver.disk.text(`${path}.meta.json`)).toContain(driver.node(id).instance.asset);
  });

  test("it refuses what is absent or can't be placed", async () => {
    const driver = await openEditor({ files });
    await expect(driver.run("asset.place", { path: "gone.glb" })).rejects.toThrow("not in the project");
    await expect(driver.run("asset.place", { path: "plinth.json" })).rejects.toThrow("can be placed");
    expect(driver.history).toEqual([]);
  });
});
