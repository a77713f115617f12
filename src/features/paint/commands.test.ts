import { expect, test } from "vitest";
import { corpusFile, corpusTest } from "../../../test/support/corpus.ts";
import {
  expectUndoRedoAndReopenToAgree,
  MAIN_SCENE,
  openEditor,
} from "../../../test/support/editor-driver.ts";
import { toGlb, triangle } from "../../../test/support/models.ts";
import {
  BARE,
  BLUE,
  DOWN,
  dab,
  NORTH,
  RED,
  SOUTH,
  surfaceFrom,
  texelAt,
  vertexColorAt,
} from "../../../test/support/paint.ts";
import { pathOf, placing, sceneText } from "../../../test/support/prefabs.ts";
import { crate, openRunnable } from "../../../test/support/runs.ts";
import { shape } from "../../../test/support/solids.ts";
import { ink, png } from "../../../test/support/sprites.ts";
import { blockNamesIn } from "../../document/index.ts";
import { modes } from "../../editor/index.ts";
import { blockPath } from "../../project/index.ts";
import { brushOf } from "../brush/commands.ts";
import { navigationEditor } from "../navigation/editor.tsx";
import { chooseInPanel, chooseOptions, chosenOptions, paintMode } from "./paint-mode.ts";
import { describeTexturePaint, describeVertexColors } from "./summary.ts";

const WALL = shape("wall", { size: [8, 3, 0.04] }, { name: "Wall" });
const FLOOR = shape("floor", { size: [12, 1, 12] }, { position: [0, -1, 0] });
const CUBE = shape("cube", { size: [2, 2, 2] });
const onWall = (x, y = 1.5) => [x, y, 0.02];

async function painting(nodes = [WALL], more = {}) {
  const driver = await openEditor({ nodes, plugins: [navigationEditor], ...more });
  driver.remarks = [];
  driver.editor.remarked.subscribe((remark) => driver.remarks.push(remark));
  await driver.lookAt([0, 1.5, 7], [0, 1.5, 0]).run("mode.paint");
  return driver;
}

async function reopened({ disk }, changed = {}) {
  const files = {};
  for (const { path } of await disk.list()) files[path] = (await disk.read(path)).bytes;
  const driver = await openEditor({ files: { ...files, ...changed } });
  await driver.api.idle();
  return driver;
}

test("a drag paints a soft line as one step, Escape abandons one, and Shift erases", async () => {
  const driver = await painting();
  const start = driver.text();
  driver.moveTo(onWall(-2)).press().moveTo(onWall(2)).key("Escape").release();
  expect(driver.text()).toBe(start);
  driver.moveTo(onWall(-2)).press().moveTo(onWall(0)).moveTo(onWall(2)).release();
  expect(driver.history).toEqual(["Brush Paint"]);
  const alphas = [0, 0.3, 0.4, 0.6].map((above) => texelAt(driver, onWall(1, 1.5 + above), NORTH)[3]);
  expect(alphas).toEqual(alphas.toSorted((a, b) => b - a));
  expect([alphas[0] > 200, alphas[2] > 0 && alphas[2] < 100, alphas[3]]).toEqual([true, true, 0]);
  driver.hold({ shift: true }).click(onWall(1));
  expect(texelAt(driver, onWall(1), NORTH)[3]).toBeCloseTo(alphas[0] / 2, -1);
  expectUndoRedoAndReopenToAgree(driver, start);
});

test("paint crosses to the floor in front of a thin wall, and reaches nothing behind it", async () => {
  const driver = await painting([WALL, FLOOR]);
  await dab(driver, onWall(0, 0.2), NORTH, { radius: 1 });
  expect([texelAt(driver, onWall(0.4, 0.4), NORTH), texelAt(driver, [0, 0, 0.4], DOWN)]).toEqual([RED, RED]);
  expect([texelAt(driver, [0, 0.2, -0.02], SOUTH), texelAt(driver, [0, 0, -0.4], DOWN)]).toEqual([
    BARE,
    BARE,
  ]);
  await dab(driver, onWall(3, 0.2), NORTH, { radius: 1, oneNode: true });
  expect([texelAt(driver, onWall(3, 0.4), NORTH), texelAt(driver, [3, 0, 0.4], DOWN)]).toEqual([RED, BARE]);
});

test("two storeys of one mesh have paint of their own", async () => {
  const hollow = shape(
    "gap",
    { size: [3, 1, 5], operation: "subtract" },
    { parent: "house", position: [0, 1, 0] },
  );
  const driver = await painting([shape("house", { size: [4, 3, 4] }), hollow]);
  await dab(driver, [0, 3, 0], DOWN);
  expect(texelAt(driver, [0, 1, 0], DOWN)).toEqual(BARE);
  await dab(driver, [0, 1, 0], DOWN, { color: "#0000ff" });
  expect([texelAt(driver, [0, 3, 0], DOWN), texelAt(driver, [0, 1, 0], DOWN)]).toEqual([RED, BLUE]);
});

test("an image tiles by the metre, upright, whatever the node's scale", async () => {
  const stretched = shape("wall", {}, { scale: [8, 3, 0.04] });
  const driver = await painting([stretched], { files: { "tile.png": png(["rg", "by"], 256) } });
  await dab(driver, onWall(0), NORTH, { tool: "fill", color: "#ffffff", image: { path: "tile.png" } });
  const places = [onWall(0.5), onWall(1.05), onWall(0.95, 0.5), onWall(3.5, 0.5)];
  expect(places.map((place) => texelAt(driver, place, NORTH).slice(0, 3))).toEqual([..."rgby"].map(ink));
  await expect(dab(driver, onWall(0), NORTH, { image: { path: "gone.png" } })).rejects.toThrow("gone.png");
});

test("vertex colours land on the corners that the brush is on, and Fill on all", async () => {
  const driver = await painting([CUBE]);
  const layer = "vertices";
  expect((await dab(driver, [0, 2, 0], DOWN, { layer })).reason).toMatch("No vertex is under the brush");
  await dab(driver, [0.9, 2, 0.9], DOWN, { layer });
  expect([
    vertexColorAt(driver, [0.999, 2, 0.999], DOWN),
    vertexColorAt(driver, [-0.999, 2, -0.999], DOWN),
  ]).toEqual([RED, BARE]);
  await dab(driver, [0, 2, 0], DOWN, { layer, tool: "fill", color: "#0000ff" });
  expect(vertexColorAt(driver, [0.2, 1, -1], SOUTH)).toEqual(BLUE);
  await dab(driver, [0, 2, 0], DOWN, { layer, tool: "fill", invert: true });
  expect(driver.node("cube").components.Paint).toBeUndefined();
});

test("the vertices near the brush are shown while it paints them", async () => {
  const driver = await painting([CUBE]);
  const discs = () => driver.painted().filter(([method]) => method === "disc").length;
  driver.moveTo([0.8, 1.8, 1]);
  const before = discs();
  chooseOptions(driver.editor, { layer: "vertices" });
  expect(discs()).toBe(before + 1);
});

test("Blend mixes, Pick takes a colour for all tools, and erasing everything takes the component away", async () => {
  const driver = await painting();
  const start = driver.text();
  await dab(driver, onWall(-0.3), NORTH);
  await dab(driver, onWall(0.3), NORTH, { color: "#0000ff" });
  driver.key("5").click(onWall(0.3));
  expect([chosenOptions(driver.editor).color, driver.history.length]).toEqual(["#0000ff", 2]);
  await dab(driver, onWall(0), NORTH, { tool: "blend", radius: 0.2 });
  const [red, , blue] = texelAt(driver, onWall(0.1), NORTH);
  expect(Math.min(red, blue)).toBeGreaterThan(80);
  await dab(driver, onWall(0), NORTH, { tool: "erase", radius: 1 });
  expect(driver.text()).toBe(start);
});

test("a brush that does nothing says why, and makes no step", async () => {
  const driver = await painting([
    WALL,
    shape("safe", {}, { name: "Safe", position: [2, 0, 2], locked: true }),
  ]);
  driver.click([0, 4, 0]).click([2, 0.5, 2.5]).key("2").click(onWall(0)).key("4").click(onWall(0));
  expect(driver.remarks).toEqual([
    "There is no shape, mesh or model under the brush",
    '"Safe" is locked',
    "There is no texture paint under the brush",
    "There is no texture paint under the brush",
  ]);
  expect(driver.history).toEqual([]);
  await dab(driver, onWall(0), NORTH);
  expect(await dab(driver, onWall(0), NORTH)).toEqual({
    changed: false,
    reason: "It has this color already",
  });
});

test("a node that is too large for its detail is refused, and nothing changes", async () => {
  const driver = await painting([shape("field", { size: [400, 1, 400] })]);
  await expect(dab(driver, [0, 1, 0], DOWN, { tool: "fill" })).rejects.toThrow("choose a lower Detail");
  expect(driver.history).toEqual([]);
  await dab(driver, [0, 1, 0], DOWN, { tool: "fill", detail: 1 });
  expect(texelAt(driver, [150, 1, -150], DOWN)).toEqual(RED);
});

test("a node tells which paint it has, and the detail that its scale leaves it", async () => {
  const driver = await painting();
  const facts = () =>
    [describeTexturePaint, describeVertexColors].map((of) => of(driver.tab.scene.node("wall")));
  await dab(driver, onWall(0), NORTH, { tool: "fill", layer: "vertices" });
  expect(facts()).toEqual(["None", "Painted"]);
  await driver.run("edit.undo");
  await dab(driver, onWall(0.5), NORTH, { radius: 0.1, detail: 32 });
  expect(facts()).toEqual(["1 tile, 32 texels/m", "None"]);
  await driver.run("node.set", { ids: ["wall"], path: "scale", value: [1, 2, 1] });
  expect(facts()[0]).toBe("1 tile, 16 texels/m");
});

test("an image starts untinted, and the plain colour comes back without it and on vertices", async () => {
  const { editor } = await painting();
  const changes = [
    { color: "#00ff00" },
    { image: { path: "moss.png" } },
    { layer: "vertices" },
    { layer: "texture" },
    { image: null },
  ];
  const colors = changes.map((change) => {
    chooseInPanel(editor, { ...chosenOptions(editor), ...change });
    return chosenOptions(editor).color;
  });
  expect(colors).toEqual(["#00ff00", "#ffffff", "#00ff00", "#ffffff", "#00ff00"]);
});

test("it stands between Foliage and Navmesh, and its digits choose its tools", async () => {
  const driver = await painting();
  const order = driver.editor.registry.all(modes).map(({ id }) => id);
  expect(order.slice(-3)).toEqual(["foliage", "paint", "navmesh"]);
  const tools = [..."12345"].map((digit) => brushOf(driver.key(digit).editor, paintMode).tool.value.id);
  expect(tools).toEqual(["paint", "erase", "fill", "blend", "pick"]);
});

test("a stroke changes only the side files of its tiles, and they come back with the scene", async () => {
  const driver = await painting();
  for (const x of [-3.5, -2, 0, 2, 3.5]) await dab(driver, onWall(x), NORTH);
  const before = blockNamesIn(driver.text());
  await dab(driver, onWall(0.5), NORTH, { color: "#0000ff" });
  expect([before.size, [...blockNamesIn(driver.text())].filter((name) => !before.has(name)).length]).toEqual([
    5, 1,
  ]);
  await driver.run("scene.save");
  const again = await reopened(driver);
  expect([0, 0.5].map((x) => texelAt(again, onWall(x), NORTH))).toEqual([RED, BLUE]);
});

test.each(["texture", "vertices"])(
  "a damaged side file of the %s is reported, and never replaced",
  async (layer) => {
    const driver = await painting([CUBE]);
    await dab(driver, [0.9, 2, 0.9], DOWN, { layer, radius: 0.2 });
    await driver.run("scene.save");
    const [name] = blockNamesIn(driver.text());
    const again = await reopened(driver, { [blockPath(name)]: "spoilt" });
    expect(again.messages.join()).toContain(blockPath(name));
    await expect(dab(again, [0.9, 2, 0.9], DOWN, { layer, color: "#0000ff" })).rejects.toThrow(
      blockPath(name),
    );
    await again.run("node.set", { ids: ["cube"], path: "components.Shape.size", value: [3, 2, 2] });
    await again.run("scene.save");
    expect(new TextDecoder().decode((await again.disk.read(blockPath(name))).bytes)).toBe("spoilt");
    expect(new TextDecoder().decode((await again.disk.read(MAIN_SCENE)).bytes)).toContain(name);
    const { warnings } = await again.run("scene.export", { path: "out.glb" });
    expect(warnings.join()).toContain(blockPath(name));
  },
);

test("a side file that holds something else is refused, and can be cleared", async () => {
  const driver = await painting([CUBE]);
  await dab(driver, [0, 2, 0], DOWN);
  await dab(driver, [0, 2, 0], DOWN, { layer: "vertices", tool: "fill" });
  const { texels, vertices } = driver.node("cube").components.Paint;
  const [[row, line]] = Object.entries(texels);
  const value = { [row]: { [Object.keys(line)[0]]: vertices[0][0] } };
  await driver.run("node.set", { ids: ["cube"], path: "components.Paint.texels", value });
  await expect(dab(driver, [0, 2, 0], DOWN)).rejects.toThrow("holds no paint");
  await dab(driver, [0, 2, 0], DOWN, { tool: "fill", invert: true });
  expect([await dab(driver, [0, 2, 0], DOWN), vertexColorAt(driver, [0, 2, 0], DOWN)]).toEqual([
    { changed: true },
    RED,
  ]);
});

test("a placed prefab has paint of its own, which a duplicate takes along and Clear takes off", async () => {
  const prefab = sceneText("scn_block", [CUBE]);
  const nodes = [placing("one", "block"), placing("two", "block", { position: [5, 0, 0] })];
  const driver = await painting(nodes, { files: { [pathOf("block")]: prefab } });
  await dab(driver, [0, 2, 0], DOWN);
  await driver.select(["one"]).run("node.duplicate");
  const [copy] = driver.selection;
  await driver.run("node.set", { ids: [copy], path: "position", value: [-5, 0, 0] });
  await dab(driver, [0, 2, 0], DOWN, { color: "#0000ff" });
  const tops = () => [-5, 0, 5].map((x) => texelAt(driver, [x, 2, 0], DOWN));
  expect(tops()).toEqual([RED, BLUE, BARE]);
  await driver.run("scene.save");
  expect(new TextDecoder().decode((await driver.disk.read(pathOf("block"))).bytes)).toBe(prefab);
  await driver.run("paint.clear", { ids: ["one"] });
  expect(tops()).toEqual([RED, BARE, BARE]);
  await expect(driver.run("paint.clear", { ids: ["two"] })).rejects.toThrow("There is no paint");
});

corpusTest("a real model is painted all over by Fill, and its other copy stays bare", async () => {
  const nodes = [0, 5].map((x) => ({ id: `at${x}`, position: [x, 0, 0], instance: { path: "barrel.glb" } }));
  const files = { "barrel.glb": corpusFile("kit/kaykit-dungeon/gltf/barrel_large.gltf.glb") };
  const driver = await painting(nodes, { files });
  await dab(driver, [0, 2, 0], DOWN, { tool: "fill", radius: 2 });
  for (let turn = 0; turn < 40; turn++) {
    const [way, y] = [[Math.cos(turn), 0, Math.sin(turn)], 0.1 + turn / 23];
    const at = (x) => texelAt(driver, surfaceFrom(driver, [x - way[0] * 2, y, -way[2] * 2], way), way);
    expect([at(0), at(5)]).toEqual([RED, BARE]);
  }
});

test("in a run, a crate lands on a painted model, whose paint is still there", async () => {
  const ledge = { id: "ledge", rotation: [-90, 0, 0], position: [-2, 1, 2], instance: { path: "ledge.glb" } };
  const files = { "ledge.glb": toGlb(triangle({ size: 8 })) };
  const driver = await openRunnable({ nodes: [ledge, crate("crate", [0, 2, 0])], files });
  await dab(driver, [1.5, 1, 0], DOWN);
  await driver.run("simulate.start");
  await driver.run("simulate.step", { steps: 90 });
  expect(driver.worldPosition("crate")[1]).toBeCloseTo(1, 1);
  expect(texelAt(driver, [1.5, 1, 0], DOWN)).toEqual(RED);
});
