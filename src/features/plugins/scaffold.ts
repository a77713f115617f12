import { titleCase } from "../../document/index.ts";
import { UserError } from "../../plugin/index.ts";
import type { FileSystem } from "../../project/index.ts";
import { PLUGINS_FOLDER } from "./project-plugins.ts";
import { scaffoldSources } from "./scaffold-sources.ts";

/** The name goes into ids and source text as it is, so it holds nothing that either would have to escape. */
export function pluginNameProblem(name: string): string | undefined {
  if (/^[a-z][a-z0-9]*([-_][a-z0-9]+)*$/i.test(name) && name.length <= 64) return undefined;
  return "A plugin's name starts with a letter, and has only letters, digits and single dashes, as in spawn-points.";
}

/** Writes a working plugin, and gives the paths of its files. `isTaken` says if an id is in use. */
export async function scaffoldPlugin(
  files: FileSystem,
  name: string,
  isTaken: (id: string) => boolean,
): Promise<string[]> {
  const problem = pluginNameProblem(name);
  if (problem) throw new UserError(problem);
  const folder = `${PLUGINS_FOLDER}/${name}/`;
  if ((await files.list()).some(({ path }) => path.toLowerCase().startsWith(folder.toLowerCase()))) {
    throw new UserError(`${folder} already exists. Choose another name.`);
  }
  const title = name.split(/[-_]/).map(titleCase).join(" ");
  const component = `${title.replaceAll(" ", "")}Marker`;
  if (isTaken(name) || isTaken(component)) {
    throw new UserError(`A plugin named "${name}" would replace a mode or component. Choose another name.`);
  }
  const sources = Object.entries(scaffoldSources({ name, title, component }));
  for (const [file, text] of sources)
    await files.write(folder + file, new TextEncoder().encode(text), "absent");
  return sources.map(([file]) => folder + file);
}
