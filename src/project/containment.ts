import type { AssetReference, Space } from "../document/index.ts";
import { UserError } from "../plugin/index.ts";
import { hasSuffix, SCENE_SUFFIX } from "./paths.ts";
import type { Project } from "./project.ts";

/** False for what is plainly a model, which can hold nothing else and so needs no check. */
export function mayBeScene(reference: AssetReference | null | undefined): reference is AssetReference {
  if (!reference) return false;
  return typeof reference.path === "string"
    ? hasSuffix(reference.path, SCENE_SUFFIX)
    : !reference.asset?.startsWith("ast_");
}

async function chainTo(
  project: Project,
  reference: AssetReference,
  target: string,
  seen: Set<string>,
): Promise<string[] | undefined> {
  const path = await project.ids.resolve(reference);
  if (path === undefined || seen.has(path)) return undefined;
  if (path === target) return [path];
  seen.add(path);
  const template = await project.templates.load(path).catch(() => undefined);
  for (const { record } of template?.nodes.values() ?? []) {
    const chain = mayBeScene(record.instance) && (await chainTo(project, record.instance, target, seen));
    if (chain) return [path, ...chain];
  }
  return undefined;
}

/** Refuses to place, in the scene `host`, a scene that holds it at any depth or that is of the other space. */
export async function refuseToPlace(
  project: Project,
  host: { readonly path: string | undefined; readonly space: Space },
  references: readonly AssetReference[],
): Promise<void> {
  const seen = new Set<string>();
  for (const reference of references) {
    const chain = host.path === undefined ? undefined : await chainTo(project, reference, host.path, seen);
    if (chain) throw new UserError(`A prefab can't contain itself: ${[host.path, ...chain].join(" → ")}.`);
    const path = await project.ids.resolve(reference);
    const space = path && (await project.templates.load(path).catch(() => undefined))?.scene?.space;
    if (space && space !== host.space) {
      throw new UserError(
        `${path} is a ${space.toUpperCase()} scene, and this one is ${host.space.toUpperCase()}.`,
      );
    }
  }
}
