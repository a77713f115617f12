import { test } from "vitest";
import { expectFeatureEverywhere, openLook, shape } from "./support/looks.ts";
import { dot, effect, emitter } from "./support/particles.ts";
import { shaded, shaderFile } from "./support/shaders.ts";

const material = (id, values) => ({ id, type: "Material", ...values });
const RED = material("red", { color: "#d03020" });
const MIRROR = material("mirror", { metalness: 1, roughness: 0 });
const BLOCK = shape(
  "block",
  [0, 0, 0],
  { size: [3, 3, 3], material: { res: "red" } },
  { rotation: [0, 25, 0] },
);
const setting = (name, value = true) => [
  "node.set",
  { ids: ["settings"], path: `components.Rendering.${name}`, value },
];

const FEATURES = {
  "cascaded sun shadows": {
    // They stand beyond the one map around the focus.
    nodes: [-14, 0, 14].map((x) => shape(`tower${x}`, [x, 0, -26], { size: [5, 14, 5] })),
    turnOn: setting("cascades"),
  },
  "lamp shadows": {
    nodes: [
      BLOCK,
      { id: "lamp", position: [-3.5, 2, 2], components: { PointLight: { intensity: 150, range: 14 } } },
    ],
    turnOn: setting("lampShadows"),
  },
  "ambient occlusion": {
    nodes: [BLOCK, { id: "sky", components: { Environment: { defaultSun: false, ambient: 2 } } }],
    turnOn: setting("ambientOcclusion"),
  },
  "contact shadows": {
    nodes: Array.from({ length: 14 }, (_, at) =>
      shape(`kerb${at}`, [at * 0.6 - 4, 0, 3], { size: [0.15, 0.12, 6] }),
    ),
    turnOn: setting("contactShadows"),
  },
  "soft particles": {
    nodes: [emitter("mist", { position: [0, 0.5, 0] })],
    resources: [effect([dot("#2040ff", { size: [4, 4], softness: 2 })], { loop: false })],
    from: { softParticles: false },
    prepare: async ({ run, page }) => {
      // An effect plays in the scene view only while it is selected.
      await run("selection.set", { ids: ["mist"] });
      // While it plays, the views never stop drawing, which makes every step slow.
      await run("particles.edit");
      await page.locator("[data-panel=particle-timeline]").getByRole("button", { name: "Pause" }).click();
    },
    turnOn: setting("softParticles"),
  },
  "shoreline foam": {
    nodes: [BLOCK, shape("pond", [0, 1, 0], { size: [9, 0.02, 9], material: { res: "water" } })],
    resources: [shaded("water", "water.shader.json")],
    files: {
      "water.shader.json": shaderFile(
        'surface(color: mix(#ffffff, #085a86, smoothstep(0.4, 0.8, depthGap)), alpha: 0.9, blend: "blend")',
      ),
    },
    from: { foam: false },
    turnOn: setting("foam"),
  },
  "screen-space reflections": {
    nodes: [BLOCK, shape("pool", [0, 0, 2], { size: [8, 0.02, 8], material: { res: "mirror" } })],
    turnOn: setting("reflections"),
  },
  "reflection probes": {
    nodes: [shape("ball", [0, 0, 0], { kind: "sphere", size: [4, 4, 4], material: { res: "mirror" } })],
    turnOn: ["node.add", { components: { ReflectionProbe: {} } }],
  },
  "cameras that render to a texture": {
    nodes: [
      shape("screen", [0, 0, 0], { size: [5, 3, 0.2], material: { res: "screen" } }),
      { ...BLOCK, position: [0, 0, -6] },
      {
        id: "spy",
        position: [4, 2, -1],
        rotation: [-10, 35, 0],
        components: { Camera: { textureSize: [96, 64] } },
      },
    ],
    resources: [material("screen", { cameraTexture: "yard" })],
    turnOn: ["node.set", { ids: ["spy"], path: "components.Camera.texture", value: "yard" }],
  },
  bloom: {
    nodes: [shape("ember", [0, 1, 0], { material: { res: "hot" } })],
    resources: [material("hot", { emissive: "#ff8020", glow: 12 })],
    turnOn: setting("bloom"),
  },
  "tone mapping": { nodes: [BLOCK], turnOn: setting("toneMapping", "agx") },
  multisampling: {
    nodes: [BLOCK],
    from: { antialiasing: "none" },
    turnOn: setting("antialiasing", "multisample"),
  },
  FXAA: { nodes: [BLOCK], from: { antialiasing: "none" }, turnOn: setting("antialiasing", "fast") },
};

/** A build costs as much as the rest of a test, and these reach the player by the same passes as the others. */
const BUILT_WHEN_THOROUGH = [
  "lamp shadows",
  "contact shadows",
  "screen-space reflections",
  "bloom",
  "tone mapping",
  "FXAA",
];

test.for(Object.keys(FEATURES))(
  "%s: the picture changes in every view, and a built player agrees",
  async (name) => {
    const { nodes, resources = [], files, from = {}, turnOn, prepare } = FEATURES[name];
    const look = await openLook({
      nodes: [...nodes, { id: "settings", components: { Rendering: from } }],
      resources: [RED, MIRROR, ...resources],
      files,
    });
    await prepare?.(look);
    const inPlayer = Boolean(process.env.PLINTH_THOROUGH) || !BUILT_WHEN_THOROUGH.includes(name);
    await expectFeatureEverywhere(look, () => look.run(...turnOn), { inPlayer });
  },
);
