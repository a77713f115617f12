import { type AssetReference, resourceTypeOfPath } from "../../document/index.ts";
import {
  type AssetLoader,
  assetLoaders,
  findBySuffix,
  findTemplateLoader,
  hasSuffix,
  normalisePath,
  type Project,
  SCENE_SUFFIX,
} from "../../project/index.ts";

export interface Edge {
  readonly path: string;
  readonly via: string;
  /** Set if the game asks for it by itself, if ever. */
  readonly isLazy?: boolean;
}

/** What was found in one file. It is plain data, so that it can be kept for the next build. */
export interface Findings {
  readonly edges: Edge[];
  /** The files that it holds instances of, and how many. */
  readonly placed: [path: string, count: number][];
  /** Each with the place where it was first met. */
  readonly words: [word: string, via: string][];
  readonly warnings: string[];
  readonly errors: string[];
}

export function noFindings(): Findings {
  return { edges: [], placed: [], words: [], warnings: [], errors: [] };
}

/** Undefined for a path that leads out of the project. */
export function pathWithin(text: string): string | undefined {
  try {
    return normalisePath(text);
  } catch {
    return undefined;
  }
}

export function nameOf({ path, asset }: AssetReference): string {
  return path ?? `the asset "${asset}"`;
}

/** A project holds JSON of every purpose, so a loader that takes any JSON says nothing about one file. */
export function loadersFor({ registry }: Project, path: string): AssetLoader[] {
  return registry
    .all(assetLoaders)
    .filter((loader) => !loader.suffixes.includes(".json") && findBySuffix([loader], path));
}

/** The asset that a text is the path of. A text such as "package.json" names a file, but none that a game loads. */
export function assetNamedBy(project: Project, text: string): string | undefined {
  const written = pathWithin(text);
  const path = written && project.pathOf(written);
  if (path === undefined || !project.listing.value.has(path)) return undefined;
  const { registry } = project;
  const reader = findTemplateLoader(registry, path) ?? resourceTypeOfPath(registry, path);
  return (reader ?? loadersFor(project, path)[0]) && path;
}

/** A text that is only a path may be one by chance, so a missing scene gets a warning and no more. */
export function noteMention(findings: Findings, text: string, path: string | undefined, via: string): void {
  if (path !== undefined) findings.edges.push({ path, via, isLazy: true });
  else if (hasSuffix(text, SCENE_SUFFIX) && /^[^.{}\s][^{}\s]*$/.test(text))
    findings.warnings.push(`${via} names ${text}, which is not in the project.`);
}

/** What a bundle of code has in it: any word may be a component's name, and any text a path. */
export function findInCode(project: Project, code: string): Findings {
  const findings = noFindings();
  const via = "its code";
  for (const word of new Set(code.match(/[\p{L}_$][\p{L}\p{N}_$]*/gu))) findings.words.push([word, via]);
  for (const [, name] of code.matchAll(/\brequire\("([\w-]+)"\)/g))
    findings.words.push([`import ${name}`, via]);
  const texts = Array.from(
    code.matchAll(/(["'`])((?:(?!\1).){1,300}?\.\w{2,8})(?=\1)/g),
    ([, , text = ""]) => text,
  );
  for (const text of new Set(texts)) noteMention(findings, text, assetNamedBy(project, text), via);
  return findings;
}
