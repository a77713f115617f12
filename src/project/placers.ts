import { type AssetReference, type NodeRecord, resourceTypeOfPath, type Space } from "../document/index.ts";
import { defineExtensionPoint, type Registry } from "../plugin/index.ts";
import type { Template } from "../scene/index.ts";
import type { FileLoader } from "./asset-library.ts";
import { findBySuffix, stemOf } from "./paths.ts";

/** Says what node a file becomes when it is put in a scene. */
export interface Placer {
  readonly id: string;
  /** In lower case, with the dot. */
  readonly suffixes: readonly string[];
  /** Set if the file is of use only in scenes of one space. */
  readonly space?: Space;
  nodeFor(reference: AssetReference): Pick<NodeRecord, "instance" | "components">;
}

export const placers = defineExtensionPoint<Placer>("placers", (placer) => placer.id);

/** Reads one kind of file into the nodes that an instance of it places. It needs no placer. */
export interface TemplateLoader extends FileLoader<Template>, Pick<Placer, "space"> {}

export const templateLoaders = defineExtensionPoint<TemplateLoader>(
  "template loaders",
  (loader) => loader.id,
);

export function findTemplateLoader(registry: Registry, path: string): TemplateLoader | undefined {
  return findBySuffix(registry.all(templateLoaders), path);
}

export function findPlacer(registry: Registry, path: string): Placer | undefined {
  const loader = findTemplateLoader(registry, path);
  return (
    findBySuffix(registry.all(placers), path) ??
    (loader && { ...loader, nodeFor: (instance) => ({ instance }) })
  );
}

/** What a node that is placed from a file is called: "fire" for fire.particle-effect.json. */
export function placedNameOf(registry: Registry, path: string): string {
  const stem = stemOf(path);
  return resourceTypeOfPath(registry, path) ? stem.replace(/(?<=.)\.[^.]+$/, "") : stem;
}

/** Why a file can't be placed in a scene of this space. Undefined if it can. */
export function placingProblem(registry: Registry, path: string, space: Space): string | undefined {
  const placer = findPlacer(registry, path);
  if (!placer) return `${path} is not a kind of file that can be placed.`;
  if (placer.space === undefined || placer.space === space) return undefined;
  return `${path} can be placed only in a ${placer.space.toUpperCase()} scene, and this one is ${space.toUpperCase()}.`;
}
