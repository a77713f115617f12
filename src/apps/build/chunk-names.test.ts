import { expect, test } from "vitest";
import { nameByContent } from "./chunk-names.ts";

/** `main` and `lazy` import each other, and `lazy` imports `leaf`. */
async function rename(letter, leaf = "1") {
  const file = (stem) => `${stem}-${letter.repeat(8)}.js`;
  const texts = new Map([
    [file("main"), `import("./${file("lazy")}")`],
    [file("lazy"), `import"./${file("main")}";import"./${file("leaf")}"`],
    [file("leaf"), leaf],
    [file("apart"), 'fetch("./other-ABCDEFGH.js")'],
  ]);
  return [...(await nameByContent(texts)).values()];
}

test("chunks that differ only in their hashes get the same names, and still import each other", async () => {
  const chunks = await rename("A");
  const [main, lazy, leaf, apart] = chunks;
  expect(await rename("B")).toEqual(chunks);
  expect(lazy.text).toBe(`import"./${main.name}";import"./${leaf.name}"`);
  expect(apart.text).toBe('fetch("./other-ABCDEFGH.js")');
});

test("a change renames the chunks that reach it, and no other", async () => {
  const [before, after] = [await rename("A"), await rename("A", "2")];
  expect(after.map(({ name }, index) => name === before[index].name)).toEqual([false, false, false, true]);
});
