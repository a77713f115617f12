import { describe, expect, it } from "vitest";
import { expectUndoRedoAndReopenToAgree, openEditor } from "../../../test/support/editor-driver.ts";
import { toGlb, triangle } from "../../../test/support/models.ts";
import { FLAT, png, sprite } from "../../../test/support/sprites.ts";
import { menuGroups } from "../../editor/index.ts";
import { PLACEHOLDER_BITMAP } from "../../scene/index.ts";
import { lightEditor } from "../lights/editor.tsx";
import { selectEditor } from "../select/editor.tsx";
import { shapeEditor } from "../shapes/editor.tsx";
import { spriteEditor } from "./editor.tsx";

const FILES = {
  "wide.png": png(["rg"], 20),
  "ring.png": png(["rrr", "r.r", "rrr"], 20),
  "corner.png": png(["r.", ".."], 20),
};

const open = (nodes, files = {}) =>
  openEditor({
    nodes,
    settings: FLAT,
    files: { ...FILES, ...files },
    plugins: [selectEditor, spriteEditor, shapeEditor, lightEditor],
  });

function rectangle(editor, id) {
  const { min, max } = editor.tab.scene.requireNode(id).worldBounds();
  return [min.x, min.y, max.x, max.y];
}

const isPlaceholder = (editor, id) =>
  editor.tab.scene.requireNode(id).parts[0].picture.bitmap === PLACEHOLDER_BITMAP;
const clicked = (editor, x, y) => editor.click([x, y, 0]).selection;

async function replaceFile(editor, path, bytes) {
  await editor.disk.write(path, bytes, "any");
  await editor.editor.project.refresh();
  await editor.api.idle();
}

describe("a sprite's rectangle", () => {
  it.each([
    ["is its image's, centred", {}, [80, 40, 120, 60]],
    ["is its region's", { region: [4, 2, 10, 6] }, [95, 47, 105, 53]],
    ["reaches to the image's edge, and no further", { region: [30, 10, 0, 99] }, [95, 45, 105, 55]],
    ["hangs from its pivot", { pivot: [0, 1] }, [100, 30, 140, 50]],
    ["stays when flipped", { pivot: [0, 1], flipX: true, flipY: true }, [100, 30, 140, 50]],
    ["is a plain square with no texture", { texture: null }, [84, 34, 116, 66]],
  ])("%s", async (_what, fields, expected) => {
    expect(rectangle(await open([sprite("a", "wide.png", [100, 50], fields)]), "a")).toEqual(expected);
  });

  it("follows the file, touching only the nodes that use it and leaving no undo step", async () => {
    const editor = await open(["a", "b", "gone"].map((id) => sprite(id, "wide.png")));
    await editor.run("node.set", {
      ids: ["b"],
      path: "components.Sprite.texture",
      value: { path: "ring.png" },
    });
    await editor.run("node.delete", { ids: ["gone"] });
    await editor.api.idle();
    const [history, placed] = [editor.history, []];
    editor.editor.sceneChanged.subscribe((change) => placed.push(...change.placed.map(({ id }) => id)));
    await replaceFile(editor, "wide.png", png(["b"], 100));
    expect([rectangle(editor, "a"), rectangle(editor, "b")]).toEqual([
      [-50, -50, 50, 50],
      [-30, -30, 30, 30],
    ]);
    expect([placed, editor.history]).toEqual([["a"], history]);
    expect(clicked(editor, 45, 45)).toEqual(["a"]);
  });
});

describe("a placeholder", () => {
  it("stands for a missing or broken image, keeps the reference, and gives way to the mended file", async () => {
    const nodes = [
      sprite("a", "gone.png"),
      sprite("b", "cut.png", [100, 0]),
      sprite("c", "plinth.json", [200, 0]),
    ];
    const editor = await open(nodes, { "cut.png": FILES["ring.png"].slice(0, 40) });
    expect(editor.messages.toSorted()).toEqual([
      expect.stringContaining("cut.png is truncated"),
      expect.stringContaining("gone.png is missing"),
      expect.stringContaining("plinth.json is not a kind of file that can be used as the type Image"),
    ]);
    expect(["a", "b", "c"].map((id) => isPlaceholder(editor, id))).toEqual([true, true, true]);
    expect(clicked(editor, 0, 0)).toEqual(["a"]);
    expect(editor.text()).toContain('"Sprite":{"texture":{"path":"gone.png"}}');
    await replaceFile(editor, "gone.png", FILES["wide.png"]);
    expect([isPlaceholder(editor, "a"), rectangle(editor, "a")]).toEqual([false, [-20, -10, 20, 10]]);
  });

  it("stands for a region outside the image", async () => {
    expect(isPlaceholder(await open([sprite("a", "wide.png", [0, 0], { region: [40, 0, 8, 8] })]), "a")).toBe(
      true,
    );
  });
});

describe("a click", () => {
  it("takes the top sprite: by order, then Z, then the Hierarchy", async () => {
    const editor = await open([
      sprite("ordered", "wide.png", [0, 0, -500], { order: 1 }),
      sprite("near", "wide.png", [0, 0, 5000]),
      sprite("parent", "wide.png"),
      sprite("child", "wide.png", [0, 0], {}, { parent: "parent" }),
      sprite("later", "wide.png"),
      sprite("low", "wide.png", [0, 0, 9000], { order: -1 }),
    ]);
    for (const id of ["ordered", "near", "later", "child", "parent", "low"]) {
      expect(clicked(editor, 5, 5)).toEqual([id]);
      await editor.run("node.set", { ids: [id], path: "locked", value: true });
    }
    expect(clicked(editor, 5, 5)).toEqual([]);
  });

  it("passes through transparent pixels", async () => {
    const editor = await open([sprite("back", "wide.png"), sprite("ring", "ring.png")]);
    expect([9.5, 10.5, 29.5, 30.5].map((x) => clicked(editor, x, 0))).toEqual([
      ["back"],
      ["ring"],
      ["ring"],
      [],
    ]);
  });

  it.each([
    [{}, {}, [-10, 10]],
    [{ flipX: true }, {}, [10, 10]],
    [{ flipY: true }, {}, [-10, -10]],
    [{}, { scale: [-1, 1, 1] }, [10, 10]],
    [{}, { rotation: [0, 0, 90] }, [-10, -10]],
    [{ region: [10, 0, 20, 40] }, {}, [-5, 10]],
  ])("finds the solid corner with %j %j", async (fields, more, [x, y]) => {
    const editor = await open([sprite("a", "corner.png", [0, 0], fields, more)]);
    const corners = [
      [x, y],
      [-x, y],
      [x, -y],
      [-x, -y],
    ];
    expect(corners.map((corner) => clicked(editor, ...corner))).toEqual([["a"], [], [], []]);
  });
});

describe("the scene's space", () => {
  it("decides what a file becomes, and says why one can't be placed", async () => {
    const editor = await open([], { "wall.glb": toGlb(triangle()) });
    const empty = editor.text();
    const id = await editor.run("asset.place", { path: "wide.png", at: [8, 16, 0] });
    expect(JSON.parse(editor.text()).nodes[0].components).toEqual({
      Sprite: { texture: { asset: expect.stringMatching(/^ast_/), path: "wide.png" } },
    });
    expect(rectangle(editor, id)).toEqual([-12, 6, 28, 26]);
    await expect(editor.run("asset.place", { path: "wall.glb" })).rejects.toThrow("only in a 3D scene");
    expectUndoRedoAndReopenToAgree(editor, empty);
    await editor.run("scene.new");
    await expect(editor.run("asset.place", { path: "wide.png" })).rejects.toThrow("only in a 2D scene");
  });

  it("decides what the Create menu offers", async () => {
    const editor = await open([]);
    const labels = () =>
      menuGroups(editor.editor, "create", {}).flatMap((items) => items.map(({ label }) => label));
    expect(labels()).toEqual(["Empty", "Sprite"]);
    await editor.run("scene.new");
    expect(labels()).toEqual(expect.arrayContaining(["Empty", "Box", "Point Light"]));
    expect(labels()).not.toContain("Sprite");
  });

  it("is saved with a new 2D scene, and is 3D with a warning if it is misspelt", async () => {
    const editor = await openEditor({ settings: { space: "2D" } });
    expect([editor.tab.scene.space, editor.messages]).toEqual(["3d", [expect.stringContaining('not "2D"')]]);
    await editor.run("scene.new", { space: "2d" });
    expect(JSON.parse(editor.text())).toMatchObject({ space: "2d", nodes: [] });
    expect(editor.history).toEqual([]);
  });
});

it.each([
  ["region", [0, 0, 1.5, 1], "[x, y, width, height], as whole numbers from 0"],
  ["pivot", [0, 0, 0], "two numbers"],
  ["texture", { res: "red" }, "a reference such as"],
])("refuses a %s of %j", async (name, value, expected) => {
  const editor = await open([sprite("a", "wide.png")]);
  await expect(
    editor.run("node.set", { ids: ["a"], path: `components.Sprite.${name}`, value }),
  ).rejects.toThrow(`Sprite.${name} must be ${expected}`);
});
