import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ToolListChangedNotificationSchema } from "@modelcontextprotocol/sdk/types.js";
import Ajv2020 from "ajv/dist/2020.js";
import { expect, test } from "vitest";
import { MAIN_SCENE, plinth, temporaryFolder, temporaryProject, writeFiles } from "./support/cli.ts";
import { connectMcp } from "./support/mcp.ts";
import { CRATE } from "./support/panels.ts";

const sceneIn = (folder) => JSON.parse(readFileSync(join(folder, MAIN_SCENE), "utf8"));
const idsOf = (nodes) => nodes.map(({ id }) => id);

test("every tool has a name, a description and a schema that clients accept", async () => {
  const { client } = await connectMcp(temporaryProject());
  const { tools } = await client.listTools();
  const byName = Object.fromEntries(tools.map((tool) => [tool.name, tool]));
  expect(Object.keys(byName)).toHaveLength(tools.length);
  expect(tools.length).toBeLessThanOrEqual(128);
  const ajv = new Ajv2020({ strict: false });
  for (const { name, description, inputSchema } of tools) {
    expect(name).toMatch(/^[a-zA-Z0-9_-]{1,48}$/);
    expect(description, `${name} needs a description`).not.toContain("It runs the command");
    expect(ajv.validateSchema(inputSchema), name).toBe(true);
    expect(JSON.stringify(inputSchema), name).not.toContain("prefixItems");
    expect(inputSchema.anyOf ?? inputSchema.oneOf, name).toBeUndefined();
  }
  const named = `${client.getInstructions()} ${tools.map(({ description }) => description)}`.match(
    /\b[a-z]+_\w+/g,
  );
  expect(named.filter((name) => !byName[name])).toEqual([]);

  const accepts = (name, args) => ajv.validate(byName[name].inputSchema, args);
  expect(accepts("node_add", { position: [1, 2, 3], components: { Shape: {} } })).toBe(true);
  expect(accepts("node_add", { position: [1, 2] })).toBe(false);
  expect(accepts("mesh_select", { kind: "edge", items: [[0, 1]] })).toBe(true);
  expect(accepts("node_set", { value: 1 })).toBe(false);
  const isReadOnly = (name) => byName[name].annotations.readOnlyHint;
  expect(["query_tree", "asset_users", "node_add"].map(isReadOnly)).toEqual([true, true, false]);
  expect(["scene_download", "play_newTab", "keymap_bind"].filter((name) => byName[name])).toEqual([]);
});

test("a client builds a level, reads it back and saves it", async () => {
  const folder = temporaryProject();
  const agent = await connectMcp(folder);
  const { call } = agent;
  expect((await call("query_types")).components.map(({ name }) => name)).toContain("PointLight");
  const [{ schema }] = await call("query_types", { names: ["PointLight"] });
  expect(schema.properties.range).toMatchObject({
    type: "number",
    description: expect.stringContaining("Unit: m"),
  });

  await call("resource_add", { id: "red", type: "Material", color: "#cc4d33" });
  await call("node_add", { id: "room", position: [10, 0, 0], rotation: [0, 90, 0] });
  const Shape = { size: [4, 3, 2], material: { res: "red" } };
  await call("node_add", {
    id: "wall",
    name: "Wall",
    parent: "room",
    position: [1, 0, 0],
    components: { Shape },
  });
  expect(agent.notes).toContain(`Unsaved: ${MAIN_SCENE}`);
  expect(await call("query_node", { id: "wall" })).toMatchObject({
    node: { components: { Shape: { kind: "box" } } },
    ancestors: ["room"],
    world: { position: [10, 0, -1], rotation: [0, 90, 0] },
    bounds: { min: [9, 0, -3], max: [11, 3, 1] },
  });
  expect((await call("query_resources")).items).toMatchObject([{ id: "red", color: "#cc4d33" }]);

  const kit = temporaryFolder({ "crate.glb": CRATE });
  const [{ path }] = await call("asset_import", { sources: [join(kit, "crate.glb")] });
  const crate = await call("asset_place", { path, at: [0, 0, 0] });
  expect((await call("query_node", { id: crate })).subtreeBounds).not.toBeNull();
  expect((await call("query_files", { contains: "assets/" })).items).toEqual([{ path, size: CRATE.length }]);
  expect((await call("query_scenes")).items).toEqual([{ path: MAIN_SCENE, entry: true, active: true }]);

  await expect(call("node_set", { ids: ["wall"], path: "components.Shape.sise", value: 1 })).rejects.toThrow(
    "size",
  );
  await expect(call("node_delete", { id: "wall" })).rejects.toThrow("Wrong arguments for node.delete");
  await expect(call("query_node", { id: "door" })).rejects.toThrow('no node with the id "door"');
  await call("selection_clear");
  await expect(call("node_delete")).rejects.toThrow("Nothing is selected");
  await expect(call("node_paint")).rejects.toThrow('no tool "node_paint"');
  await call("mesh_select", { id: "wall", kind: "face", items: [0] });
  await expect(call("mesh_extrude")).rejects.toThrow("Give the values");
  await call("mesh_extrude", { distance: 1 });
  expect((await call("mesh_read")).faces).toHaveLength(10);

  await call("node_add", { id: "typo", components: { PointLite: {} } });
  expect((await call("query_problems")).items).toMatchObject([{ node: "typo" }]);
  await call("edit.undo");
  expect(sceneIn(folder).nodes).toEqual([]);
  await call("scene_save");
  expect([agent.notes, (await call("query_state")).scene.unsaved]).toEqual(["", false]);
  expect(idsOf(sceneIn(folder).nodes).sort()).toEqual([crate, "room", "wall"].sort());
  expect([(await call("query_problems", { scope: "project" })).total, agent.faults]).toEqual([0, []]);
});

test("a scene of 100,000 nodes comes in pages", async () => {
  const nodes = Array.from({ length: 100_000 }, (_, index) =>
    index < 10 ? { id: `n${index}` } : { id: `n${index}`, name: `Rock ${index}`, parent: `n${index % 10}` },
  );
  const { call } = await connectMcp(temporaryProject({ nodes }));
  const first = await call("query_tree");
  expect([first.total, first.items.length, first.nextOffset]).toEqual([100_000, 100, 100]);
  expect(idsOf((await call("query_tree", { offset: 100, limit: 2 })).items)).toEqual(["n1000", "n1010"]);
  expect(await call("query_tree", { depth: 1, offset: 9 })).toEqual({
    total: 10,
    items: [{ id: "n9", children: 9999, worldPosition: [0, 0, 0] }],
  });
  expect(idsOf((await call("query_find", { name: "rock 9999", under: "n9" })).items)).toEqual([
    "n9999",
    "n99999",
  ]);
});

test("it follows the disk, and never saves over someone else's work", async () => {
  const folder = temporaryProject({ files: { [MAIN_SCENE]: "{" } });
  const put = (...nodes) => writeFiles(folder, { [MAIN_SCENE]: JSON.stringify({ plinth: 1, nodes }) });
  const agent = await connectMcp(folder);
  const { call } = agent;
  expect([(await call("query_state")).scene.path, agent.notes]).toEqual([
    null,
    expect.stringContaining(MAIN_SCENE),
  ]);
  put({ id: "a" });
  await call("scene_open", { path: MAIN_SCENE });
  put({ id: "a" }, { id: "b" });
  await call("node_set", { ids: ["b"], path: "name", value: "Mine" });
  put({ id: "a" }, { id: "b" }, { id: "c" });
  await expect(call("scene_save")).rejects.toThrow("scene.reconcile");
  expect(await call("scene_reconcile", { take: "merge" })).toEqual({ conflicts: [] });
  await call("scene_save");
  expect(sceneIn(folder).nodes).toMatchObject([{ id: "a" }, { id: "b", name: "Mine" }, { id: "c" }]);
});

const noisyPlugin = (name) => `
  import { commands, defineCommand, definePlugin } from "plinth-editor";
  import { z } from "zod";
  console.log("loading");
  const double = defineCommand({
    id: "noisy.${name}", title: "Double", description: "Doubles a number.", readOnly: true, args: z.number(),
    run(_context, number) {
      process.stdout.write("doubling\\n");
      Promise.reject(new Error("A stray failure"));
      return number * 2;
    },
  });
  const wave = defineCommand({ id: "noisy.wave", title: "Wave", needsBrowser: true, run() {} });
  const hang = defineCommand({ id: "hang", title: "Hang", run: () => new Promise(() => console.log("hanging")) });
  export default definePlugin({ id: "noisy", activate: (context) => context.add(commands, double, wave, hang) });`;

test("it offers the commands of the project's plugins, whatever they print, unless it is safe", async () => {
  const folder = temporaryProject({ files: { "plugins/noisy/commands.ts": noisyPlugin("double") } });
  const agent = await connectMcp(folder);
  const noisy = async ({ client }) =>
    (await client.listTools()).tools.filter(({ name }) => name.startsWith("noisy"));
  expect(await noisy(agent)).toMatchObject([
    { name: "noisy_double", description: "Doubles a number.", annotations: { readOnlyHint: true } },
  ]);
  const patience = new AbortController();
  const hanging = agent.client.callTool({ name: "hang" }, undefined, { signal: patience.signal });
  await expect.poll(() => agent.stderr).toContain("hanging");
  patience.abort("Given up");
  await expect(hanging).rejects.toThrow("Given up");
  expect(await agent.call("noisy_double", { value: 21 })).toBe("42");

  const changed = new Promise((resolve) =>
    agent.client.setNotificationHandler(ToolListChangedNotificationSchema, resolve),
  );
  writeFiles(folder, { "plugins/noisy/commands.ts": noisyPlugin("twice") });
  expect(await agent.call("noisy_twice", { value: 2 })).toBe("4");
  await changed;
  await expect.poll(() => agent.stderr).toMatch(/loading.*doubling.*A stray failure/s);
  expect(agent.faults).toEqual([]);
  expect(await noisy(await connectMcp(folder, "--safe"))).toEqual([]);
});

test("it answers all that it was sent before it ends, and says what was not saved", () => {
  const folder = temporaryProject();
  const hello = {
    protocolVersion: "2025-06-18",
    capabilities: {},
    clientInfo: { name: "pipe", version: "1" },
  };
  const calls = [
    ["node_add", { id: "kept" }],
    ["scene_save"],
    ["node_add", { id: "lost" }],
    ["simulate_start"],
  ];
  const requests = [
    { method: "initialize", params: hello },
    ...calls.map(([name, args]) => ({ method: "tools/call", params: { name, arguments: args } })),
  ].map((request, id) => JSON.stringify({ jsonrpc: "2.0", id, ...request }));
  const { status, stdout, stderr } = plinth(["mcp", folder], { input: `not JSON\n${requests.join("\n")}\n` });
  expect(idsOf(stdout.trim().split("\n").map(JSON.parse))).toEqual([0, 1, 2, 3, 4]);
  expect([status, idsOf(sceneIn(folder).nodes)]).toEqual([0, ["kept"]]);
  expect(stderr).toContain(`${MAIN_SCENE} was changed and not saved`);
  expect(plinth(["mcp", temporaryFolder()])).toMatchObject({
    status: 1,
    stdout: "",
    stderr: expect.stringContaining("plinth.json"),
  });
});
