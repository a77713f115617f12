import { spawnSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { isBuiltin } from "node:module";
import { join } from "node:path";
import { expect, test } from "vitest";
import { DIST, ROOT, toolScript } from "../scripts/processes.mjs";
import { temporaryProject, writeFiles } from "./support/cli.ts";

const manifest = readFileSync(join(ROOT, "package.json"), "utf8");

/** A project that has the built package in its node_modules. */
function projectWithPackage(files) {
  const cwd = temporaryProject({ files: { "package.json": '{"type": "module"}', ...files } });
  const installed = join(cwd, "node_modules/plinth-editor");
  writeFiles(installed, { "package.json": manifest });
  cpSync(DIST, join(installed, "dist"), { recursive: true, filter: (path) => path !== join(DIST, "web") });
  symlinkSync(join(ROOT, "node_modules"), join(installed, "node_modules"), "junction");
  return (...args) => spawnSync(process.execPath, args, { cwd, encoding: "utf8" });
}

test("the package opens a project with the user's own components", () => {
  const node = projectWithPackage({
    "use.js": `
      import * as library from "plinth-editor";
      const Guard = library.defineComponent({ name: "Guard", fields: { radius: library.field.number({ default: 8, max: 50 }) } });
      const plinth = await library.openProject(".", { components: [Guard] });
      const id = await plinth.run("node.add", { components: { Guard: {} } });
      const refusal = await plinth.run("node.set", { ids: [id], path: "components.Guard.radius", value: 99 }).catch(String);
      console.log(JSON.stringify([Object.keys(library), plinth.node(id).components, refusal]));`,
  });
  expect(JSON.parse(node("use.js").stdout)).toEqual([
    expect.arrayContaining(["defineComponent", "defineResource", "field", "openProject"]),
    { Guard: { radius: 8 } },
    expect.stringContaining("at most 50"),
  ]);
});

test("its declarations accept right use, and catch wrong use", () => {
  const compilerOptions = { module: "nodenext", strict: true, noEmit: true, skipLibCheck: true };
  const node = projectWithPackage({
    "tsconfig.json": JSON.stringify({ compilerOptions }),
    "use.ts": `import { defineComponent, field, openProject, type ScriptingApi } from "plinth-editor";
      const Guard = defineComponent({ name: "Guard", fields: { radius: field.number() } });
      const plinth: ScriptingApi = await openProject(".", { components: [Guard] });
      export const wrong: string = Guard.fields.radius.default;
      export const alsoWrong: number = plinth.dirty;`,
  });
  expect(node(toolScript("typescript", "tsc")).stdout.match(/^\S+\(\d+/gm)).toEqual(["use.ts(4", "use.ts(5"]);
});

test("it exports no name that the docs leave out", () => {
  const node = projectWithPackage({
    "use.js": `
      const modules = await Promise.all([import("plinth-editor"), import("plinth-editor/editor")]);
      console.log(JSON.stringify(modules.flatMap(Object.keys)));`,
  });
  const docs = readdirSync(join(ROOT, "docs"))
    .filter((name) => name.endsWith(".md") && name !== "architecture.md")
    .map((name) => readFileSync(join(ROOT, "docs", name), "utf8"))
    .join();
  const names = JSON.parse(node("use.js").stdout);
  expect(names).toContain("addMode");
  expect(names.filter((name) => !new RegExp(`\\b${name}\\b`).test(docs))).toEqual([]);
});

test("a scaffolded plugin passes a strict type check against its declarations", () => {
  const compilerOptions = {
    module: "preserve",
    jsx: "react-jsx",
    strict: true,
    noEmit: true,
    skipLibCheck: true,
  };
  const paths = { "*": [join(ROOT, "node_modules/@types/*"), join(ROOT, "node_modules/*")] };
  const node = projectWithPackage({
    "tsconfig.json": JSON.stringify({ compilerOptions: { ...compilerOptions, paths }, include: ["plugins"] }),
  });
  expect(node(join(DIST, "cli.js"), "plugin", "new", ".", "traps").status).toBe(0);
  expect(node(toolScript("typescript", "tsc"))).toMatchObject({ status: 0, stdout: "" });
});

test("its dependencies are exactly the packages that the built code imports", () => {
  const code = readdirSync(DIST)
    .filter((name) => name.endsWith(".js"))
    .map((name) => readFileSync(join(DIST, name), "utf8"))
    .join("\n");
  const imported = Array.from(
    code.matchAll(/(?:from |import\(|\)\.resolve\()"((?:@[\w-]+\/)?[\w-]+)["/]/g),
    (match) => match[1],
  );
  // The package's own name is in the text of the plugin that it scaffolds.
  const others = imported.filter((name) => name !== "plinth-editor" && !isBuiltin(name));
  expect([...new Set(others)].sort()).toEqual(Object.keys(JSON.parse(manifest).dependencies).sort());
});
