import { constants, copyFile, mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { FORMAT_VERSION } from "../../document/index.ts";
import { newSceneId } from "../../editor/index.ts";
import { messageOf, UserError } from "../../plugin/index.ts";
import { hasSuffix, MANIFEST_FILE, readManifest, SCENE_SUFFIX } from "../../project/index.ts";
import { diskError, errorCode } from "./disk-errors.ts";
import { setUpGit } from "./git-setup.ts";
import { TEMPLATES_FOLDER } from "./installation.ts";
import { NodeFileSystem } from "./node-file-system.ts";
import { PROJECT_CONFIG, writeScriptTypes } from "./script-types.ts";

export const TEMPLATES = ["blank", "sample"];

/** A folder with only these in it is as good as empty: it was just made by git or looked at in the Finder. */
const HARMLESS = [".git", ".DS_Store"];

export async function createProject(folder: string, template: string): Promise<void> {
  if (!TEMPLATES.includes(template)) throw new UserError(`There is no template "${template}".`);
  try {
    await refuseUnlessEmpty(folder);
    await copyTemplate(await NodeFileSystem.open(join(TEMPLATES_FOLDER, template)), folder);
  } catch (error) {
    throw diskError("write", folder, error);
  }
  // The project is whole without git.
  await setUpGit(folder).catch((error: unknown) =>
    console.error(`warning: ${messageOf(error)} To merge scenes by node, run "plinth setup-git" later.`),
  );
}

async function refuseUnlessEmpty(folder: string): Promise<void> {
  const names = await readdir(folder).catch((error: unknown) => {
    if (errorCode(error) === "ENOENT") return [];
    throw error;
  });
  if (names.every((name) => HARMLESS.includes(name))) return;
  throw new UserError(`${folder} is not empty. Choose a new folder, so that nothing is overwritten.`);
}

async function copyTemplate(template: NodeFileSystem, folder: string): Promise<void> {
  const write = (path: string, text: string): Promise<void> =>
    writeFile(join(folder, path), text, { flag: "wx" });
  for (const { path } of await template.list()) {
    const source = join(template.root, path);
    await mkdir(dirname(join(folder, path)), { recursive: true });
    if (hasSuffix(path, SCENE_SUFFIX)) await write(path, withNewId(await readFile(source, "utf8")));
    else if (path !== MANIFEST_FILE) await copyFile(source, join(folder, path), constants.COPYFILE_EXCL);
  }
  // It is not in the templates, because npm leaves files of this name out of a package.
  await write(".gitignore", ".plinth/\n/build/\n");
  const { entry, scenes } = await readManifest(template);
  const manifest = {
    plinth: FORMAT_VERSION,
    name: basename(resolve(folder)),
    entry,
    ...(scenes.length > 0 && { scenes }),
  };
  await write(MANIFEST_FILE, `${JSON.stringify(manifest, null, 2)}\n`);
  await write("tsconfig.json", PROJECT_CONFIG);
  await writeScriptTypes(await NodeFileSystem.open(folder));
}

/** Scenes get copied between projects, so two projects must not start with one id. */
function withNewId(sceneText: string): string {
  return sceneText.replace(/"scn_\w+"/, JSON.stringify(newSceneId()));
}
