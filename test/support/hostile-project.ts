import { track } from "./animation.ts";
import { GLSL, HOSTILE_TEXTS, MARKUP, PROTOTYPE_KEYS, SHELL } from "./hostile-text.ts";
import { floats, model, toGlb } from "./models.ts";
import { scriptText } from "./runs.ts";
import { shaderFile } from "./shaders.ts";
import { png } from "./sprites.ts";

const byText = (value) => Object.fromEntries(HOSTILE_TEXTS.map((text, index) => [text, value(index, text)]));
const resource = (type, values) => JSON.stringify({ plinth: 1, type, ...values });

/** As near to markup and shell as every system's file names allow. */
export const FOLDER = "__proto__/$(touch ran) `id` & &lt;b&gt; #1 100%25 'a'";
const inFolder = (name) =>
  `${FOLDER}/${process.platform === "win32" ? "" : '<img src=x class="planted"> '}${name}`;
export const PATHS = {
  model: inFolder("constructor.glb"),
  image: inFolder("toString.png"),
  shader: inFolder("a.shader.json"),
  material: inFolder("a.material.json"),
  blackboard: "constructor/toString.blackboard.json",
  clip: inFolder("a.animation-clip.json"),
  prefab: inFolder("a.scene.json"),
  text: "toString",
};

/** A skinned triangle with a bone, a clip and a morph target named by each text. */
function namedModel() {
  const count = HOSTILE_TEXTS.length;
  const identity = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
  const joints = HOSTILE_TEXTS.map((_, index) => index + 1);
  return toGlb(
    model({
      accessors: [
        ["VEC3", floats(0, 0, 0, 1, 0, 0, 0, 1, 0)],
        ["VEC4", new Uint8Array(12)],
        ["VEC4", floats(1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0)],
        ["MAT4", floats(...joints.flatMap(() => identity))],
        ["SCALAR", floats(0, 1)],
        ["VEC3", floats(0, 0, 0, 0, 2, 0)],
      ],
      scenes: [{ nodes: [0, 1] }],
      nodes: [
        { name: "Body", mesh: 0, skin: 0 },
        ...HOSTILE_TEXTS.map((name, index) => ({
          name,
          children: index + 1 < count ? [index + 2] : undefined,
        })),
      ],
      materials: [{ name: GLSL }],
      meshes: [
        {
          name: MARKUP,
          extras: { targetNames: HOSTILE_TEXTS },
          primitives: [
            {
              attributes: { POSITION: 0, JOINTS_0: 1, WEIGHTS_0: 2 },
              material: 0,
              targets: HOSTILE_TEXTS.map(() => ({ POSITION: 0 })),
            },
          ],
        },
      ],
      skins: [{ joints, inverseBindMatrices: 3 }],
      animations: HOSTILE_TEXTS.map((name, index) => ({
        name,
        samplers: [{ input: 4, output: 5 }],
        channels: [{ sampler: 0, target: { node: index + 1, path: "translation" } }],
      })),
    }),
  );
}

export const PARAMETERS = [...PROTOTYPE_KEYS, "gl_FragColor", "discard"];

/** A shader with these parameters, and with `note` on a node and as a comment. */
export function shaderWith(parameters, note) {
  const lines = parameters.map((name) => `${name} = floatParam(1)`);
  const graph = JSON.parse(shaderFile(`${lines.join("\n")}\nsurface(color: ${parameters.join(" * ")})`));
  const nodes = graph.nodes.map((node) => ({ ...node, note }));
  return JSON.stringify({
    ...graph,
    nodes,
    comments: [{ id: "words", text: note, at: [0, 300], size: [300, 90] }],
  });
}

/** It counts what it finds under each text, and moves its node that far. */
const SCRIPT = scriptText(
  "Reader",
  "fields: { table: field.map({ of: field.number() }), motto: field.string() },",
  `ready(self) {
    const { world } = self;
    const board = world.blackboard(${JSON.stringify(PATHS.blackboard)});
    for (const text of ${JSON.stringify(HOSTILE_TEXTS)}) {
      console.log(text);
      board.add(text, 1);
      world.on(text, () => { self.position.x += 1; });
      world.emit(text);
      const found = [
        world.find(text) !== undefined,
        world.inGroup(text).length === 1,
        board.get(text) === 1,
        self.fields.table[text] === 1,
        world.find("actor").animator.clipNames.includes(text),
        world.find("lift").animator.clipNames.includes(text),
      ];
      self.position.y += found.filter(Boolean).length;
    }
    board.set("title", self.fields.motto);
  },
  input(self) { throw new Error(self.fields.motto); },`,
);

const BODY = { RigidBody: { type: "kinematic" }, Collider: { shape: "sphere" } };
const idFor = (text, index) => (PROTOTYPE_KEYS.includes(text) ? text : `named${index}`);

export const HOSTILE_PROJECT = {
  nodes: [
    ...HOSTILE_TEXTS.map((text, index) => ({
      id: idFor(text, index),
      name: text,
      groups: [text],
      position: [index, 0, -3],
      components: { Shape: { material: { res: idFor(text, index) } } },
    })),
    {
      id: "eye",
      position: [0, 2, 9],
      components: { Camera: {}, Interface: { document: { path: "hud.ui.html" } } },
    },
    { id: "shaded", parent: "__proto__", components: { Shape: { material: { path: PATHS.material } } } },
    { id: "sign", components: { Text: { text: MARKUP } } },
    {
      id: "actor",
      instance: { path: PATHS.model },
      overrides: { Body: { components: { Morph: { weights: byText(() => 0.1) } } } },
      components: { Animator: { autoplay: "__proto__" } },
    },
    {
      id: "placed",
      instance: { path: PATHS.prefab },
      overrides: Object.fromEntries(PROTOTYPE_KEYS.map((id) => [id, { position: [0, 5, 0] }])),
    },
    {
      id: "lift",
      components: {
        ...BODY,
        Animator: { autoplay: "__proto__", clips: byText(() => ({ path: PATHS.clip })) },
      },
    },
    { id: "reader", components: { ...BODY, Reader: { table: byText(() => 1), motto: MARKUP } } },
  ],
  resources: HOSTILE_TEXTS.map((text, index) => ({
    id: idFor(text, index),
    type: "Material",
    baseMap: { texture: { path: PATHS.image } },
  })),
  files: {
    "plinth.json": JSON.stringify({
      plinth: 1,
      name: MARKUP,
      entry: "scenes/main.scene.json",
      input: Object.fromEntries(PROTOTYPE_KEYS.map((name) => [name, ["KeyJ"]])),
    }),
    "scripts/reader.ts": SCRIPT,
    "hud.ui.html": `<meta name="blackboard" content="${PATHS.blackboard}"><p>{{title}}</p><b>{{__proto__}}</b>`,
    [PATHS.model]: namedModel(),
    [PATHS.image]: png(["rg"]),
    [PATHS.shader]: shaderWith(PARAMETERS, `${GLSL} ${MARKUP}`),
    [PATHS.material]: resource("Material", {
      shader: { path: PATHS.shader },
      parameters: Object.fromEntries(PARAMETERS.map((name) => [name, 0.5])),
    }),
    [PATHS.blackboard]: resource("Blackboard", {
      keys: { ...byText(() => ({ type: "number" })), title: { type: "text" } },
    }),
    [PATHS.clip]: resource("AnimationClip", {
      duration: 2,
      tracks: [track([], "position", [[0, [0, 0, -9]]])],
      events: [{ time: 0.1, signal: "tick", value: SHELL }],
    }),
    [PATHS.prefab]: JSON.stringify({ plinth: 1, nodes: PROTOTYPE_KEYS.map((id) => ({ id, name: "Inner" })) }),
    [PATHS.text]: MARKUP,
  },
};
