import { expect, it } from "vitest";
import { box, openEditor } from "../../../test/support/editor-driver.ts";
import { findLinks } from "./links.ts";
import { promptSession } from "./prompt-session.ts";

const NODES = [
  { id: "props", name: "Props" },
  box("crate", [1, 2, 3], { name: "Old Crate", parent: "props" }),
  { id: "twin1", name: "Twin" },
  { id: "twin2", name: "Twin" },
];

async function openPrompt(project = { nodes: NODES }) {
  const driver = await openEditor(project);
  const type = async (line) => {
    await driver.editor.service(promptSession).submit(line);
    return driver.messages.at(-1);
  };
  return { driver, type };
}

it.each([
  ["1 + 1", "2"],
  ["1 + 1; // two", "2"],
  ['await plinth.run("node.add", { id: "new" })', '"new"'],
  ['plinth.node("crate").position', "[1, 2, 3]"],
  ["{a: 1, 'b c': [null]}", '{a: 1, "b c": [null]}'],
  ["let sum = 0\nfor (const n of [1, 2]) sum += await n\nsum", "3"],
  ["const loop = {}; loop.self = loop; loop", "{self: (circular)}"],
  ["new Map([[1, new Set([2n])]])", "Map {1 => Set [2n]}"],
  ["new Uint8Array(1e6)", `Uint8Array [${"0, ".repeat(100)}… 999900 more]`],
  ["const tree = 1", "undefined"],
  ["nothing", "ReferenceError: nothing is not defined"],
  ["1 +* 2", "SyntaxError: Unexpected token '*'"],
  ['plinth.run("no.such")', 'There is no command "no.such".'],
])("answers %s", async (line, answer) => {
  expect(await (await openPrompt()).type(line)).toBe(answer);
});

it("remembers what a line declares", async () => {
  const { type } = await openPrompt();
  await type(
    "const { a, b: [c], d = 4 } = await { a: 1, b: [2] }; function twice(n) { const inner = 2; return n * inner }",
  );
  await type("let e = 5; class Thing {}");
  await type("e += 1");
  expect(await type("[a, c, d, e, twice(4), new Thing(), typeof inner]")).toBe(
    '[1, 2, 4, 6, 8, Thing {}, "undefined"]',
  );
});

it("prints the tree, whole or from a node", async () => {
  const { type } = await openPrompt();
  expect((await type("tree")).split("\n")).toEqual([
    "scenes/main.scene.json  (4 nodes)",
    "├─ Props  #props",
    "│  └─ Old Crate  #crate  (Shape)",
    "├─ Twin  #twin1",
    "└─ Twin  #twin2",
  ]);
  expect(await type("tree Props")).toBe("Props  #props\n└─ Old Crate  #crate  (Shape)");
  expect(await type("tree nowhere")).toBe('main has no node with the id or the path "nowhere".');
});

it("cuts the tree of a huge scene short, and says how much is left", async () => {
  const wide = Array.from({ length: 5000 }, (_, index) => ({ id: `n${index}` }));
  expect((await (await openPrompt({ nodes: wide })).type("tree")).split("\n").slice(50)).toEqual([
    "├─ n49  #n49",
    "└─ … 4,950 more",
  ]);
  const deep = wide.map((node, index) => (index > 0 ? { ...node, parent: `n${index - 1}` } : node));
  expect((await (await openPrompt({ nodes: deep })).type("tree")).split("\n")).toHaveLength(301);
});

it("prints a file, or a node by id or by names", async () => {
  const files = {
    "my notes.txt": "<b>Hello</b>\n",
    "a.bin": Uint8Array.of(1, 2, 0, 255),
    "long.txt": "x".repeat(20_005),
  };
  const { type, driver } = await openPrompt({ nodes: NODES, files });
  expect(await type('cat "my notes.txt"')).toBe("<b>Hello</b>");
  expect(await type("cat ./a.bin")).toBe("a.bin is not text. It has 4 bytes.");
  expect(await type("cat long.txt")).toMatch(/x\n… 5 more characters are in long.txt$/);
  const byId = await type("cat crate");
  expect(byId).toContain("position: [1, 2, 3]");
  expect([await type("cat Props/Old Crate"), await type("cat #crate")]).toEqual([byId, byId]);
  expect(await type("cat Twin")).toBe('2 nodes have the path "Twin". Give an id, such as #twin1, #twin2.');
  expect(await type("cat ../outside")).toBe('"../outside" is no file of the project, and no node of main.');
  expect(await type("cat")).toContain("cat needs");
  expect(await type("help")).toContain("tree [path or id]");
  await type("clear");
  expect(driver.messages).toEqual([]);
});

it("links only the files and nodes that exist, and loses no text", () => {
  const text = 'at run (plugins/a/b.ts:12:3) my kit/a.gltf.glb. Not b.ts:1 or "other"; node "crate": #crate';
  const spans = findLinks(text, {
    hasFile: (path) => ["plugins/a/b.ts", "my kit/a.gltf.glb"].includes(path),
    hasNode: (id) => id === "crate",
  });
  expect(spans.map((span) => span.text).join("")).toBe(text);
  expect(spans.flatMap(({ place }) => place ?? [])).toEqual([
    { path: "plugins/a/b.ts", line: 12 },
    { path: "my kit/a.gltf.glb" },
    { node: "crate" },
    { node: "crate" },
  ]);
});
