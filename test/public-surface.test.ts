import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { z } from "zod";
import { ROOT } from "../scripts/processes.mjs";
import { FIXTURES } from "./support/fixtures.ts";
import { argumentLines, breaches, describeSurface } from "./support/public-surface.ts";

// It finds package.json from where the build puts it.
vi.mock("../src/apps/node/installation.ts", async (original) => ({
  ...(await original()),
  packageVersion: () => "0",
}));

const SNAPSHOT = join(FIXTURES, "public-surface.txt");

test("all that was public still is, and asks no more of its callers", async () => {
  const promised = readFileSync(SNAPSHOT, "utf8").split("\n").filter(Boolean);
  const present = await describeSurface();
  expect(breaches(promised, present)).toEqual([]);
  // This only ever adds promises, since it comes after the comparison.
  if (process.env.PLINTH_PROMISE) writeFileSync(SNAPSHOT, `${present.join("\n")}\n`);
  expect(new Set(promised.map((line) => line.split(" ")[0]))).toEqual(
    new Set(present.map((line) => line.split(" ")[0])),
  );
});

test("the manual names every export", () => {
  const pages = readdirSync(join(ROOT, "docs")).filter((name) => name.endsWith(".md"));
  const words = new Set(
    pages.flatMap((name) => readFileSync(join(ROOT, "docs", name), "utf8").match(/\w+/g)),
  );
  const exported = readFileSync(SNAPSHOT, "utf8").match(/(?<=^export .* )\w+$/gm);
  expect(exported).toContain("openProject");
  expect(exported.filter((name) => !words.has(name))).toEqual([]);
});

const [path, kind] = [z.string(), z.enum(["box", "ball"])];

test.each([
  ["an optional argument", { path, kind: kind.optional(), size: z.object({ x: z.number() }).optional() }, []],
  ["a new value", { path, kind: z.enum(["box", "ball", "cone"]).optional() }, []],
  ["an argument that becomes optional", { path: path.optional(), kind: kind.optional() }, []],
  ["an argument that becomes required", { path, kind }, ["new demand: add requires kind"]],
  ["a new required argument", { path, kind: kind.optional(), size: path }, ["new demand: add requires size"]],
  ["a lost value", { path, kind: z.enum(["box"]).optional() }, ['gone: add kind takes "ball"']],
  ["another type", { path: z.number(), kind: kind.optional() }, ["gone: add path takes string"]],
  [
    "a renamed argument",
    { file: path.optional(), kind: kind.optional() },
    ["gone: add path", "gone: add path takes string"],
  ],
])("the comparison judges %s", (_, changed, expected) => {
  const linesOf = (shape) => argumentLines("add", z.toJSONSchema(z.object(shape), { io: "input" }));
  expect(breaches(linesOf({ path, kind: kind.optional() }), linesOf(changed))).toEqual(expected);
});
