import { expect, test } from "vitest";
import { openPage, waitForEditor } from "./support/browser.ts";
import { startPlinth, temporaryProject } from "./support/cli.ts";
import { panelsOf } from "./support/panels.ts";

/** What only that library's own code holds, and the commands that first need it. */
const LATE = {
  "the text editor": ["cm-scroller", ["asset.open", { path: "plinth.json" }]],
  graphs: [
    "reactflow.dev",
    ["asset.create", { type: "Shader", path: "a" }],
    ["asset.open", { path: "a.shader.json" }],
  ],
  booleans: [
    "_ReserveIDs",
    ["node.add", { parent: "floor", components: { Shape: { operation: "subtract" } } }],
  ],
  Recast: ["emscripten_bind_Recast", ["navmesh.bake"]],
  physics: ["rawphysicspipeline_", ["simulate.start"]],
};

test("the start loads none of the large libraries, each comes at its first use, and all from the server", async () => {
  const nodes = [
    { id: "floor", components: { Shape: { size: [8, 1, 8] } } },
    { id: "crate", position: [2, 3, 0], components: { Shape: {}, RigidBody: {} } },
  ];
  const { url } = await startPlinth(temporaryProject({ nodes }));
  const { page, errors } = await openPage("about:blank", { pixels: false });
  const [origins, bodies] = [new Set(), []];
  // Routing, unlike listening, also sees what Workers import.
  await page.context().route(/./, async (route) => {
    const address = new URL(route.request().url());
    origins.add(address.origin);
    if (!address.pathname.endsWith(".js")) return route.continue();
    const response = await route.fetch();
    bodies.push(await response.text());
    return route.fulfill({ response });
  });
  await page.goto(url);
  await waitForEditor(page);
  const loaded = () =>
    Object.keys(LATE).filter((name) => bodies.some((body) => body.includes(LATE[name][0])));
  expect(loaded()).toEqual([]);
  expect(bodies.join("").length).toBeLessThan(4e6);
  for (const [index, [, ...commands]] of Object.values(LATE).entries()) {
    for (const command of commands) await panelsOf(page).run(...command);
    await expect.poll(loaded).toEqual(Object.keys(LATE).slice(0, index + 1));
  }
  expect([[...origins], errors]).toEqual([[new URL(url).origin], []]);
});
