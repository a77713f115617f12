import { isInlineReference, type ResourceRecord, splitResourceId } from "../../document/index.ts";
import { fileNameOf } from "../../project/index.ts";
import { type EmbeddedMaterial, isEmbeddedMaterial, type MaterialSource } from "../../scene/index.ts";

/** An id that the editor made up, which tells a person nothing. */
const RANDOM_ID = /^(res_)?[0-9a-f]{12}$/;

/** The first of: the material's own name, its file's, an id that someone chose, and the name of a node that has it. */
export function materialName(
  source: MaterialSource,
  resolved: ResourceRecord | EmbeddedMaterial | null,
  user: string,
): string {
  if (source === null || resolved === null) return "Default";
  if (isEmbeddedMaterial(source) || !("id" in resolved)) return user;
  if (typeof resolved.name === "string") return resolved.name;
  if (!isInlineReference(source) && source.path)
    return fileNameOf(source.path).replace(/(\.[^.]+)?\.json$/i, "");
  const { id } = splitResourceId(resolved.id);
  return RANDOM_ID.test(id) ? `${user} Material` : id;
}
