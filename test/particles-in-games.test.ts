import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openPage } from "./support/browser.ts";
import { filesIn, plinth, temporaryFolder, temporaryProject } from "./support/cli.ts";
import { serveFiles } from "./support/file-server.ts";
import { BACKGROUND, openGame } from "./support/host-game.ts";
import { dot, effect, emitter } from "./support/particles.ts";
import { scriptText } from "./support/runs.ts";
import { FLAT, ink, png, sprite } from "./support/sprites.ts";
import { SQUARE_OBJ, squareMtl } from "./support/text-models.ts";
import { viewOf } from "./support/view.ts";

const [RED, GREEN, BLACK] = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 0],
];
const POP = "pop.particle-effect.json";
const popFile = (track) => JSON.stringify({ plinth: 1, ...effect([track], { loop: false, duration: 0.05 }) });
const playing = (id, position, values) => emitter(id, { position }, { effect: { res: id }, ...values });
const big = (color, more) => dot(color, { size: [1.5, 1.5], ...more });
const once = (id, ...tracks) => effect(tracks, { loop: false }, id);

/** `advance` lets quarters of a second pass, and draws each. */
async function openLevel(project) {
  const { page, errors } = await openGame(project);
  await page.evaluate(async () => {
    const { game } = window;
    const level = await game.load({ sky: false });
    const colors = (points) => points.map(([x, y]) => game.look(level, x, y));
    const advance = (quarters) => {
      for (let count = 0; count < quarters; count++) level.update(game.camera, 0.25);
    };
    Object.assign(window, { level, colors, advance });
    advance(1);
  });
  const colors = (...points) => page.evaluate((all) => window.colors(all), points);
  return {
    page,
    errors,
    colors,
    advance: (quarters) => page.evaluate((count) => window.advance(count), quarters),
  };
}

test("in a game's own renderer: looks, blends, sheets, trails, long loops and the game's calls", async () => {
  const steady = { bursts: [], clips: [{ length: 2, rate: 16 }], lifetime: [2, 2] };
  const { page, errors, colors, advance } = await openLevel({
    nodes: [
      playing("sheet", [-6, 6, 0]),
      playing("blends", [-3, 6, 0]),
      playing("model", [0, 6, 0]),
      playing("streak", [6, 4, 0]),
      playing("trail", [-6, 2, 0]),
      playing("carried", [-6, 0, 0]),
      // It has been looping for four months.
      playing("old", [-6, -3, 0], { runs: [{ start: -1e7 }] }),
      playing("asked", [0, -6, 0], { autoplay: false }),
    ],
    resources: [
      once(
        "sheet",
        big("#fff", { texture: { path: "sheet.png" }, columns: 2, rows: 2, lifetime: [1.8, 1.8] }),
      ),
      once("blends", big("#f00"), big("#0f0", { blend: "additive", offset: [0.75, 0, 0] })),
      once(
        "model",
        big("#0f0", { look: "mesh", model: { path: "square.obj" }, blend: "cutout", size: [1, 1] }),
      ),
      once("streak", dot("#f00", { look: "stretched", stretch: 4, speed: [1, 1], size: [0.6, 0.6] })),
      effect([big("#f00", steady)], {}, "trail"),
      effect([big("#f00", { ...steady, space: "local" })], {}, "carried"),
      effect(
        [dot("#0f0", { lifetime: [1, 1], speed: [8, 8], rotation: [0, 0, -90], size: [0.6, 0.6] })],
        {},
        "old",
      ),
      once("asked", big("#0f0")),
    ],
    files: {
      "plinth.json": JSON.stringify({ plinth: 1, entry: "scenes/main.scene.json", include: [POP] }),
      "sheet.png": png(["rg", "by"], 8),
      "square.obj": SQUARE_OBJ,
      "square.mtl": squareMtl("sheet.png"),
      [POP]: popFile(big("#000", { lifetime: [30, 30] })),
    },
  });
  const look = async (points) =>
    Object.fromEntries(
      (await colors(...Object.values(points))).map((color, index) => [Object.keys(points)[index], color]),
    );
  expect(
    await look({
      cell: [-6, 6],
      alpha: [-3.5, 6],
      added: [-2.75, 6],
      model: [0.75, 6],
      besideModel: [0, 7],
      along: [6, 6],
      across: [7, 4],
      old: [-4, -3],
      besideOld: [-4.75, -3],
      asked: [0, -6],
    }),
  ).toEqual({
    cell: ink("r"),
    alpha: RED,
    added: [255, 255, 0],
    model: GREEN,
    besideModel: BACKGROUND,
    along: RED,
    across: BACKGROUND,
    old: GREEN,
    besideOld: BACKGROUND,
    asked: BACKGROUND,
  });
  await page.evaluate((path) => {
    const { level, advance } = window;
    level.find("asked").playEffect();
    level.spawnEffect(path, { position: [4, -6, 0] });
    for (let step = 0; step < 3; step++) {
      for (const id of ["trail", "carried"]) level.find(id).position.x += 2;
      advance(1);
    }
  }, POP);
  expect(
    await look({
      cell: [-6, 6],
      left: [-6, 2],
      between: [-3, 2],
      notLeft: [-6, 0],
      carried: [0, 0],
      asked: [0, -6],
    }),
  ).toEqual({
    cell: ink("b"),
    left: RED,
    between: RED,
    notLeft: BACKGROUND,
    carried: RED,
    asked: GREEN,
  });
  await expect.poll(() => colors([4, -6]), { timeout: 20_000 }).toEqual([BLACK]);
  await page.evaluate(() => window.level.find("trail").stopEffect());
  await advance(7);
  expect(await colors([0, 2], [-6, 2])).toEqual([RED, BACKGROUND]);
  await advance(2);
  expect([await colors([0, 2]), errors]).toEqual([[BACKGROUND], []]);
});

test("in a 2D scene an effect is measured in pixels, and drawn over the sprites", async () => {
  const { colors, errors } = await openLevel({
    settings: FLAT,
    nodes: [sprite("wall", "wall.png", [0, 0, 5]), emitter("a", {}, { pixelsPerMetre: 4 })],
    resources: [once("fx", dot("#0f0", { size: [0.5, 0.5], speed: [4, 4], offset: [0, 0, 50], lit: true }))],
    files: { "wall.png": png(["b"], 16) },
  });
  expect([await colors([0, 4], [0, 0], [2, 4]), errors]).toEqual([[GREEN, ink("b"), ink("b")], []]);
});

test("a build plays a script's one-shot, and a game with no particles ships none of their code", async () => {
  const build = (project) => {
    const out = temporaryFolder();
    expect(plinth(["build", temporaryProject(project), "-o", out])).toMatchObject({ status: 0 });
    const code = filesIn(out).filter((path) => path.endsWith(".js"));
    return {
      out,
      hasParticles: code.some((path) => readFileSync(join(out, path), "utf8").includes("birthMap")),
    };
  };
  const nodes = [{ id: "eye", position: [0, 0, 4], components: { Camera: {} } }];
  expect(build({ nodes }).hasParticles).toBe(false);
  const { out, hasParticles } = build({
    nodes: [...nodes, { id: "cue", components: { Cue: {} } }],
    files: {
      [POP]: popFile(big("#0f0")),
      "scripts/cue.ts": scriptText("Cue", `  ready(self) { self.world.spawnEffect("${POP}"); },`),
    },
  });
  const { page, errors } = await openPage((await serveFiles(out)).url, {
    viewport: { width: 120, height: 80 },
  });
  const isGreen = async () =>
    (await viewOf(page).screenPixels({ x: 60, y: 40 })).every(([r, g]) => g > 200 && r < 100);
  await expect.poll(isGreen, { timeout: 30_000 }).toBe(true);
  expect([hasParticles, errors]).toEqual([true, []]);
});
