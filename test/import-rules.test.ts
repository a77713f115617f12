import { spawnSync } from "node:child_process";
import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT, toolScript } from "../scripts/processes.mjs";
import { temporaryFolder } from "./support/cli.ts";

const SETTINGS = [
  "biome.json",
  "biome.imports.json",
  ".gitignore",
  "package.json",
  "tsconfig.json",
  "tsconfig.headless.json",
];

/** Runs a tool with the repository's own settings on made-up source, and gives all that it prints. */
function check(tool, args, files) {
  const settings = Object.fromEntries(SETTINGS.map((name) => [name, readFileSync(join(ROOT, name))]));
  const cwd = temporaryFolder({ ...settings, ...files });
  symlinkSync(join(ROOT, "node_modules"), join(cwd, "node_modules"), "junction");
  const { status, stdout, stderr } = spawnSync(process.execPath, [tool, ...args], { cwd, encoding: "utf8" });
  return { status, output: (stdout + stderr).replaceAll("\\", "/") };
}

const lint = (files) =>
  check(
    toolScript("@biomejs/biome", "biome"),
    ["lint", "--reporter=github", "--max-diagnostics=none", "src"],
    files,
  );

const FORBIDDEN = [
  ["plugin/a.ts", "../document/index.ts"],
  ["document/a.ts", "../scene/index.ts"],
  ["scene/a.ts", "../project/index.ts"],
  ["scene/b.ts", "../document/json.ts"],
  ["project/a.ts", "node:fs/promises"],
  ["render/a.ts", "../editor/index.ts"],
  ["editor/a.ts", "react"],
  ["editor/b.ts", "../render/index.ts"],
  ["ui/a.tsx", "../features/lights/schema.ts"],
  ["features/a/inner.ts", "../b/inner.ts"],
  ["features/a/deep.ts", "../../scene/pose.ts"],
  ["features/a/editor.tsx", "../../apps/headless-plugins.ts"],
  ["features/a/schema.ts", "../../editor/index.ts"],
  ["features/a/draw.ts", "../b/commands.ts"],
  ["features/a/commands.ts", "react"],
  ["features/b/commands.ts", "./panel.tsx"],
  ["features/c/commands.ts", "../../ui/index.ts"],
  ["features/d/commands.ts", "@tabler/icons-react"],
  ["apps/cli/a.ts", "../../features/a/inner.ts"],
  ["apps/a.ts", "../document/json.ts"],
];

const ALLOWED = [
  ["scene/fine.ts", "../document/index.ts"],
  ["scene/fine.test.ts", "../apps/headless-plugins.ts"],
  ["ui/fine.tsx", "react"],
  ["features/fine/commands.ts", "../b/schema.ts"],
  ["features/fine/editor.tsx", "../../ui/index.ts"],
  ["apps/cli/fine.ts", "../../features/fine/commands.ts"],
];

test("each forbidden import fails the linter, and no allowed one does", () => {
  const files = [...FORBIDDEN, ...ALLOWED].map(([path, target]) => [
    `src/${path}`,
    `import { a } from "${target}";\nexport const b = a;\n`,
  ]);
  const { status, output } = lint(Object.fromEntries(files));
  const flagged = Array.from(
    output.matchAll(/noRestrictedImports,file=[^,]*?src\/([^,]+)/g),
    (match) => match[1],
  );
  expect(flagged.sort()).toEqual(FORBIDDEN.map(([path]) => path).sort());
  expect(status).toBe(1);
});

test("a cycle fails the linter", () => {
  const { status, output } = lint({
    "src/scene/a.ts": 'import { b } from "./b.ts";\nexport const a = () => b;\n',
    "src/scene/b.ts": 'import { a } from "./a.ts";\nexport const b = () => a;\n',
  });
  expect([status, output]).toEqual([1, expect.stringContaining("noImportCycles")]);
});

test("the DOM fails the type checker in headless code, however deep in a feature", () => {
  const usesDom = "export const title: string = document.title;\n";
  const { status, output } = check(toolScript("typescript", "tsc"), ["-p", "tsconfig.headless.json"], {
    "src/editor/a.ts": usesDom,
    "src/features/a/commands.ts": 'export * from "./inner.ts";\n',
    "src/features/a/inner.ts": usesDom,
    "src/ui/a.ts": usesDom,
  });
  expect(output.match(/^src[^(]+/gm)).toEqual(["src/editor/a.ts", "src/features/a/inner.ts"]);
  expect(status).not.toBe(0);
});
