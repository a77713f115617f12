import { expect, test } from "vitest";
import { MAIN_SCENE, writeFiles } from "./support/cli.ts";
import { BACKGROUND, openGame } from "./support/host-game.ts";
import { toGltf, triangle } from "./support/models.ts";
import { FLAT, ink, png, sprite } from "./support/sprites.ts";

const red = expect.toSatisfy(([r, g, b]) => r > 100 && g < 60 && b < 60, "red");

const YARD = {
  nodes: [
    { id: "floor", position: [0, -1, 0], scale: [2, 1, 1], components: { Shape: { size: [7, 1, 4] } } },
    {
      id: "gate",
      name: "Gate",
      position: [-4, 0, 0],
      groups: ["doors"],
      components: { Lock: { key: "brass" } },
    },
    {
      id: "leaf",
      name: "Leaf",
      parent: "gate",
      components: { Shape: { size: [2, 2, 1], material: { res: "red" } } },
    },
    { id: "ball", position: [4, 5, 0], components: { Shape: { kind: "sphere" }, RigidBody: {}, Bell: {} } },
    { id: "sign", position: [0, 4, 0], instance: { path: "sign.gltf" } },
    { id: "lamp", components: { PointLight: { range: 7 } } },
    { id: "mist", components: { Environment: { fog: true, fogStart: 50 } } },
  ],
  resources: [{ id: "red", type: "Material", color: "#ff0000", baseMap: { texture: { path: "white.png" } } }],
  files: {
    "plinth.json": JSON.stringify({
      plinth: 1,
      entry: "scenes/main.scene.json",
      scenes: ["two.scene.json"],
      include: ["story.txt"],
    }),
    "two.scene.json": JSON.stringify({ plinth: 1, nodes: [{ id: "other" }] }),
    "story.txt": "Once",
    "white.png": png(["h"]),
    "sign.gltf": toGltf(triangle({ image: "white.png" })),
    "scripts/bell.ts": `import { defineComponent, field } from "plinth-editor";
      import { Vector3 } from "three";
      export default defineComponent({
        name: "Bell",
        fields: { pitch: field.number({ default: 440 }) },
        collisionEnter: (self) => self.world.emit("rang", new Vector3()),
      });`,
  },
};

test("a game finds nodes, reads fields, gets colliders and claims an object, with no physics engine", async () => {
  const { page, errors, served } = await openGame(YARD);
  const found = await page.evaluate(async () => {
    const level = await game.load({ sky: false });
    window.level = level;
    level.update(game.camera, 1);
    return {
      ids: [level.find("Gate").id, level.find("Tri").id, level.inGroup("doors")[0].id, level.find("None")],
      fields: ["Bell", "Lock", "PointLight"].map((name) => ({ ...level.withComponent(name)[0].fields })),
      height: level.find("ball").position.y,
      story: new TextDecoder().decode(await level.readFile("story.txt")),
      colliders: level
        .colliders()
        .map(({ node, body, motion, position, shape }) => [
          node,
          body,
          motion,
          position,
          shape.size ?? shape.radius ?? [...shape.triangles],
        ]),
    };
  });
  expect(found).toEqual({
    ids: ["gate", "sign/Tri", "gate", undefined],
    fields: [
      { pitch: 440 },
      { key: "brass" },
      expect.objectContaining({ range: 7, color: expect.any(String) }),
    ],
    height: 5,
    story: "Once",
    colliders: [
      ["floor", undefined, "static", [0, -0.5, 0], [14, 1, 4]],
      ["leaf", undefined, "static", [-4, 1, 0], [2, 2, 1]],
      ["ball", "ball", "dynamic", [4, 5.5, 0], 0.5],
      ["sign/Tri", undefined, "static", [0, 4, 0], [0, 1, 2]],
    ],
  });

  const claimed = await page.evaluate(() => {
    const [low, high] = [() => game.look(level, -4, 1), () => game.look(level, -4, 5)];
    const before = [low(), high()];
    const gate = level.claim("Gate");
    const unmoved = low();
    gate.position.y = 4;
    const raised = [low(), high(), level.colliders()[1].position];
    level.find("Gate").position.y = 0;
    const leaf = gate.getObjectByName("Leaf");
    const lowered = [
      gate.position.y,
      leaf.children[0] instanceof game.THREE.Mesh,
      level.claim("Leaf") === leaf,
    ];
    level.find("Gate").free();
    return { before, unmoved, raised, lowered, freed: [low(), gate.parent] };
  });
  expect(claimed).toEqual({
    before: [red, BACKGROUND],
    unmoved: claimed.before[0],
    raised: [BACKGROUND, red, [-4, 5, 0]],
    lowered: [0, true, true],
    freed: [BACKGROUND, null],
  });
  expect([served.filter((path) => path.includes("rapier")), errors]).toEqual([[], []]);
});

test("it steps physics and scripts with the game's own three, changes scene, and leaves nothing behind", async () => {
  const { page, errors } = await openGame(YARD);
  const result = await page.evaluate(async () => {
    const { THREE, renderer, scene } = game;
    const camera = new THREE.PerspectiveCamera().translateZ(20);
    const onGpu = () => ({
      ...renderer.info.memory,
      programs: renderer.info.programs.filter(({ type }) => type !== "MeshDepthMaterial").length,
    });
    async function visit() {
      const level = await game.load({ simulate: true });
      const [rung, scenes, ball] = [[], [], level.claim("ball")];
      level.on("rang", (value, sender) => rung.push([value instanceof THREE.Vector3, sender.id]));
      level.onLoad(() => scenes.push(level.scene));
      for (let frame = 0; frame < 120; frame++) level.update(camera, 1 / 60);
      renderer.render(scene, camera);
      const seen = { height: ball.position.y, fog: scene.fog?.near, busy: onGpu() };
      const refusal = await level.open("three.scene.json").catch(({ message }) => message);
      await level.open("two.scene.json");
      level.update(camera);
      const after = [level.find("other").id, level.find("ball"), scene.fog];
      level.dispose();
      return { ...seen, rung, scenes, refusal, after, left: [scene.children.length, onGpu()] };
    }
    return [await visit(), await visit()];
  });
  expect(result[0]).toMatchObject({
    height: expect.closeTo(0, 1),
    fog: 50,
    rung: [[true, "ball"]],
    scenes: ["scenes/main.scene.json", "two.scene.json"],
    refusal: expect.stringContaining("three.scene.json is not in the game"),
    after: ["other", undefined, null],
  });
  // three keeps a lookup texture and its shadow programs for itself.
  expect(result[0].busy.geometries).toBeGreaterThan(3);
  expect(result[0].left).toEqual([0, { geometries: 0, textures: 1, programs: 0 }]);
  expect([result[1].left, errors]).toEqual([result[0].left, []]);
});

test("a reload fetches only what changed, and takes in other code", async () => {
  const { page, errors, served, folder, cook } = await openGame(YARD);
  await page.evaluate(async () => {
    const onChange = (listener) => void Object.assign(window, { changed: listener });
    window.level = await game.loadLevel({ url: "level/", onChange }, { renderer: game.renderer });
  });
  async function change(files) {
    writeFiles(folder, files);
    cook();
    served.length = 0;
    await page.evaluate(
      () =>
        new Promise((resolve) => {
          let calls = 0;
          level.onLoad(() => ++calls > 1 && resolve());
          changed();
        }),
    );
  }
  const { nodes, resources } = YARD;
  const other = { id: "other", instance: { path: "other.gltf" } };
  const scene = (...more) =>
    JSON.stringify({ plinth: 1, nodes: [...nodes.filter(({ id }) => id !== "sign"), ...more], resources });
  await change({ [MAIN_SCENE]: scene(other), "other.gltf": toGltf(triangle({ size: 2 })) });
  expect(served.map((path) => path.split(".").at(-1))).toEqual(["json", "json", "gltf"]);
  expect(await page.evaluate(() => [level.find("sign"), level.find("Tri").id])).toEqual([
    undefined,
    "other/Tri",
  ]);
  await change({ "scripts/bell.ts": YARD.files["scripts/bell.ts"].replace("440", "220") });
  const shown = await page.evaluate(() => [
    level.withComponent("Bell")[0].fields.pitch,
    level.root.children.length,
  ]);
  expect([shown, errors]).toEqual([[220, 1], []]);
});

test("a claimed sprite looks as it did, and wrong use is named", async () => {
  const { page } = await openGame({
    settings: FLAT,
    nodes: [sprite("tiles", "tiles.png", [0, 0], { region: [0, 4, 8, 8] })],
    files: { "tiles.png": png(["dd", "rg", "by"], 4) },
  });
  const result = await page.evaluate(async () => {
    const level = await game.load({ sky: false });
    const corners = () => [game.look(level, -2, 2), game.look(level, 2, -2)];
    const before = corners();
    level.claim("tiles");
    const why = (work) =>
      Promise.resolve()
        .then(work)
        .catch(({ message }) => message);
    const { renderer } = game;
    return [
      before,
      corners(),
      await why(() => level.claim("None")),
      await why(() => game.loadLevel("level", {})),
      await why(() => game.loadLevel("level", { renderer: { isWebGLRenderer: true } })),
      await why(() => game.loadLevel("elsewhere/", { renderer })),
      await why(() => level.dispose() ?? level.find("tiles")),
    ];
  });
  const corners = [ink("r"), ink("y")];
  const messages = [
    '"None" is no node',
    "needs the game's WebGLRenderer",
    "two copies of three",
    "elsewhere/registry.json could not be fetched",
    "has been disposed",
  ];
  expect(result).toEqual([corners, corners, ...messages.map((text) => expect.stringContaining(text))]);
});

test("draw gives the game's own objects the level's lamps and their shadows, and leaves the renderer as it was", async () => {
  const { page, errors } = await openGame({
    nodes: [
      { id: "dark", components: { Environment: { defaultSun: false, ambient: 0 } } },
      { id: "settings", components: { Rendering: { lampShadows: true, bloom: true } } },
      {
        id: "lamp",
        position: [0, 0, 4],
        components: { PointLight: { color: "#ff0000", intensity: 90, range: 20 } },
      },
    ],
  });
  const seen = await page.evaluate(async () => {
    const { THREE, renderer, scene, camera, load } = window.game;
    const level = await load({ sky: false });
    const mesh = (size) =>
      Object.assign(new THREE.Mesh(new THREE.PlaneGeometry(size, size), new THREE.MeshLambertMaterial()), {
        castShadow: true,
        receiveShadow: true,
      });
    const shade = mesh(1).translateZ(2);
    scene.add(mesh(12), shade);
    const stateOf = () => [
      renderer.autoClear,
      renderer.toneMapping,
      renderer.getRenderTarget(),
      renderer.renderBufferDirect,
    ];
    const before = stateOf();
    // Halfway to the lamp, its shadow lies twice as far out.
    const colors = [1.5, -1.5].flatMap((across) => {
      shade.position.x = across;
      level.update(camera);
      level.draw(scene, camera);
      return [3, -3, 7.5].map((x) => {
        const [gl, pixel] = [renderer.getContext(), new Uint8Array(4)];
        gl.readPixels((x + 8) * 4, 32, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
        return pixel[2] > 150 ? "background" : pixel[0] > 100 ? "lit" : "dark";
      });
    });
    return { colors, isSame: stateOf().every((value, at) => value === before[at]) };
  });
  expect(seen).toEqual({ colors: ["dark", "lit", "background", "lit", "dark", "background"], isSame: true });
  expect(errors).toEqual([]);
});
