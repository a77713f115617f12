// Each target makes one input from a seed and holds the product to its laws. It gives true if the input was taken,
// and false if it was refused with a clear error. Anything else is thrown.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { workerData } from "node:worker_threads";
import { headlessPlugins } from "../../src/apps/headless-plugins.ts";
import {
  decodeText,
  parseJsonKeepingAll,
  parseJsonText,
  readResourceFile,
  readScene,
  resourceTypeOfPath,
  writeResourceFile,
  writeScene,
} from "../../src/document/index.ts";
import { Editor } from "../../src/editor/index.ts";
import { parseEntry } from "../../src/features/inspector/arithmetic.ts";
import { checkWholeProject } from "../../src/features/problems/whole-project.ts";
import { compileGraph, graphToText, textToGraph } from "../../src/features/shaders/compiler.ts";
import { PRESET_TEXTS } from "../../src/features/shaders/presets.ts";
import { Registry, UserError } from "../../src/plugin/index.ts";
import { blockNameOfPath, blockPath, decodeBlock, encodeBlock } from "../../src/project/block-file.ts";
import { blockNameOf } from "../../src/project/block-hash.ts";
import { MemoryFileSystem, Project } from "../../src/project/index.ts";
import { arithmetic, jsonValue, resourceRecord, sceneContent, shaderText, untidyJson } from "./grammars.ts";
import { mutateBytes, mutateFile, mutateText } from "./mutations.ts";

const MAIN = "scenes/main.scene.json";
const FOLDER = join(workerData.root, "test/fixtures/format-1");
const FILES = Object.fromEntries(
  readdirSync(FOLDER, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .sort()
    .map((path) => [relative(FOLDER, path).replaceAll("\\", "/"), new Uint8Array(readFileSync(path))]),
);
const registry = new Registry(headlessPlugins);
const PATHS = Object.keys(FILES);
const SCENES = PATHS.filter((path) => path.endsWith(".scene.json"));
const RESOURCES = PATHS.filter((path) => resourceTypeOfPath(registry, path));
const BLOCKS = PATHS.filter(blockNameOfPath);
const ASSETS = PATHS.filter((path) => /^(assets|prefabs)\//.test(path));
const jsonBytes = (value) => Buffer.from(JSON.stringify(value));

/** Undefined after a UserError whose message has `place` in it. */
function attempt(place, read) {
  try {
    return read();
  } catch (error) {
    if (error instanceof UserError && error.message.includes(place)) return undefined;
    throw error;
  }
}

/** What is read must be written in a form that reads back the same. */
function isRewritten(path, bytes, rewrite) {
  const once = attempt(path, () => rewrite(decodeText(bytes, path)));
  if (once !== undefined) assert.equal(rewrite(once), once);
  return once !== undefined;
}

function json(chance, show) {
  const value = jsonValue(chance);
  let repeats = 0;
  const text = show(untidyJson(chance, value, () => chance.oneIn(12) && ++repeats));
  assert.equal(JSON.stringify(parseJsonText(text, "a.json")), JSON.stringify(value));
  const kept = JSON.stringify(parseJsonKeepingAll(text, "a.json").value);
  assert.equal(kept.split('"earlier"').length - 1, repeats);
  const damaged = show(mutateText(chance, text));
  return attempt("a.json", () => parseJsonKeepingAll(damaged, "a.json")) !== undefined;
}

function scene(chance, show) {
  const bytes = chance.oneIn(3)
    ? jsonBytes(sceneContent(chance, registry, ASSETS))
    : mutateFile(chance, FILES[chance.pick(SCENES)]);
  return isRewritten(MAIN, show(bytes), (text) => {
    const { document, sceneId } = readScene(registry, text, MAIN);
    return writeScene(registry, document, sceneId);
  });
}

function resource(chance, show) {
  const path = chance.pick(RESOURCES);
  const bytes = chance.oneIn(3)
    ? jsonBytes({ plinth: 1, ...resourceRecord(chance, registry, ASSETS) })
    : mutateFile(chance, FILES[path]);
  return isRewritten(path, show(bytes), (text) =>
    writeResourceFile(registry, readResourceFile(registry, text, path)),
  );
}

function sideFile(chance, show) {
  const path = chance.pick(BLOCKS);
  const bytes = show(mutateBytes(chance, FILES[path]));
  const read = (file) => decodeBlock(blockNameOfPath(path), path, file).block;
  const block = attempt(path, () => read(bytes));
  if (block) assert.deepEqual(block, read(FILES[path]));
  return block !== undefined;
}

const SHADER_PIECES = [
  ...'()[]{},.:;=-"#\\\n',
  "//",
  "layout {",
  "comment c ",
  "file(",
  "1e999",
  "(".repeat(200),
];
const NO_FILES = { registry, read: async () => undefined, resolve: async () => undefined };

async function shader(chance, show) {
  const sound = chance.oneIn(4) ? chance.pick(Object.values(PRESET_TEXTS)) : shaderText(chance);
  const text = show(chance.oneIn(2) ? sound : mutateText(chance, sound, SHADER_PIECES));
  const { graph } = attempt("Line ", () => textToGraph(text)) ?? {};
  if (!graph) return false;
  await compileGraph(NO_FILES, "a.shader.json", "shader", graph);
  assert.equal(textToGraph(graphToText(graph)).graph.nodes.length, graph.nodes.length);
  return true;
}

function number(chance, show) {
  const [sound, value] = arithmetic(chance);
  const read = (text) => attempt("", () => parseEntry(show(text))(1));
  if (Number.isFinite(value) && Math.abs(value) < 1e300) {
    const result = read(sound);
    assert.ok(Math.abs(result - value) <= Math.abs(value) * 1e-13, `${result} is not ${value}`);
  }
  const result = read(mutateText(chance, sound, [..."+-*/^()=.,eπ−×٣", "pi", "rad", "constructor", "1e999"]));
  assert.ok(result === undefined || Number.isFinite(result));
  return result !== undefined;
}

/** A block whose content is damaged and whose name is right for it, as a faulty tool might write one. */
function withDamagedBlock(chance) {
  const path = chance.pick(BLOCKS);
  const { block, stride } = decodeBlock(blockNameOfPath(path), path, FILES[path]);
  const damaged = mutateBytes(chance, block);
  const name = blockNameOf(damaged);
  const text = decodeText(FILES[MAIN], MAIN).replace(blockNameOfPath(path), name);
  return { [MAIN]: Buffer.from(text), [blockPath(name)]: encodeBlock(damaged, stride) };
}

/** The product reports what its loaders and checks throw, so a programming error shows only by its words. */
const UNCLEAR =
  /Cannot (read|set|convert|destructure|use)|is not (a function|iterable|defined)|call stack|Invalid (typed array|array|string) length|out(side the| of) bounds|check failed to run|NaN|\bundefined\b|\[object /;

/** One file of a project that uses every type is damaged. The project is checked, opened and exported. */
async function project(chance, show) {
  const path = chance.pick(PATHS.filter((one) => /\.(json|gltf)$/.test(one)));
  const changed = chance.either(
    () => ({ [path]: mutateFile(chance, FILES[path]) }),
    () => ({ [path]: mutateFile(chance, FILES[path]) }),
    () => ({ [MAIN]: mutateFile(chance, FILES[MAIN]) }),
    () => ({ [MAIN]: jsonBytes(sceneContent(chance, registry, ASSETS)) }),
    () => withDamagedBlock(chance),
  );
  show(
    Object.entries(changed)
      .map(([name, bytes]) => `${name}: ${Buffer.from(bytes)}`)
      .join("\n"),
  );
  const messages = [];
  try {
    const own = new Registry(headlessPlugins);
    const editor = new Editor(
      own,
      await Project.open(own, new MemoryFileSystem({ ...FILES, ...changed })),
      {},
    );
    editor.log.added.subscribe(({ message }) => messages.push(message));
    for (const { message } of await checkWholeProject(editor)) messages.push(message);
    await editor.run("scene.open", { path: MAIN });
    await editor.run("scene.export", { path: "level.glb" });
    return true;
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    messages.push(error.message);
    return false;
  } finally {
    assert.deepEqual([...new Set(messages.filter((message) => UNCLEAR.test(message)))], []);
  }
}

export const TARGETS = { json, scene, resource, sideFile, shader, number, project };
