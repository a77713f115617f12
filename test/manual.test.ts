// The manual's examples are compiled and run. One that is only a fragment gets the surroundings that it assumes.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { ROOT, toolScript } from "../scripts/processes.mjs";
import { openInBrowser } from "./support/browser.ts";
import { filesIn, MAIN_SCENE, plinth, temporaryFolder, temporaryProject, writeFiles } from "./support/cli.ts";
import { EXAMPLES, filesOf } from "./support/manual-examples.ts";
import { installBuild } from "./support/package.ts";
import { CRATE, panelsOf } from "./support/panels.ts";

const ofKind = (kind) => EXAMPLES.filter((example) => example.kind === kind);

test("every link in the manual leads to a file, and to a heading in it", () => {
  const pages = [
    "README.md",
    "examples/README.md",
    ...filesIn(join(ROOT, "docs")).map((path) => `docs/${path}`),
  ];
  const anchorsOf = (file) =>
    Array.from(readFileSync(file, "utf8").matchAll(/^#+ (.+)$/gm), ([, heading]) =>
      heading
        .toLowerCase()
        .replace(/[^\p{L}\d -]/gu, "")
        .replaceAll(" ", "-"),
    );
  const broken = pages
    .filter((page) => page.endsWith(".md"))
    .flatMap((page) => {
      const links = [
        ...readFileSync(join(ROOT, page), "utf8").matchAll(/\]\((?!https:)([^)#]*)(?:#([^)]+))?\)/g),
      ];
      const isSound = ([, path, anchor]) => {
        const file = join(ROOT, path ? join(dirname(page), path) : page);
        return existsSync(file) && (!anchor || anchorsOf(file).includes(anchor));
      };
      return links.filter((link) => !isSound(link)).map(([link]) => `${page}: ${link}`);
    });
  expect(broken).toEqual([]);
});

test("every example passes the type checker against the built package", () => {
  const compilerOptions = {
    module: "preserve",
    target: "es2023",
    jsx: "react-jsx",
    strict: true,
    noEmit: true,
    skipLibCheck: true,
    allowImportingTsExtensions: true,
    types: ["node"],
  };
  const folder = temporaryFolder({
    ...filesOf(EXAMPLES),
    "tsconfig.json": JSON.stringify({ compilerOptions }),
  });
  installBuild(folder);
  const { stdout, status } = spawnSync(process.execPath, [toolScript("typescript", "tsc")], {
    cwd: folder,
    encoding: "utf8",
  });
  expect([stdout, status]).toEqual(["", 0]);
});

test("the plugins and scripts among them load in the editor", async () => {
  const plugins = ofKind("plugin");
  const { page, errors } = await openInBrowser({ files: filesOf([...plugins, ...ofKind("script")]) });
  const { run } = panelsOf(page);
  const id = await run("node.add", { components: { Leaf: {}, SlidingDoor: {} } });
  await run("selection.set", { ids: [id] });
  for (const command of ["mode.stamp", "mode.rubble", "mode.select"]) await run(command);
  await run("lift.raise", { metres: 2 });
  expect([(await panelsOf(page).node(id)).position, await run("traps.count")]).toEqual([[0, 2, 0], 0]);
  expect([(await run("problems.list")).filter(({ severity }) => severity === "error"), errors]).toEqual([
    [],
    [],
  ]);
});

test.each(ofKind("command line"))("$name runs under plinth run, and changes the scene", (example) => {
  const wall = { id: "wall", position: [0, 0, -1], components: { Shape: { size: [6, 3, 1] } } };
  const folder = temporaryProject({ nodes: [wall] });
  const programs = temporaryFolder();
  writeFiles(programs, { ...filesOf([example]), "programs/wall.glb": CRATE });
  const before = plinth(["fmt", folder]) && readFileSync(join(folder, MAIN_SCENE), "utf8");
  expect(plinth(["run", folder, join(programs, example.path)])).toMatchObject({ status: 0 });
  expect(readFileSync(join(folder, MAIN_SCENE), "utf8")).not.toBe(before);
});
