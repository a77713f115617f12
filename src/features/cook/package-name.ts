import { type CookedPackage, PACKAGES_FOLDER } from "../../project/index.ts";

/** Eighty bits, which leave no chance of a clash among the files of one game. */
const HASH_BYTES = 10;

export async function hashOf(content: string | Uint8Array<ArrayBuffer>): Promise<string> {
  const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes), 0, HASH_BYTES);
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** It keeps the ending of `name`, by which a file host chooses the media type, and nothing that needs escaping. */
export async function packageOf(bytes: Uint8Array<ArrayBuffer>, name: string): Promise<CookedPackage> {
  const suffix = /\.[a-z0-9]{1,8}$/.exec(name.toLowerCase())?.[0] ?? ".bin";
  return { file: `${PACKAGES_FOLDER}/${await hashOf(bytes)}${suffix}`, size: bytes.length };
}
