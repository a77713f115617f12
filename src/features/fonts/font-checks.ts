import { UserError } from "../../plugin/index.ts";
import { refuseLfsPointer } from "../../project/index.ts";

const PLAIN = ["\0\x01\0\0", "true", "OTTO"];
const MOST_MEGABYTES = 128;

function lengthNeeded(signature: string, view: DataView): number {
  if (!PLAIN.includes(signature)) return Math.max(view.getUint32(8), 48);
  const tables = view.getUint16(4);
  let needed = 12 + tables * 16;
  if (needed > view.byteLength) return needed;
  for (let at = 12; at < 12 + tables * 16; at += 16)
    needed = Math.max(needed, view.getUint32(at + 8) + view.getUint32(at + 12));
  return needed;
}

/** The library reads a table only when it is needed, so it would take a file that was cut short. */
export function checkFontFile(path: string, bytes: Uint8Array<ArrayBuffer>): void {
  refuseLfsPointer(path, bytes);
  if (bytes.length === 0) throw new UserError(`${path} is empty.`);
  const signature = String.fromCharCode(...bytes.subarray(0, 4));
  if (signature === "ttcf")
    throw new UserError(`${path} is a collection of fonts. Save one of them as a TTF or an OTF.`);
  if (![...PLAIN, "wOF2", "wOFF"].includes(signature))
    throw new UserError(`${path} is not a TTF, OTF or WOFF2 font, whatever its name says.`);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const needed = bytes.length < 20 ? 20 : lengthNeeded(signature, view);
  if (needed > bytes.length)
    throw new UserError(`${path} is cut short: it has ${bytes.length} bytes, and needs at least ${needed}.`);
  if ((PLAIN.includes(signature) ? bytes.length : view.getUint32(16)) > MOST_MEGABYTES * 2 ** 20)
    throw new UserError(`${path} holds over ${MOST_MEGABYTES} MB, which is more than a font may.`);
}
