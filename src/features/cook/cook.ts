import { compareText } from "../../document/index.ts";
import { messageOf, UserError } from "../../plugin/index.ts";
import {
  type CookedAsset,
  MANIFEST_FILE,
  ownerOfSidecar,
  type Project,
  spellingIn,
} from "../../project/index.ts";
import { CookCache } from "./cook-cache.ts";
import { type Cooked, cookFile } from "./cook-file.ts";
import { type Edge, type Findings, findInCode, noFindings, pathWithin } from "./findings.ts";
import { findPlacingProblem } from "./placings.ts";
import { Oracle } from "./questions.ts";

/** A piece of the project's code, bundled with all that it imports. */
export interface CodeUnit {
  /** A script's path, or a plugin's name. */
  readonly name: string;
  readonly code: string;
  /** What a script declares. It ships if that is used. A plugin has none, and always ships. */
  readonly component?: string;
}

export interface CookOptions {
  readonly code: readonly CodeUnit[];
  /** Any text that changes when Plinth or a plugin does. */
  readonly toolchain: string;
  /** `total` grows as more is found. */
  onProgress?(done: number, total: number, path: string): void;
}

/** One link of the chain that leads to an asset. */
export interface Reason {
  readonly path: string;
  readonly via: string;
}

export interface IncludedAsset {
  readonly path: string;
  readonly size: number;
  /** The shortest chain from the project's settings. */
  readonly why: readonly Reason[];
  readonly reused: boolean;
}

export interface CookedProject {
  readonly entry: string;
  readonly assets: Readonly<Record<string, CookedAsset>>;
  /** By their names in `assets`. */
  readonly packages: ReadonlyMap<string, Uint8Array<ArrayBuffer>>;
  readonly code: readonly CodeUnit[];
  /** The names of the types, fields and formats in use, and the words of `code`. */
  readonly words: ReadonlySet<string>;
  readonly included: readonly IncludedAsset[];
  readonly warnings: readonly string[];
}

function describeChain(why: readonly Reason[]): string {
  return why.map(({ path, via }) => `${path} (${via})`).join(" → ");
}

/** The entry scene, the listed scenes, and the files that "include" names or has in its folders. */
function findRoots({ manifest, listing }: Project, entry: string): Findings {
  const findings = noFindings();
  const paths = [...listing.value.keys()].filter((path) => !ownerOfSidecar(path));
  const lists = { entry: [entry], scenes: manifest.scenes, include: manifest.include };
  for (const [key, list] of Object.entries(lists)) {
    for (const given of list) {
      const root = pathWithin(given);
      const [file, folder] = [root && spellingIn(listing.value, root), `${root}/`.normalize()];
      const found = paths.filter(
        (path) => path === file || (key === "include" && path.normalize().startsWith(folder)),
      );
      if (found.length === 0) findings.errors.push(`"${key}" lists ${given}, which is missing.`);
      for (const path of found) findings.edges.push({ path, via: `"${key}"` });
    }
  }
  return findings;
}

/** Breadth first, so that each asset is given its shortest reason. */
class Walk {
  readonly chains = new Map<string, readonly Reason[]>();
  readonly words = new Set<string>();
  readonly warnings: string[] = [];
  readonly errors: string[] = [];

  constructor(private readonly scriptsByComponent: ReadonlyMap<string | undefined, string>) {}

  take(path: string, { edges, words, warnings, errors }: Findings): void {
    const why = this.chains.get(path) ?? [];
    const reach = ({ path: next, via }: Edge): void =>
      void (this.chains.has(next) || this.chains.set(next, [...why, { path, via }]));
    const named = (message: string): string => (message.startsWith(path) ? message : `${path}: ${message}`);
    const chain = why.length > 0 ? `\n  reached by ${describeChain(why)} → ${path}` : "";
    edges.forEach(reach);
    for (const [word, via] of words) {
      const script = this.scriptsByComponent.get(word);
      if (script !== undefined) reach({ path: script, via });
      this.words.add(word);
    }
    this.warnings.push(...warnings.map(named));
    this.errors.push(...errors.map((message) => named(message) + chain));
  }
}

async function cookOrReuse(
  path: string,
  oracle: Oracle,
  cache: CookCache,
): Promise<[Cooked, reused: boolean]> {
  const file = await oracle.project.files.read(path);
  if (!file) throw new UserError(`${path} is missing.`);
  const kept = await cache.find(path, file);
  if (kept) return [kept, true];
  const cooked = await cookFile(path, file, oracle);
  cache.keep(path, cooked);
  return [cooked, false];
}

function assetOf({ outcome: { package: where, edges, sidecar } }: Cooked): CookedAsset {
  const needs = [...new Set(edges.filter(({ isLazy }) => !isLazy).map(({ path }) => path))].sort();
  return {
    ...where,
    ...(needs.length > 0 && { needs }),
    ...(Object.keys(sidecar).length > 0 && { sidecar }),
  };
}

const MOST_ERRORS = 20;

function failure(errors: readonly string[]): UserError {
  const more = errors.length > MOST_ERRORS ? [`…and ${errors.length - MOST_ERRORS} more.`] : [];
  return new UserError([...errors.slice(0, MOST_ERRORS), ...more].join("\n"));
}

/** Cooks all that the game can reach, from the files on disk. It throws with every broken reference and its chain. */
export async function cook(
  project: Project,
  { code, toolchain, onProgress }: CookOptions,
): Promise<CookedProject> {
  const { entry } = project.manifest;
  if (entry === undefined)
    throw new UserError(`${MANIFEST_FILE} names no "entry" scene for the game to start in.`);
  const units = new Map(code.map((unit) => [unit.name, unit]));
  const scripts = code.filter((unit) => unit.component !== undefined);
  const oracle = new Oracle(project, scripts.map((unit) => unit.code).join("\n"));
  const cache = await CookCache.open(oracle, toolchain);
  const walk = new Walk(new Map(scripts.map(({ component, name }) => [component, name])));
  const roots = findRoots(project, entry);
  for (const { name, component } of code) if (!component) roots.edges.push({ path: name, via: "a plugin" });
  walk.take(MANIFEST_FILE, roots);

  const files = new Map<string, Cooked>();
  const included: IncludedAsset[] = [];
  let done = 0;
  // A map visits what is added while it is being visited.
  for (const [path, why] of walk.chains) {
    onProgress?.(done++, walk.chains.size, path);
    const unit = units.get(path);
    try {
      const [cooked, reused] = unit ? [undefined, false] : await cookOrReuse(path, oracle, cache);
      if (cooked) files.set(path, cooked);
      walk.take(path, cooked?.outcome ?? findInCode(project, unit?.code ?? ""));
      included.push({ path, size: cooked?.bytes.length ?? unit?.code.length ?? 0, why, reused });
    } catch (error) {
      walk.take(path, { ...noFindings(), errors: [messageOf(error)] });
    }
  }
  await cache.save();
  const problem = findPlacingProblem(files);
  if (problem) walk.errors.push(problem);
  if (walk.errors.length > 0) throw failure(walk.errors);

  const sorted = [...files].sort(([a], [b]) => compareText(a, b));
  return {
    entry,
    assets: Object.fromEntries(sorted.map(([path, cooked]) => [path, assetOf(cooked)])),
    packages: new Map(sorted.map(([, { outcome, bytes }]) => [outcome.package.file, bytes])),
    code: code.filter(({ name }) => walk.chains.has(name)),
    words: walk.words,
    included: included.sort((a, b) => b.size - a.size || compareText(a.path, b.path)),
    warnings: walk.warnings,
  };
}
