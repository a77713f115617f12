import { spawnSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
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

test("the package exports its few names, and opens a project with the user's own components", () => {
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
    ["defineComponent", "defineResource", "field", "openProject"],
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

test("its dependencies are exactly the packages that the built code imports", () => {
  const code = readdirSync(DIST)
    .filter((name) => name.endsWith(".js"))
    .map((name) => readFileSync(join(DIST, name), "utf8"))
    .join("\n");
  const imported = Array.from(
    code.matchAll(/(?:from |import\()"((?:@[\w-]+\/)?[\w-]+)["/]/g),
    (match) => match[1],
  );
  expect([...new Set(imported)].sort()).toEqual(Object.keys(JSON.parse(manifest).dependencies).sort());
});
