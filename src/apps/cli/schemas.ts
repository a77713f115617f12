import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import {
  fileSchema,
  type JsonObject,
  resourceFileSchema,
  resourceSuffix,
  resourceTypes,
  sceneFileSchema,
  TEXT_LIST_SCHEMA,
} from "../../document/index.ts";
import type { Registry } from "../../plugin/index.ts";
import { diskError, NodeFileSystem, openEditor } from "../node/index.ts";

const MANIFEST = fileSchema("Plinth project", {
  name: { type: "string" },
  entry: { type: "string", description: "The scene that opens first" },
  scenes: { ...TEXT_LIST_SCHEMA, description: "The scenes that belong to the game, in order" },
  include: {
    ...TEXT_LIST_SCHEMA,
    description: "Files and folders that a build holds even if nothing refers to them",
  },
  plugins: { ...TEXT_LIST_SCHEMA, description: "The names of npm packages" },
  input: { type: "object", additionalProperties: TEXT_LIST_SCHEMA, description: "Each action's controls" },
});
const SIDECAR = fileSchema("Plinth sidecar", { id: { type: "string" }, import: { type: "object" } });

/** By the part of a file's name that says its kind. */
function schemasOf(registry: Registry): [string, JsonObject][] {
  const resources = registry
    .all(resourceTypes)
    .map((type): [string, JsonObject] => [
      resourceSuffix(type.name).slice(1, -".json".length),
      resourceFileSchema(registry, type),
    ]);
  return [["plinth", MANIFEST], ["scene", sceneFileSchema(registry)], ["meta", SIDECAR], ...resources];
}

export async function writeSchemas(
  folder: string,
  { output, safe }: { readonly output: string; readonly safe?: boolean },
): Promise<void> {
  const { registry } = await openEditor(folder, { safe });
  await mkdir(output, { recursive: true }).catch((error: unknown) =>
    Promise.reject(diskError("write", output, error)),
  );
  const files = await NodeFileSystem.open(output);
  for (const [kind, schema] of schemasOf(registry)) {
    const name = `${kind}.schema.json`;
    await files.write(name, new TextEncoder().encode(`${JSON.stringify(schema, null, 2)}\n`), "any");
    console.log(join(output, name));
  }
}
