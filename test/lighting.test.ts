import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { waitForEditor } from "./support/browser.ts";
import { MAIN_SCENE } from "./support/cli.ts";
import { dockOf } from "./support/dock.ts";
import { openLook, shape } from "./support/looks.ts";
import { differenceOf } from "./support/pictures.ts";
import { brightness } from "./support/view.ts";

const NIGHT = { id: "night", components: { Environment: { defaultSun: false, ambient: 0 } } };
const settings = (Rendering) => ({ id: "settings", components: { Rendering } });
const paint = (id, color, more = {}) => ({ id, type: "Material", color, ...more });
const isMostly = (channel) => (color) =>
  color.every((value, at) => at === channel || value < color[channel] / 2);

/** Counts from now on. */
async function countPrograms(page) {
  await page.evaluate(() => {
    const { prototype } = WebGL2RenderingContext;
    const link = prototype.linkProgram;
    window.linked = 0;
    prototype.linkProgram = function (program) {
      window.linked++;
      link.call(this, program);
    };
  });
  return () => page.evaluate(() => window.plinth.idle().then(() => window.linked));
}

test("no light that is added, changed or removed compiles a shader", async () => {
  const lamp = { id: "first", position: [0, 2, 0], components: { PointLight: {} } };
  const { page, run, picture, errors } = await openLook({ nodes: [shape("box", [0, 0, 2], {})] });
  const linked = await countPrograms(page);
  const lights = [
    lamp,
    { id: "spot", position: [3, 3, 0], rotation: [-90, 0, 0], components: { SpotLight: {} } },
    { id: "sun", rotation: [-60, 100, 0], components: { DirectionalLight: { intensity: 1 } } },
    {
      id: "moon",
      rotation: [-60, 0, 0],
      components: { DirectionalLight: { intensity: 1, color: "#0000ff" } },
    },
  ];
  let before = await picture();
  for (const light of lights) {
    await run("node.add", light);
    const after = await picture();
    expect(differenceOf(before, after), light.id).toBeGreaterThan(0.005);
    before = after;
  }
  await run("node.set", { ids: ["sun", "moon"], path: "components.DirectionalLight.shadows", value: false });
  expect(await linked()).toBe(0);
  await run("node.delete", { ids: lights.map(({ id }) => id) });
  expect(await linked()).toBe(0);

  await run("node.add", settings({ lampShadows: true }));
  const withShadows = await linked();
  expect(withShadows).toBeGreaterThan(0);
  for (const light of lights) await run("node.add", light);
  expect([await linked(), errors]).toEqual([withShadows, []]);
});

test("a scene of 500 lights opens, and each lights the ground under it", async () => {
  const places = Array.from({ length: 500 }, (_, at) => [
    (at % 25) * 2 - 24,
    0,
    Math.floor(at / 25) * 2 - 19,
  ]);
  const colors = ["#ff0000", "#00ff00", "#0000ff"];
  const lamps = places.map(([x, , z], at) => ({
    id: `lamp${at}`,
    position: [x, 0.6, z],
    components: { PointLight: { color: colors[at % 3], intensity: 1.5, range: 1.2 } },
  }));
  const { view, colorsAt, errors } = await openLook({
    nodes: [NIGHT, ...lamps],
    viewport: { width: 1200, height: 760 },
  });
  await view.lookAt([0, 54, 0.01]);
  const seen = await colorsAt(...places);
  expect(seen.filter((color, at) => brightness(color) > 60 && isMostly(at % 3)(color))).toHaveLength(500);
  expect(errors).toEqual([]);
});

test("a lamp's shadow falls where geometry puts it on each side, follows its caster, and is not drawn again at rest", async () => {
  // From 2 m up, the top of a post of 1 m that stands 2 m away falls 4 m away.
  const ways = [
    [1, 0],
    [-1, 0],
    [0, 1],
    [0, -1],
  ];
  const posts = ways.map(([x, z], at) => shape(`post${at}`, [x * 2, 0, z * 2], { size: [0.5, 1, 0.5] }));
  const lamp = { id: "lamp", position: [0, 2, 0], components: { PointLight: { intensity: 60, range: 9 } } };
  const far = shape("far", [30, 0, -30], {});
  const { page, run, view, colorsAt } = await openLook({
    nodes: [NIGHT, settings({ lampShadows: true }), lamp, far, ...posts],
  });
  await view.lookAt([0, 16, 0.01]);
  const litAt = async (metres) =>
    (await colorsAt(...ways.map(([x, z]) => [x * metres, 0, z * metres]))).map(
      (color) => brightness(color) > 30,
    );
  expect(await litAt(3.6)).toEqual([false, false, false, false]);
  expect(await litAt(5)).toEqual([true, true, true, true]);

  const callsAfter = async (id, value) => {
    await run("node.set", { ids: [id], path: "position", value });
    await view.idle();
    return (await page.evaluate(() => window.plinth.stats())).drawCalls;
  };
  expect(await callsAfter("far", [31, 0, -30])).toBeLessThan(await callsAfter("post0", [40, 0, -30]));
  expect(await litAt(3.6)).toEqual([true, false, false, false]);
  await run("node.set", { ids: ["lamp"], path: "components.PointLight.shadows", value: false });
  expect(await litAt(3.6)).toEqual([true, true, true, true]);
});

test("a mirror floor shows a wall at its mirror image, by the screen and by a probe that fits the room", async () => {
  const { run, colorsAt } = await openLook({
    nodes: [
      settings({ reflections: true }),
      shape("mirror", [0, 0, 0], { size: [12, 0.01, 8], material: { res: "mirror" } }),
      shape("left", [-2, 0, -4.1], { size: [4, 3, 0.2], material: { res: "red" } }),
      shape("right", [2, 0, -4.1], { size: [4, 3, 0.2], material: { res: "green" } }),
    ],
    resources: [
      paint("red", "#ff0000"),
      paint("green", "#00ff00"),
      paint("mirror", "#ffffff", { metalness: 1, roughness: 0 }),
    ],
  });
  async function expectMirrored() {
    const [left, right, above] = await colorsAt([-1, -2.4, -4], [1, -2.4, -4], [-1, -3.8, -4]);
    expect([isMostly(0)(left), isMostly(1)(right), isMostly(0)(above)]).toEqual([true, true, false]);
  }
  await expectMirrored();
  await run("node.delete", { ids: ["settings"] });
  await run("node.add", { components: { ReflectionProbe: { size: [12, 4, 8] } } });
  await expectMirrored();
  await run("resource.set", { id: "red", path: "color", value: "#00ff00" });
  expect(isMostly(1)((await colorsAt([-1, -2.4, -4]))[0])).toBe(true);
});

test("a screen shows its camera's picture upright and unmirrored, and follows the scene", async () => {
  const { run, colorsAt, errors } = await openLook({
    nodes: [
      shape("screen", [0, 0, 0], { size: [4, 4, 0.1], material: { res: "screen" } }),
      {
        id: "spy",
        position: [40, 10, 0],
        components: { Camera: { texture: "yard", fov: 90, textureSize: [64, 64] } },
      },
      shape("mark", [39, 10.5, -2], { size: [1, 1, 0.1], material: { res: "red" } }),
    ],
    resources: [paint("red", "#ff0000"), paint("screen", "#ffffff", { cameraTexture: "yard" })],
  });
  const corners = [
    [-1, 3, 0],
    [1, 3, 0],
    [-1, 1, 0],
    [1, 1, 0],
  ];
  expect((await colorsAt(...corners)).map(isMostly(0))).toEqual([true, false, false, false]);
  await run("node.set", { ids: ["mark"], path: "position", value: [41, 8.5, -2] });
  expect((await colorsAt(...corners)).map(isMostly(0))).toEqual([false, false, false, true]);
  expect(errors).toEqual([]);
});

test("occlusion darkens a corner and not open ground, and bloom leaves the sky and a dim scene as they were", async () => {
  const { run, view, picture, colorsAt } = await openLook({
    nodes: [
      { id: "sky", components: { Environment: { defaultSun: false, fog: true, fogStart: 60 } } },
      settings({}),
      shape("wall", [0, 0, -0.5], { size: [4, 2, 1], material: { res: "clay" } }),
    ],
  });
  const points = [
    [0, 0, 0.12],
    [0, 0, 3],
  ];
  const before = (await colorsAt(...points)).map(brightness);
  await run("node.set", {
    ids: ["settings"],
    path: "components.Rendering",
    value: { ambientOcclusion: true },
  });
  const after = (await colorsAt(...points)).map(brightness);
  expect(after[0]).toBeLessThan(before[0] * 0.85);
  expect(after[1]).toBe(before[1]);

  await view.lookAt([0, 3, 12], [0, 3, 0]);
  const plain = await picture();
  await run("node.set", { ids: ["settings"], path: "components.Rendering.bloom", value: true });
  expect(differenceOf(plain, await picture(), 12)).toBeLessThan(0.02);
});

test("the view's menu shows a scene unlit, as wires, as normals and as colliders, and changes no file", async () => {
  const { page, view, colorsAt, picture, errors } = await openLook({
    nodes: [
      shape("solid", [-3, 0, 0], { size: [2, 2, 2], material: { res: "teal" } }),
      shape("ghost", [0, 0, 0], { size: [2, 2, 2], material: { res: "teal" }, collide: false }),
      {
        id: "unseen",
        position: [3, 0, 0],
        components: { Collider: { shape: "box", size: [2, 2, 2] }, RigidBody: {} },
      },
    ],
    resources: [paint("teal", "#208090")],
  });
  const [text, lit] = [await view.text(), await picture()];
  const fronts = [
    [-3.4, 1.4, 1],
    [-0.4, 1.4, 1],
    [2.6, 1.4, 1],
  ];
  async function choose(from, mode) {
    await page.getByRole("button", { name: from, exact: true }).click();
    await dockOf(page).choose(mode);
    return colorsAt(...fronts, [0, 0, 4]);
  }
  const near = (color) => color.map((value) => expect.closeTo(value, -0.5));
  expect((await choose("Lit", "Unlit"))[0]).toEqual(near([0x20, 0x80, 0x90]));
  const normals = await choose("Unlit", "Normals");
  expect([normals[0], normals[3]]).toEqual([near([128, 128, 255]), near([128, 255, 128])]);
  await choose("Normals", "Wireframe");
  expect(await view.shows("#d9e6f7", [-2, 1, 1], 4)).toBe(true);
  expect(await view.shows("#208090", fronts[0], 4)).toBe(false);
  const [solid, ghost, unseen, ground] = await choose("Wireframe", "Colliders");
  expect(ghost).toEqual(ground);
  expect(solid).not.toEqual(ground);
  expect([solid[1] > solid[0], unseen[0] > unseen[1]]).toEqual([true, true]);

  await page.getByRole("application", { name: "Scene view" }).focus();
  await page.keyboard.press("Shift+Z");
  expect([differenceOf(lit, await picture()), await view.text(), errors]).toEqual([0, text, []]);
});

test("a lower quality draws fewer pixels and no effects, lasts over a reload, and is in no project file", async () => {
  const { page, folder, view, run, picture, canvasOf, errors } = await openLook({
    nodes: [
      shape("box", [0, 0, 0], {}),
      settings({ ambientOcclusion: true, reflections: true, bloom: true, lampShadows: true }),
    ],
  });
  const file = () => readFileSync(join(folder, MAIN_SCENE), "utf8");
  const cost = async (name = "Scene view") => {
    await view.idle();
    const share = await canvasOf(name).evaluate((canvas) => canvas.width / canvas.clientWidth);
    return { share, calls: (await page.evaluate(() => window.plinth.stats())).drawCalls };
  };
  await run("scene.save");
  const [high, saved, whole] = [await cost(), file(), await picture()];
  await page.getByRole("button", { name: "Lit", exact: true }).click();
  await dockOf(page).choose("Low Quality");
  const low = await cost();
  expect([high.share, low.share]).toEqual([1, expect.closeTo(0.5, 1)]);
  expect(low.calls).toBeLessThan(high.calls / 3);
  await page.getByRole("button", { name: "Lit · Low Quality" }).waitFor();
  await run("view.quality", { level: "high" });
  expect(differenceOf(whole, await picture())).toBe(0);

  await run("view.quality", { level: "medium" });
  await run("scene.save");
  await page.reload();
  await waitForEditor(page);
  await dockOf(page).tab("Game").click();
  expect((await cost("Game view")).share).toBeCloseTo(0.75, 1);
  expect([file(), errors]).toEqual([saved, []]);
});
