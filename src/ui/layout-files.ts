import { z } from "zod";
import { messageOf, UserError } from "../plugin/index.ts";
import { type FileSystem, writeLocalFile } from "../project/index.ts";
import { savedLayout } from "./saved-layout.ts";

export interface LayoutFile<T> {
  readonly path: string;
  readonly schema: z.ZodType<T>;
}

const toolAddress = z.object({ key: z.string(), tool: z.string(), path: z.string().optional() });

export const CURRENT_LAYOUT = {
  path: ".plinth/layout.json",
  schema: z.object({ plinth: z.literal(1), layout: savedLayout, tools: z.array(toolAddress).default([]) }),
};

/** A file of their own, so that nothing that happens to the current layout can take them along. */
export const NAMED_LAYOUTS = {
  path: ".plinth/named-layouts.json",
  schema: z.object({
    plinth: z.literal(1),
    layouts: z.array(z.object({ name: z.string(), layout: savedLayout })),
  }),
};

function describe(error: unknown): string {
  const issue = error instanceof z.ZodError ? error.issues[0] : undefined;
  if (!issue) return messageOf(error);
  return issue.path.length > 0 ? `${issue.path.join(".")}: ${issue.message}` : issue.message;
}

export class DamagedLayoutError extends UserError {}

/** Undefined if there is no such file. A damaged one is copied aside, since the next change overwrites it. */
export async function readLayoutFile<T>(
  files: FileSystem,
  { path, schema }: LayoutFile<T>,
): Promise<T | undefined> {
  const file = await files.read(path);
  if (!file) return undefined;
  try {
    return schema.parse(JSON.parse(new TextDecoder().decode(file.bytes)));
  } catch (error) {
    await files.write(`${path}.damaged`, file.bytes, "any");
    throw new DamagedLayoutError(`${path} is damaged (${describe(error)}). A copy is in ${path}.damaged.`);
  }
}

export function writeLayoutFile<T>(files: FileSystem, file: LayoutFile<T>, content: T): Promise<void> {
  return writeLocalFile(files, file.path, `${JSON.stringify(content)}\n`);
}
