import { stat } from "node:fs/promises";
import { FORMAT_VERSION } from "../../document/index.ts";
import type { Editor } from "../../editor/index.ts";
import {
  type CodeUnit,
  type CookOptions,
  cook,
  type IncludedAsset,
  packageOf,
} from "../../features/cook/commands.ts";
import { projectScripts } from "../../features/scripts/commands.ts";
import { UserError } from "../../plugin/index.ts";
import { type CookedRegistry, REGISTRY_FILE } from "../../project/index.ts";
import { featuresFor, type GameFeatureName } from "../game-features.ts";
import {
  bundlePlugins,
  bundleScriptFiles,
  COMMAND_FILE,
  HEADLESS_ENTRIES,
  type NodeFileSystem,
  openEditor,
  packageVersion,
  RUNTIME_ENTRIES,
  SHIPPED,
} from "../node/index.ts";

export type Files = Map<string, Uint8Array<ArrayBuffer>>;

export interface CookedGame {
  readonly registry: CookedRegistry & { readonly features: readonly GameFeatureName[] };
  /** The registry and its packages, by their paths in the output. */
  readonly files: Files;
  readonly words: ReadonlySet<string>;
  readonly included: readonly IncludedAsset[];
  readonly warnings: readonly string[];
}

export interface GameCookOptions extends Pick<CookOptions, "onProgress"> {
  /** Leaves the scripts readable, for debugging. */
  readonly readable?: boolean;
}

async function pluginUnits(files: NodeFileSystem): Promise<CodeUnit[]> {
  return (await bundlePlugins(files, RUNTIME_ENTRIES, SHIPPED)).flatMap((bundle) => {
    if ("error" in bundle) throw new UserError(`The plugin "${bundle.name}" can't be built: ${bundle.error}`);
    return bundle.inputs.length > 0 ? [{ name: `plugins/${bundle.name}`, code: bundle.code }] : [];
  });
}

/** Each is bundled alone, so that what it leads to can be told from what the others do. */
function scriptUnits(editor: Editor, root: string): Promise<CodeUnit[]> {
  return Promise.all(
    editor.service(projectScripts).all.map(async ({ path, schema }) => ({
      name: path,
      component: schema.name,
      code: (await bundleScriptFiles(root, [path], SHIPPED)).bundle?.code ?? "",
    })),
  );
}

async function toolchainOf(files: NodeFileSystem): Promise<string> {
  const plugins = await bundlePlugins(files, HEADLESS_ENTRIES);
  return JSON.stringify([packageVersion(), (await stat(COMMAND_FILE)).mtimeMs, plugins]);
}

/** The module that the runtime imports. Its bundles are functions, which it gives the game's own libraries. */
async function codeModule(root: string, units: readonly CodeUnit[], readable: boolean): Promise<string> {
  const paths = units.filter(({ component }) => component).map(({ name }) => name);
  const scripts = (await bundleScriptFiles(root, paths.sort(), readable ? {} : SHIPPED)).bundle?.code;
  const plugins = units
    .filter(({ component }) => !component)
    .map(({ name, code }) => `[${JSON.stringify(name)}, ${code}]`);
  return `export const plugins = [${plugins.join(", ")}];\nexport const scripts = ${scripts};\n`;
}

/** Runs the project's plugins and the top levels of its scripts, and cooks what is saved. It writes only its cache. */
export async function cookGame(
  folder: string,
  { readable = false, ...options }: GameCookOptions,
): Promise<CookedGame> {
  const editor = await openEditor(folder, { needsCode: true });
  const { project } = editor;
  const disk = project.files as NodeFileSystem;
  const code = [...(await pluginUnits(disk)), ...(await scriptUnits(editor, disk.root))];
  const cooked = await cook(project, { ...options, code, toolchain: await toolchainOf(disk) });
  const files: Files = new Map(cooked.packages);
  const module = new TextEncoder().encode(await codeModule(disk.root, cooked.code, readable));
  const codePackage = cooked.code.length > 0 ? await packageOf(module, "code.js") : undefined;
  if (codePackage) files.set(codePackage.file, module);
  const { name, input } = project.manifest;
  const { entry, assets, words, included, warnings } = cooked;
  const features = featuresFor(words);
  const registry = {
    plinth: FORMAT_VERSION,
    name,
    entry,
    input,
    features,
    ...(codePackage && { code: codePackage }),
    assets,
  };
  files.set(REGISTRY_FILE, new TextEncoder().encode(`${JSON.stringify(registry)}\n`));
  return { registry, files, words, included, warnings };
}
