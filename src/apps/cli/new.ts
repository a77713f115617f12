import { resolve } from "node:path";
import { createProject, openEditor } from "../node/index.ts";

function howToOpen(folder: string): string {
  return `plinth ${/^[\w./\\:-]+$/.test(folder) ? folder : `"${folder}"`}`;
}

export async function newProject(folder: string, { template }: { readonly template: string }): Promise<void> {
  await createProject(folder, template);
  console.log(resolve(folder));
  console.error(`Made a project. Open it with: ${howToOpen(folder)}`);
}

export async function newPlugin(folder: string, name: string): Promise<void> {
  const editor = await openEditor(folder, { safe: true });
  for (const path of (await editor.run("plugin.new", { name })) as string[]) console.log(path);
  console.error(`Made a plugin. See it with: ${howToOpen(folder)}`);
}
