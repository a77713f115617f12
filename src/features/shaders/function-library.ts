import {
  type AssetReference,
  assetKey,
  isAssetReference,
  type JsonObject,
  own,
  titleCase,
} from "../../document/index.ts";
import { messageOf } from "../../plugin/index.ts";
import { fileNameOf } from "../../project/index.ts";
import { type Graph, linkId } from "../graph/schema.ts";
import { type Analysis, analyse, type Callee, type Scope, type TypedNode } from "./analysis.ts";
import type { InputSpec, NodeKind } from "./node-kind.ts";
import { NODE_KINDS } from "./node-kinds.ts";
import { FUNCTION_SUFFIX } from "./schema.ts";
import { readShaderFile, type ShaderFiles } from "./shader-file.ts";
import type { ValueType } from "./value-types.ts";

const DEEPEST_CALL = 16;

/** `reference` is how a new node refers to it. */
type Loaded = { readonly graph: Graph; readonly reference: AssetReference } | { readonly fault: string };

export function calledBy({ nodes }: Graph): AssetReference[] {
  return nodes
    .filter(({ type }) => type === "call")
    .map(({ values }) => values?.function)
    .filter(isAssetReference);
}

function titleOfFunction(path: string): string {
  return titleCase(fileNameOf(path).slice(0, -FUNCTION_SUFFIX.length).replace(/[-_]+/g, " "));
}

function inputOf({ links }: Analysis, { node, kind }: TypedNode): InputSpec {
  const spec = kind.inputs.default as InputSpec;
  const link = links.get(linkId({ to: node.id, input: "default" }));
  const type = spec.type as ValueType;
  // The function's own nodes give such an input its value, so it needs no code.
  if (link) return { type, implicit: { label: "default", type, glsl: "" } };
  return { type, default: own(node.values, "default") ?? spec.default ?? null };
}

/** Ports come in the order in which their nodes stand, from the top. */
function kindOfFunction(path: string, analysis: Analysis): NodeKind {
  const all = [...analysis.nodes.values()].sort((a, b) => a.node.at[1] - b.node.at[1]);
  const ofType = (type: string): TypedNode[] => all.filter(({ node }) => node.type === type);
  return {
    ...(NODE_KINDS.get("call") as NodeKind),
    title: titleOfFunction(path),
    hint: `Runs ${path}`,
    inputs: Object.fromEntries(ofType("input").map((typed) => [typed.node.id, inputOf(analysis, typed)])),
    outputs: Object.fromEntries(ofType("output").map(({ node, type }) => [node.id, [type]])),
    perPixel: ofType("output").some(({ perPixel }) => perPixel),
  };
}

/** The functions that some graphs call, at any depth, as they are saved. */
export class FunctionLibrary {
  private readonly paths = new Map<string, string | undefined>();
  private readonly files = new Map<string, Loaded>();

  static async load(files: ShaderFiles, references: readonly AssetReference[]): Promise<FunctionLibrary> {
    const library = new FunctionLibrary();
    const waiting = [...references];
    for (const reference of waiting) waiting.push(...(await library.add(files, reference)));
    return library;
  }

  /** Those that could be read. */
  get references(): AssetReference[] {
    return [...this.files.values()].flatMap((file) => ("reference" in file ? file.reference : []));
  }

  knows(reference: AssetReference): boolean {
    return this.paths.has(assetKey(reference));
  }

  pathOf(reference: AssetReference): string | undefined {
    return this.paths.get(assetKey(reference));
  }

  /** For the graph of the file at `path`. Each function is analysed once, however often it is called. */
  scopeOf(is: Scope["is"], path: string): Scope {
    const known = new Map<string, Callee | string>();
    const scopeWithin = (callers: readonly string[], what: Scope["is"]): Scope => ({
      is: what,
      callee: (settings) => {
        const found = this.find(settings, callers);
        if (typeof found === "string") return found;
        const callee =
          known.get(found.path) ??
          calleeOf(found.path, analyse(found.graph, scopeWithin([...callers, found.path], "function")));
        known.set(found.path, callee);
        return callee;
      },
    });
    return scopeWithin([path], is);
  }

  private find(
    { function: reference }: JsonObject,
    callers: readonly string[],
  ): { path: string; graph: Graph } | string {
    if (!isAssetReference(reference)) return "It names no function. Choose one.";
    const path = this.pathOf(reference);
    const file = this.files.get(path ?? "");
    if (path === undefined || !file) return `The function ${reference.path ?? reference.asset} is missing.`;
    if (callers.includes(path)) return `${fileNameOf(path)} would call itself, which a function can't.`;
    if (callers.length > DEEPEST_CALL) return `Functions call each other more than ${DEEPEST_CALL} deep.`;
    return "fault" in file ? file.fault : { path, graph: file.graph };
  }

  /** Gives what it calls in turn. */
  private async add(files: ShaderFiles, reference: AssetReference): Promise<AssetReference[]> {
    if (this.knows(reference)) return [];
    const path = await files.resolve(reference);
    this.paths.set(assetKey(reference), path);
    if (path === undefined || this.files.has(path)) {
      // Looking for it is noted, so whatever was compiled is compiled again when it arrives.
      if (path === undefined && reference.path) await files.read(reference.path).catch(() => undefined);
      return [];
    }
    try {
      const { graph, is, id } = await readShaderFile(files, path);
      const own = { ...(id && { asset: id }), path };
      this.paths.set(assetKey(own), path);
      this.files.set(
        path,
        is === "function" ? { graph, reference: own } : { fault: `${path} is no shader function.` },
      );
      return calledBy(graph);
    } catch (error) {
      this.files.set(path, { fault: messageOf(error) });
      return [];
    }
  }
}

function calleeOf(path: string, analysis: Analysis): Callee | string {
  const [problem] = analysis.problems;
  if (!problem) return { analysis, kind: kindOfFunction(path, analysis) };
  return `In ${fileNameOf(path)}${problem.node ? `, at "${problem.node}"` : ""}: ${problem.message}`;
}
