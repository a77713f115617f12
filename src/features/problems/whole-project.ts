import {
  createSceneDocument,
  type Document,
  decodeText,
  lineOfKey,
  linesOfListItems,
  nodeTable,
  outerId,
  readResourceFile,
  readScene,
  resourceTable,
  resourceTypeOfPath,
  type Table,
} from "../../document/index.ts";
import type { Editor } from "../../editor/index.ts";
import { UserError } from "../../plugin/index.ts";
import {
  assetLoaders,
  findBySuffix,
  findTemplateLoader,
  hasSuffix,
  SCENE_SUFFIX,
  SIDECAR_SUFFIX,
} from "../../project/index.ts";
import { Scene } from "../../scene/index.ts";
import { FileProblems } from "./file-problems.ts";
import type { Problem } from "./problem.ts";
import { findProjectProblems } from "./project-problems.ts";
import { finish, SceneProblems } from "./scene-problems.ts";
import { checkSidecar, unclear, unreadable } from "./text-problems.ts";

async function readText({ project }: Editor, path: string): Promise<string> {
  const file = await project.files.read(path);
  if (!file) throw new UserError(`${path} does not exist.`);
  return decodeText(file.bytes, path);
}

/** A freshly read document has its records in the file's order. A node inside an instance gets the instance's line. */
function withLines(problems: readonly Problem[], text: string, document: Document): readonly Problem[] {
  if (problems.length === 0) return problems;
  const lists = linesOfListItems(text);
  const [nodes, resources] = [nodeTable, resourceTable].map(
    (table: Table) =>
      new Map(Array.from(document.all(table).keys(), (id, index) => [id, lists.get(table.name)?.[index]])),
  );
  return problems.map((problem) => {
    const { node, resource = "", path } = problem;
    const line = node === undefined ? resources?.get(resource) : nodes?.get(outerId(node));
    return line === undefined || path !== undefined ? problem : { line, ...problem };
  });
}

function withNodeName(problem: Problem, scene: Scene): Problem {
  const nodeName = problem.node && scene.node(problem.node)?.record.name;
  return nodeName ? { ...problem, nodeName } : problem;
}

async function checkDocument(
  editor: Editor,
  files: FileProblems,
  document: Document,
  inspect?: (scene: Scene) => void,
): Promise<Problem[]> {
  const { registry, project } = editor;
  const scene = new Scene(registry, document, project.templates, project.assets);
  const problems = new SceneProblems(scene, files);
  await finish(problems, files, project.work);
  problems.dispose();
  const found = problems.list().map((problem) => withNodeName(problem, scene));
  inspect?.(scene);
  scene.dispose();
  return found;
}

/** Adds the scenes that were read but not placed, as too large, and those in them. Each would take long to expand. */
function noteRefused(scene: Scene, paths: Set<string>): void {
  const waiting = [...scene.document.all(nodeTable).values()].filter(
    ({ id, instance }) => instance && scene.instanceState(scene.requireNode(id))?.status === "failed",
  );
  for (const { instance } of waiting) {
    const state = instance && scene.templates.stateOf(instance);
    const template = state?.status === "ready" ? state.content : undefined;
    if (!template?.scene || paths.has(template.scene.path)) continue;
    paths.add(template.scene.path);
    for (const { record } of template.nodes.values()) if (record.instance) waiting.push(record);
  }
}

async function checkScene(
  editor: Editor,
  files: FileProblems,
  path: string,
  refused: Set<string>,
): Promise<Problem[]> {
  const text = await readText(editor, path);
  const { document, textWarnings } = readScene(editor.registry, text, path);
  const problems = await checkDocument(editor, files, document, (scene) => noteRefused(scene, refused));
  return [
    ...unclear(path, textWarnings),
    ...withLines(problems, text, document).map((problem) => ({ path, ...problem })),
  ];
}

/** As a scene of no nodes, so that it meets the checks of inline resources. */
async function checkResourceFile(editor: Editor, files: FileProblems, path: string): Promise<Problem[]> {
  const { registry } = editor;
  const text = await readText(editor, path);
  const { main, inline, warnings } = readResourceFile(registry, text, path);
  // The main record goes last, so that the others have their places in the file's list.
  const records = new Map([...inline, main].map((record) => [record.id, record]));
  const document = createSceneDocument(registry, new Map([[resourceTable, records]]));
  const problems = withLines(await checkDocument(editor, files, document), text, document);
  const placed = problems.map(({ resource, ...problem }) => ({
    path,
    ...(resource === main.id && problem.path === undefined && lineOfField(text, problem)),
    ...problem,
    ...(resource !== undefined && resource !== main.id && { resource }),
  }));
  return [...unclear(path, warnings), ...placed];
}

/** The fields of a file's main record have a line each, and a problem's fix says which it is about. */
function lineOfField(text: string, { fixes = [] }: Problem): { line?: number } {
  const [key] = fixes.flatMap((fix) => ("path" in fix ? fix.path : []));
  const line = key === undefined ? undefined : lineOfKey(text, [key]);
  return line === undefined ? {} : { line };
}

/** Throws if the file is of a kind that Plinth reads, and can't be read. */
async function tryReading(editor: Editor, path: string): Promise<void> {
  const { registry, project } = editor;
  const isResource = resourceTypeOfPath(registry, path) !== undefined;
  // A project holds JSON of every purpose, so a loader that takes any JSON says nothing about one file.
  const loaders = registry
    .all(assetLoaders)
    .filter(({ suffixes }) => isResource || !suffixes.includes(".json"));
  const loader = findBySuffix(loaders, path);
  if (findTemplateLoader(registry, path)) await project.templates.load(path);
  else if (loader) await project.assets.load(loader.type, path);
}

async function checkFile(
  editor: Editor,
  files: FileProblems,
  path: string,
  refused: Set<string>,
): Promise<Problem[]> {
  const { registry, project } = editor;
  if (hasSuffix(path, SCENE_SUFFIX) || path === project.manifest.entry)
    return checkScene(editor, files, path, refused);
  if (hasSuffix(path, SIDECAR_SUFFIX)) return checkSidecar(registry, path, await readText(editor, path));
  await tryReading(editor, path);
  return resourceTypeOfPath(registry, path) ? checkResourceFile(editor, files, path) : [];
}

/** Checks the project's files as they are on disk, in order of path. */
export async function checkWholeProject(editor: Editor): Promise<Problem[]> {
  const files = new FileProblems(editor);
  // A check of the project can't wait for the files that it asks for, so it is asked again once they are there.
  findProjectProblems(editor, () => undefined);
  await editor.project.work.loaded();
  const { listing, manifest } = editor.project;
  const ofProject = findProjectProblems(editor, () => undefined);
  const found = new Map([...listing.value.keys()].sort().map((path): [string, Problem[]] => [path, []]));
  const refused = new Set<string>();
  // The entry scene goes first, as it is the likeliest to show which files place too much.
  for (const path of [...found.keys()].sort(
    (a, b) => Number(b === manifest.entry) - Number(a === manifest.entry),
  )) {
    if (refused.has(path)) continue;
    found.set(
      path,
      await checkFile(editor, files, path, refused).catch((error: unknown) => [unreadable(path, error)]),
    );
  }
  return [ofProject, ...found.values()].flat();
}
