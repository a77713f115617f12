import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openInBrowser } from "./support/browser.ts";
import { temporaryFolder } from "./support/cli.ts";
import { dockOf } from "./support/dock.ts";
import { graphOf } from "./support/node-graph.ts";
import { countPrograms, functionFile, hueOf, shaded, shaderFile, wearing } from "./support/shaders.ts";
import { viewOf } from "./support/view.ts";

const PATH = "assets/test.shader.json";
const FRONT = [0, 0.5, 0.5];
const moved = ({ x, y }, right, down) => ({ x: x + right, y: y + down });

async function open(text, { files, ...options } = {}) {
  const opened = await openInBrowser({
    nodes: [wearing("crate", "paint")],
    resources: [shaded("paint", PATH)],
    files: { [PATH]: shaderFile(text), ...files },
    ...options,
  });
  const { page, folder } = opened;
  const view = viewOf(page);
  const run = async (id, args) => {
    await page.evaluate(([command, given]) => window.plinth.run(command, given), [id, args]);
    await view.idle();
  };
  const button = (name) => page.getByRole("button", { name, exact: true });
  await run("layout.preset", { id: "shading" });
  await view.lookAt([0, 0.5, 4], [0, 0.5, 0]);
  await page.locator(".shader-card", { hasText: "test" }).click();
  const graph = graphOf(page);
  await graph.node("surface").waitFor();
  await view.idle();
  const saved = (path = PATH) => JSON.parse(readFileSync(join(folder, path), "utf8"));
  const hue = async () => hueOf((await view.pixels(FRONT))[0]);
  return { ...opened, view, graph, run, button, saved, hue };
}

test("a shader built with the pointer changes the scene, and no dragged value compiles a program", async () => {
  const start = 'surface(color: #0000ff, lighting: "unlit")';
  const { page, view, graph, run, saved, hue, errors } = await open(start, { pixels: true });
  expect(await hue()).toBe("b");

  await graph.drag(await graph.input("surface", "color"), await graph.place(0.36, 0.2));
  await graph.choose("hsv");
  await expect.poll(hue).toBe("r");
  await graph.add("float par", await graph.place(0.7, 0.2));
  await page.locator(".graph-details").getByLabel("Name").fill("bright");
  await graph.press("Enter");
  await graph.drag(await graph.output("bright"), await graph.input("hsv", "value"));
  await expect.poll(hue).toBe("dark");
  await graph.node("hsv").getByRole("button", { name: "Show a preview" }).click();

  const scrub = async (field, pixels) => {
    const from = await graph.within(field);
    await graph.drag(from, moved(from, pixels, 0));
  };
  const previewed = () =>
    page
      .getByLabel("Preview of hsv")
      .evaluate((canvas) => [...canvas.getContext("2d").getImageData(9, 9, 1, 1).data]);
  await expect.poll(previewed).toEqual([0, 0, 0, 255]);
  await run("selection.set", { ids: ["crate"] });
  await countPrograms(page);
  await scrub(graph.node("bright").getByLabel("Default"), 100);
  await scrub(graph.node("hsv").getByLabel("Hue", { exact: true }), 33);
  await expect.poll(async () => hueOf(await previewed())).toBe("g");
  const off = async () => hueOf((await view.pixels([-0.3, 0.8, 0.5]))[0]);
  expect(await off()).toBe("g");
  await scrub(page.locator(".inspector").getByLabel("Bright", { exact: true }), -100);
  expect(await off()).toBe("dark");
  expect(await view.text()).toContain('"parameters":{"bright":0}');
  expect(await page.evaluate(() => window.programs)).toBe(0);

  await graph.drag(await graph.output("bright"), await graph.input("hsv", "saturation"));
  await expect.poll(() => page.evaluate(() => window.programs)).toBeGreaterThan(0);
  await graph.press("Control+z");
  await graph.press("Control+s");
  expect(saved().links).toEqual([
    { from: "bright", output: "value", to: "hsv", input: "value" },
    { from: "hsv", output: "value", to: "surface", input: "color" },
  ]);
  expect(errors).toEqual([]);
});

const SMALL = `
  a = sin(1)  b = cos(a)  c = uv()  surface(roughness: b)
  layout { a [-520, 40]  b [-260, 40]  c [-520, 200]  surface [0, 0] }`;

test("wires are checked and say why not, and a dragged wire's search offers only what fits", async () => {
  const { page, graph, errors } = await open(SMALL);
  const refusal = graph.view.getByRole("alert");
  await graph.drag(await graph.output("c"), await graph.input("surface", "metalness"), {
    before: async () => expect(await refusal.textContent()).toContain("Metalness takes a float, not a vec2"),
  });
  await graph.drag(await graph.output("b"), await graph.input("a", "x"));
  expect(await refusal.textContent()).toContain("loop");
  expect(await graph.wires()).toEqual(["b.x", "surface.roughness"]);

  await graph.drag(await graph.output("c"), await graph.place(0.45, 0.8));
  const offered = await page.getByRole("option").locator(".menu-label").allTextContents();
  expect(offered).toContain("Checker");
  expect(offered).not.toContain("Cross Product");
  expect(offered).not.toContain("Time");
  await graph.choose("checker");
  await graph.drag(await graph.output("checker"), await graph.heading("surface"));
  await expect.poll(graph.wires).toEqual(["b.x", "checker.uv", "surface.color", "surface.roughness"]);

  const { x, y } = await graph.input("b", "x");
  await page.keyboard.down("Alt");
  await page.mouse.click(x, y);
  await page.keyboard.up("Alt");
  const wire = await graph.within(graph.view.locator('.react-flow__edge[data-id="surface.roughness"]'));
  await page.mouse.click(wire.x, wire.y);
  await graph.press("Delete");
  expect(await graph.wires()).toEqual(["checker.uv", "surface.color"]);
  expect(errors).toEqual([]);
});

test("nodes are boxed, moved, copied and commented, each as one undo step, and the view pans and zooms", async () => {
  const { page, graph, saved, errors } = await open(SMALL);
  const corner = (id) => graph.within(graph.node(id), 0, 0);
  const placesSaved = async () => {
    await graph.press("Control+s");
    const { nodes, comments = [] } = saved();
    return Object.fromEntries([...nodes, ...comments].map(({ id, at }) => [id, at]));
  };
  await graph.drag(
    moved(await corner("a"), -15, -12),
    moved(await graph.within(graph.node("b"), 1, 1), 15, 15),
  );
  expect(await graph.ids(".selected")).toEqual(["a", "b"]);
  const grip = await graph.heading("a");
  await graph.drag(grip, moved(grip, 0, 50));
  const after = await placesSaved();
  expect(after.a[1]).toBeGreaterThan(60);
  expect(after.b[1]).toBe(after.a[1]);
  await graph.press("Control+z");
  expect((await placesSaved()).a).toEqual([-520, 40]);
  await graph.drag(grip, moved(grip, 0, 50), { before: () => page.keyboard.press("Escape") });
  expect((await placesSaved()).a).toEqual([-520, 40]);

  await graph.press("c");
  await expect.poll(() => page.evaluate(() => document.activeElement.tagName)).toBe("TEXTAREA");
  await page.keyboard.type("<b>Waves</b>");
  await graph.press("Enter");
  const title = await graph.within(graph.view.getByText("<b>Waves</b>"), 0.8);
  await graph.drag(title, moved(title, 40, 0));
  const carried = await placesSaved();
  expect(carried.a[0] - carried.comment[0]).toBe(20);
  expect([carried.a[0] > -520, carried.c]).toEqual([true, [-520, 200]]);
  const [width] = saved().comments[0].size;
  const handle = await graph.within(graph.view.locator(".react-flow__resize-control.handle.bottom.right"));
  await graph.drag(handle, moved(handle, 20, 10));
  expect(await placesSaved()).toEqual(carried);
  expect(saved().comments[0].size[0]).toBeGreaterThan(width);

  await graph.press("Control+a");
  await graph.press("Control+c");
  await graph.press("Delete");
  expect(await graph.ids()).toEqual([]);
  await graph.press("Control+v");
  await expect.poll(graph.wires).toEqual(["b.x", "surface.roughness"]);
  await graph.press("Control+d");
  expect(await graph.ids(".selected")).toEqual(["a2", "b2", "c2", "comment2", "surface2"]);
  await graph.press("Control+z");
  expect(await graph.ids()).toEqual(["a", "b", "c", "comment", "surface"]);

  const [before, empty] = [await graph.node("a").boundingBox(), await graph.place(0.01, 0.95)];
  await graph.drag(empty, moved(empty, 30, -20), { button: "right" });
  expect((await graph.node("a").boundingBox()).x).toBeCloseTo(before.x + 30, 0);
  expect(await page.getByPlaceholder("Add a node").count()).toBe(0);
  await page.mouse.wheel(0, 300);
  await expect.poll(async () => (await graph.node("a").boundingBox()).width).toBeLessThan(before.width * 0.8);
  expect(await page.evaluate(() => window.plinth.node("crate")?.id)).toBe("crate");
  expect(errors).toEqual([]);
});

test("the text edits the same graph, and an error shows at its line and node while the last program draws", async () => {
  const start = 'glow = #00ff00\nsurface(color: glow, lighting: "unlit")';
  const { page, graph, button, run, hue, errors } = await open(start, { pixels: true });
  const retype = async (line) => {
    await page.locator(".cm-line").first().click();
    for (const keys of ["Home", "Shift+End"]) await page.keyboard.press(keys);
    await page.keyboard.insertText(line);
  };
  const marked = () => page.locator(".shader-bad-line").getAttribute("data-message");
  await button("Text").click();
  await retype("glow = mix(#ff0000, #0000ff, 0)");
  await expect.poll(hue).toBe("r");

  await retype("glow = mix(#ff0000,, 0)");
  expect(await marked()).toBe('Expected a value, but found ",".');
  expect(await button("Nodes").getAttribute("aria-disabled")).toBe("true");
  await retype("glow = uv * position");
  await expect.poll(marked).toContain("can't combine a vec2 with a vec3");
  await button("Nodes").click();
  expect(await graph.node("glow").locator(".graph-problem").textContent()).toContain("can't combine");
  expect(await hue()).toBe("r");
  await run("panel.show", { id: "problems" });
  await page.getByText('At the node "glow"').first().waitFor();
  await page.getByText('At the node "glow"').first().dblclick();
  await graph.node("glow").waitFor();
  expect(await graph.ids(".selected")).toEqual(["glow"]);
  await graph.view.focus();
  await graph.press("Control+z");
  await graph.press("Control+z");
  await expect.poll(hue).toBe("g");
  await run("panel.show", { id: "problems" });
  await page.getByText('At the node "glow"').first().waitFor({ state: "detached" });
  expect(errors).toEqual([]);
});

test("an external editor gets the text, and what it saves reaches the graph", async () => {
  const config = temporaryFolder();
  const append = "require('fs').appendFileSync(process.argv[1], 'added = noise()')";
  const externalEditor = [process.execPath, "-e", append, "{file}"];
  writeFileSync(join(config, "settings.json"), JSON.stringify({ externalEditor }));
  const { graph, button, folder, errors } = await open(SMALL, { env: { PLINTH_CONFIG_DIR: config } });
  await button("Open in External Editor").click();
  await graph.node("added").waitFor();
  const { x, y } = await graph.heading("c");
  await graph.view.page().mouse.click(x, y);
  await graph.press("Delete");
  const mirror = () => readFileSync(join(folder, ".plinth/shaders/assets/test.shader.txt"), "utf8");
  await expect.poll(mirror, { timeout: 10_000 }).not.toContain("uv()");
  expect(mirror()).toContain("added = noise()");
  expect(errors).toEqual([]);
});

test("a function has its own editor, is added from the search, and its saved changes reach its callers", async () => {
  const FUNCTION = "assets/wobble.shader-function.json";
  const files = { [FUNCTION]: functionFile("amount = input(0.5)\nresult = output(sin(amount))") };
  const { page, graph, run, errors } = await open(SMALL, { files });
  await graph.add("wobble", await graph.place(0.4, 0.7));
  await graph.drag(await graph.output("call", "result"), await graph.input("surface", "metalness"));

  await run("asset.open", { path: FUNCTION });
  const { x, y } = await graph.heading("result");
  await page.mouse.click(x, y);
  await page.locator(".graph-details").getByLabel("Name").fill("height");
  await graph.press("Enter");
  await page.getByRole("button", { name: "Add Node" }).click();
  await page.keyboard.type("wobble");
  await page.getByText("Nothing matches.").waitFor();
  await graph.press("Escape");
  await graph.press("Control+s");

  await run("asset.open", { path: PATH });
  await graph.output("call", "height");
  expect(await graph.node("surface").locator(".graph-problem").textContent()).toContain('no output "result"');
  expect(errors).toEqual([]);
});

test("the Shading layout makes a shader from a preset, whose previews share a context and whose clock pauses", async () => {
  const { page, view, graph, run, button, errors } = await open(SMALL, {
    viewport: { width: 1100, height: 700 },
  });
  for (const title of ["Hierarchy", "Inspector", "Assets", "Problems"])
    await dockOf(page).tab(title).waitFor();
  await run("selection.set", { ids: ["crate"] });
  await page.evaluate(() => {
    const { prototype } = WebGL2RenderingContext;
    const draw = prototype.drawElements;
    window.drawn = { previews: new Set(), calls: 0 };
    prototype.drawElements = function (...args) {
      if (this.canvas.width === 128) window.drawn.previews.add(this);
      window.drawn.calls++;
      draw.apply(this, args);
    };
  });
  await run("panel.show", { id: "shaders" });
  await button("Dissolve Shader").click();
  await button("Create").click();
  await graph.node("ember").waitFor();
  const drawsInFrames = () =>
    page.evaluate(async () => {
      const before = window.drawn.calls;
      for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
      return window.drawn.calls - before;
    });
  expect(await drawsInFrames()).toBeGreaterThan(0);
  await page.locator(".shader-preview").getByRole("button", { name: "Pause" }).click();
  await expect.poll(drawsInFrames).toBe(0);
  expect([
    await page.locator(".node-preview").count(),
    await page.evaluate(() => window.drawn.previews.size),
  ]).toEqual([2, 1]);

  await button("Apply").click();
  await page.locator(".inspector").getByLabel("Edge Width", { exact: true }).waitFor();
  expect(await view.text()).toContain("new-dissolve-shader.shader.json");
  expect(errors).toEqual([]);
});

test("the graph works in a pop-out", async () => {
  const { page, run, errors } = await open(SMALL);
  const opening = page.waitForEvent("popup");
  await run("panel.popOut", { id: `tool:shader:${PATH}/graph` });
  const popOut = await opening;
  await popOut.evaluate(() => Object.assign(window, { plinth: opener.plinth }) && undefined);
  const graph = graphOf(popOut);
  await graph.drag(await graph.output("a"), await graph.input("surface", "metalness"));
  await expect.poll(graph.wires).toContain("surface.metalness");
  const [before, field] = [await graph.heading("a"), graph.node("a").getByLabel("X", { exact: true })];
  const from = await graph.within(field);
  await graph.drag(from, moved(from, 50, 0));
  expect([await field.inputValue(), await graph.heading("a")]).toEqual(["1.50", before]);
  await graph.drag(before, moved(before, 0, 30));
  expect((await graph.heading("a")).y).toBeGreaterThan(before.y + 15);
  expect(errors).toEqual([]);
});
