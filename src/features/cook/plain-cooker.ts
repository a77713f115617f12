import {
  type CookContext,
  type CookedFile,
  findTemplateLoader,
  noteWhatWasLoaded,
} from "../../project/index.ts";
import { loadersFor } from "./findings.ts";

/** Loads the file as the game will, which finds both the damage in it and the side files that it needs. */
export async function cookAsItIs(context: CookContext): Promise<CookedFile> {
  const { path, bytes, files, project } = context;
  const template = await findTemplateLoader(project.registry, path)?.load(path, files, project);
  const loaders = loadersFor(project, path);
  const failures: unknown[] = [];
  for (const loader of loaders) {
    context.use(loader.type.name, "its format");
    await loader.load(path, files, project).catch((error: unknown) => failures.push(error));
  }
  // One image has several loaders, and only the reference to it knows which is meant.
  if (failures.length > 0 && failures.length === loaders.length) throw failures[0];
  await noteWhatWasLoaded(context, template);
  return { bytes };
}
