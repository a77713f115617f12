import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { ROOT } from "../../scripts/processes.mjs";

const ENTRIES = { "plinth-editor": "library", "plinth-editor/editor": "library-editor" };
const OTHER_IMPORTS = { three: ["BoxGeometry", "Mesh", "MeshBasicMaterial"], react: ["useState"] };

/** What a page's prose says that its reader already has. */
const GIVEN = {
  Lift: 'const Lift = defineComponent({ name: "Lift", fields: { travel: field.number() } });',
  QuestList: "const QuestList = () => null;",
  moveLine: "const moveLine = (_line: number) => undefined;",
  addGuard: "declare const addGuard: (at: THREE.Vector3, radius: number) => void;",
  renderer:
    "declare const renderer: THREE.WebGLRenderer, scene: THREE.Scene, camera: THREE.Camera, timer: THREE.Timer;",
  coins: "const coins = 3;",
  hit: "declare const hit: { point: THREE.Vector3 };",
  gltf: "declare const gltf: { scene: { getObjectByName(name: string): THREE.Object3D } };",
  editor: "declare const editor: Editor, id: string;",
  level: 'declare const level: import("plinth-editor/runtime").Level;',
};

function exportsIn(file) {
  const source = readFileSync(file, "utf8");
  const listed = Array.from(source.matchAll(/^export (type )?\{([^}]*)\}/gm), ([, type = "", names]) =>
    names.split(",").map((name) => type + name.trim().replace(/\w+ as /, "")),
  );
  const passedOn = Array.from(source.matchAll(/^export \* from "(.+)"/gm), ([, path]) =>
    exportsIn(join(dirname(file), path)),
  );
  return [...listed, ...passedOn].flat().filter((name) => /\w$/.test(name) && name !== "type ");
}

const NAMES = {
  ...Object.fromEntries(
    Object.entries(ENTRIES).map(([entry, folder]) => [
      entry,
      exportsIn(join(ROOT, "src/apps", folder, "index.ts")),
    ]),
  ),
  ...OTHER_IMPORTS,
};

const lacks = (code, name) =>
  new RegExp(`(?<![\\w"/-]|[^.]\\.)${name}\\b`).test(code) &&
  !new RegExp(`(import [^;]*|const |function |interface )\\b${name}\\b`).test(code);

/** Adds the imports and the values that it uses and does not declare. */
function completed(code) {
  const given = Object.entries(GIVEN).flatMap(([name, line]) => (lacks(code, name) ? line : []));
  const whole = [...given, code].join("\n");
  const imports = Object.entries(NAMES).map(([entry, names]) => {
    const wanted = names.filter((name) => lacks(whole, name.replace("type ", "")));
    return wanted.length > 0 ? `import { ${wanted} } from "${entry}";` : "";
  });
  return [
    ...imports,
    whole.includes("THREE.") ? 'import type * as THREE from "three";' : "",
    whole,
    "export {};",
  ].join("\n");
}

function asPlugin(code) {
  if (code.includes("definePlugin(")) return code;
  const [imports, body] = [
    /^import .*$/gm,
    code.replace(/^defineCommand\((.*)\);/s, "context.add(commands, defineCommand($1));"),
  ];
  return `${body.match(imports)?.join("\n") ?? ""}\nexport default definePlugin({ activate(context) {\n${body.replace(imports, "")}} });`;
}

const asScript = (name, members) =>
  `export default defineComponent({ name: "${name.replaceAll("-", "_")}", ${members} });`;

function classify(name, code) {
  const named = /^\/\/ (scripts\/\S+)/.exec(code)?.[1];
  if (named) return { kind: "script", path: named, code };
  if (/^ready\(/.test(code))
    return { kind: "script", path: `scripts/${name}.ts`, code: asScript(name, code) };
  if (/^self\./.test(code))
    return { kind: "script", path: `scripts/${name}.ts`, code: asScript(name, `ready(self) {\n${code}}`) };
  if (/\bcontext\b|^defineCommand/.test(code))
    return { kind: "plugin", path: `plugins/${name}/editor.tsx`, code: asPlugin(code) };
  if (code.includes("plinth.run") && !code.includes("openProject")) {
    const program = `export default async (plinth: ScriptingApi) => {\n${code}await plinth.run("scene.save"); };`;
    return {
      kind: "command line",
      path: `programs/${name}.ts`,
      code: code.includes("export default") ? code : program,
    };
  }
  return {
    kind: "fragment",
    path: `fragments/${name}.tsx`,
    code: code.replace("../level/scripts/guard.ts", "../guard.ts"),
  };
}

/** Each block of TypeScript or JavaScript in the manual, as `{name, kind, path, code}`. */
export const EXAMPLES = readdirSync(join(ROOT, "docs"))
  .filter((page) => page.endsWith(".md"))
  .flatMap((page) =>
    Array.from(
      readFileSync(join(ROOT, "docs", page), "utf8").matchAll(/^```(?:tsx?|js)\n(.*?)^```/gms),
      ([, code], index) => {
        const name = `${page.replace(".md", "")}-${index + 1}`;
        return { name, ...classify(name, code) };
      },
    ),
  );

const GUARD = 'export default defineComponent({ name: "Guard", fields: { radius: field.number() } });';

export function filesOf(examples) {
  const files = [...examples, { path: "guard.ts", code: GUARD }];
  return Object.fromEntries(files.map(({ path, code }) => [path, completed(code)]));
}
