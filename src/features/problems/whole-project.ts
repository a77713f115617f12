import {
  createSceneDocument,
  type Document,
  decodeText,
  linesOfListItems,
  nodeTable,
  outerId,
  parseJsonText,
  readResourceFile,
  readScene,
  resourceTable,
  resourceTypeOfPath,
  type Table,
} from "../../document/index.ts";
import type { Editor } from "../../editor/index.ts";
import { messageOf, UserError } from "../../plugin/index.ts";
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

async function checkDocument(editor: Editor, files: FileProblems, document: Document): Promise<Problem[]> {
  const { registry, project } = editor;
  const scene = new Scene(registry, document, project.templates, project.assets);
  const problems = new SceneProblems(scene, files);
  await finish(problems, files, project.work);
  problems.dispose();
  const found = problems.list().map((problem) => withNodeName(problem, scene));
  scene.dispose();
  return found;
}

async function checkScene(editor: Editor, files: FileProblems, path: string): Promise<Problem[]> {
  const text = await readText(editor, path);
  const { document } = readScene(editor.registry, text, path);
  const problems = await checkDocument(editor, files, document);
  return withLines(problems, text, document).map((problem) => ({ path, ...problem }));
}

/** As a scene of no nodes, so that it meets the checks of inline resources. */
async function checkResourceFile(editor: Editor, files: FileProblems, path: string): Promise<Problem[]> {
  const { registry } = editor;
  const text = await readText(editor, path);
  const { main, inline } = readResourceFile(registry, text, path);
  // The main record goes last, so that the others have their places in the file's list.
  const records = new Map([...inline, main].map((record) => [record.id, record]));
  const document = createSceneDocument(registry, new Map([[resourceTable, records]]));
  const problems = withLines(await checkDocument(editor, files, document), text, document);
  return problems.map(({ resource, ...problem }) => ({
    path,
    ...problem,
    ...(resource !== undefined && resource !== main.id && { resource }),
  }));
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
  else if (isResource || hasSuffix(path, SIDECAR_SUFFIX)) parseJsonText(await readText(editor, path), path);
}

/** A reader's error begins with the file, and then the line and the record if it knows them. */
const PLACE_IN_ERROR = /^:(\d+)(?::\d+)?: (?:(node|resource) "([^"]+)": )?/;

export function unreadable(path: string, error: unknown): Problem {
  const message = messageOf(error);
  const [, line, kind, id] =
    (message.startsWith(path) && PLACE_IN_ERROR.exec(message.slice(path.length))) || [];
  const place = { ...(line && { line: Number(line) }), ...(kind && { [kind]: id }) };
  return { severity: "error", check: "unreadable-file", path, ...place, message };
}

/** Checks the project's files as they are on disk, in order of path. */
export async function checkWholeProject(editor: Editor): Promise<Problem[]> {
  const files = new FileProblems(editor);
  // A check of the project can't wait for the files that it asks for, so it is asked again once they are there.
  findProjectProblems(editor, () => undefined);
  await editor.project.work.loaded();
  const found = [findProjectProblems(editor, () => undefined)];
  for (const path of [...editor.project.listing.value.keys()].sort()) {
    try {
      if (hasSuffix(path, SCENE_SUFFIX) || path === editor.project.manifest.entry)
        found.push(await checkScene(editor, files, path));
      else {
        await tryReading(editor, path);
        if (resourceTypeOfPath(editor.registry, path))
          found.push(await checkResourceFile(editor, files, path));
      }
    } catch (error) {
      found.push([unreadable(path, error)]);
    }
  }
  return found.flat();
}
