// Scenes and resource files ship as the same kind of JSON, less all that only an editor wants.
import {
  blockNamesIn,
  compareText,
  conflictsIn,
  type Document,
  decodeText,
  FORMAT_VERSION,
  isObject,
  type JsonObject,
  linesOfListItems,
  NO_FILE_ID,
  type NodeRecord,
  nodeTable,
  nodeText,
  type ResourceRecord,
  readResourceFile,
  readScene,
  resourceTable,
  resourceText,
  resourceTypeOfPath,
  settingsTable,
  withConflicts,
  writeResourceFile,
} from "../../document/index.ts";
import {
  analysers,
  blockNameOfPath,
  blockPath,
  type CookContext,
  type Cooker,
  decodeBlock,
  hasSuffix,
  SCENE_SUFFIX,
} from "../../project/index.ts";
import { Scene } from "../../scene/index.ts";
import { type Holder, RecordReferences } from "./record-references.ts";

type Placed<T> = [record: T, holder: Holder];

/** By id, so that the order of the file decides nothing. */
function placed<T extends NodeRecord | ResourceRecord>(
  records: Iterable<T>,
  list: "nodes" | "resources",
  text: string,
): Map<string, Placed<T>> {
  let lines: readonly number[] | undefined;
  const entries = Array.from(records, (record, index): Placed<T> => {
    const via = list === "nodes" ? `node "${record.name || record.id}"` : `resource "${record.id}"`;
    const place = (): string => {
      lines ??= linesOfListItems(text).get(list) ?? [];
      return lines[index] === undefined ? via : `${via} (line ${lines[index]})`;
    };
    return [record, { via, place }];
  });
  return new Map(entries.sort(([a], [b]) => compareText(a.id, b.id)).map((entry) => [entry[0].id, entry]));
}

function withoutEditorKeys<T extends JsonObject>(record: T): T {
  if (record.locked === undefined && record.conflicts === undefined && !isObject(record.overrides))
    return record;
  const { locked: _locked, conflicts: _conflicts, overrides, ...rest } = record;
  const partials = Object.entries(isObject(overrides) ? overrides : {}).map(([id, partial]) => [
    id,
    isObject(partial) ? withoutEditorKeys(partial) : partial,
  ]);
  return { ...rest, ...(partials.length > 0 && { overrides: Object.fromEntries(partials) }) } as T;
}

/** An override holds only some of a component's values, and an analyser needs them all. */
async function analyseOverrides(
  context: CookContext,
  document: Document,
  nodes: Iterable<Placed<NodeRecord>>,
  references: RecordReferences,
): Promise<void> {
  const { registry, templates, assets, work } = context.project;
  const types = registry.all(analysers).flatMap((analyser) => ("type" in analyser ? analyser.type : []));
  const wanted = [...nodes].flatMap(([{ id, overrides = {} }, holder]) =>
    Object.entries(overrides).flatMap(([inner, partial]) =>
      Object.keys(isObject(partial?.components) ? partial.components : {})
        .filter((type) => types.includes(type))
        .map((type) => ({ id: `${id}/${inner}`, type, holder })),
    ),
  );
  if (wanted.length === 0) return;
  context.neverReuse();
  const scene = new Scene(registry, document, templates, assets);
  await work.loaded();
  for (const { id, type, holder } of wanted) {
    const stored = scene.node(id)?.record.components?.[type];
    if (stored) references.analyse("component", type, stored, holder);
  }
  scene.dispose();
}

export const sceneCooker: Cooker = {
  id: "scenes",
  takes: (path, { manifest }) => hasSuffix(path, SCENE_SUFFIX) || path === manifest.entry,
  async cook(context) {
    const { path, project } = context;
    const text = decodeText(context.bytes, path);
    const { document, warnings } = readScene(project.registry, text, path);
    const settings = document.get(settingsTable, "scene")?.values ?? {};
    const space = settings.space === "2d" ? "2d" : "3d";
    const nodes = placed(document.all(nodeTable).values(), "nodes", text);
    const resources = placed(document.all(resourceTable).values(), "resources", text);
    const references = new RecordReferences(
      context,
      (id) => nodes.has(id),
      (id) => resources.get(id),
    );
    for (const warning of warnings) context.warn(warning);
    for (const [record, { via }] of [...nodes.values(), ...resources.values()])
      if (conflictsIn(record).length > 0)
        context.warn(`${via} has a merge conflict, and is built as it stands.`);
    context.use(`space ${space}`, "its space");
    for (const node of nodes.values()) references.addNode(...node);
    // A script may put on a material that no node wears yet.
    const scripts = context.scriptText();
    for (const [id, resource] of resources)
      if (scripts.includes(`"${id}"`)) references.addResource(...resource);
    await analyseOverrides(context, document, nodes.values(), references);
    await references.follow();
    const nodeTexts = Array.from(nodes.values(), ([node]) =>
      nodeText(project.registry, references.withPaths(withoutEditorKeys(node))),
    );
    const resourceTexts = [...resources.values()]
      .filter(([{ id }]) => references.resources.has(id))
      .map(([resource]) => resourceText(project.registry, references.withPaths(withConflicts(resource, []))));
    const head = `"plinth":${FORMAT_VERSION},"space":"${space}"`;
    const cooked = `{${head},"nodes":[${nodeTexts.join()}],"resources":[${resourceTexts.join()}]}`;
    for (const side of Array.from(blockNamesIn(cooked), (name) => blockPath(name))) {
      if (!(await context.need({ path: side }, "its data")))
        context.refuse(`its data needs ${side}, which is missing.`);
    }
    return { bytes: new TextEncoder().encode(cooked), suffix: ".json" };
  },
};

export const blockCooker: Cooker = {
  id: "blocks",
  takes: (path) => blockNameOfPath(path) !== undefined,
  async cook({ path, bytes }) {
    decodeBlock(blockNameOfPath(path) as string, path, bytes);
    return { bytes };
  },
};

export const resourceCooker: Cooker = {
  id: "resources",
  takes: (path, { registry }) => resourceTypeOfPath(registry, path) !== undefined,
  async cook(context) {
    const { path, project } = context;
    const text = decodeText(context.bytes, path);
    const { main, inline } = readResourceFile(project.registry, text, path);
    const resources = placed(inline, "resources", text);
    const references = new RecordReferences(
      context,
      () => true,
      (id) => resources.get(id),
    );
    const via = `the ${main.type}`;
    references.addResource(main, { via, place: () => via });
    await references.follow();
    const cooked = writeResourceFile(project.registry, {
      main: { ...references.withPaths(main), id: NO_FILE_ID },
      inline: inline.filter(({ id }) => references.resources.has(id)).map((one) => references.withPaths(one)),
    });
    return { bytes: new TextEncoder().encode(cooked) };
  },
};
