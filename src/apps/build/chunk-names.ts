// esbuild's hashes cover the paths of the sources, which depend on where the packages are installed. These cover
// only what is written, so that a project gives the same bytes from every installation.
import { packageOf } from "../../features/cook/commands.ts";

const HASH_LENGTH = 10;
const CHUNK_NAME = /(?<="\.\/)[\w.-]+-[A-Z2-7]{8}\.js(?=")/g;

export interface Chunk {
  readonly name: string;
  readonly text: string;
}

const stemOf = (name: string): string => name.slice(0, name.lastIndexOf("-"));

async function hashOf(text: string): Promise<string> {
  const { file } = await packageOf(new TextEncoder().encode(text), "");
  return file.slice(file.lastIndexOf("/") + 1).slice(0, HASH_LENGTH);
}

/** Takes the texts of chunks that lie side by side, and gives each a new name and text. Both are keyed by old name. */
export async function nameByContent(texts: ReadonlyMap<string, string>): Promise<Map<string, Chunk>> {
  const withNames = (text: string, rename: (name: string) => string | undefined): string =>
    text.replaceAll(CHUNK_NAME, (name) => (texts.has(name) && rename(name)) || name);
  const own = new Map<string, { hash: string; imports: string[] }>();
  for (const [name, text] of texts) {
    const imports = (text.match(CHUNK_NAME) ?? []).filter((other) => texts.has(other));
    own.set(name, { hash: await hashOf(withNames(text, stemOf)), imports });
  }
  const names = new Map<string, string>();
  for (const name of texts.keys()) {
    // A chunk's text holds the names of those that it imports, perhaps in a cycle, so its hash covers all it reaches.
    const reached = new Set([name]);
    for (const one of reached) for (const next of own.get(one)?.imports ?? []) reached.add(next);
    const order = [...reached];
    const graph = order.map((one) => [
      own.get(one)?.hash,
      own.get(one)?.imports.map((to) => order.indexOf(to)),
    ]);
    names.set(name, `${stemOf(name)}-${await hashOf(JSON.stringify(graph))}.js`);
  }
  return new Map(
    Array.from(texts, ([name, text]) => [
      name,
      { name: names.get(name) ?? name, text: withNames(text, (other) => names.get(other)) },
    ]),
  );
}
