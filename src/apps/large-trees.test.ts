// The real commands on a chain 10,000 deep and on 100,000 children of one parent.
import { describe, expect, it } from "vitest";
import { MAIN_SCENE } from "../../test/support/editor-driver.ts";
import { openRunnable } from "../../test/support/runs.ts";
import { startWorld } from "../../test/support/worlds.ts";
import { mergeScenes } from "../document/index.ts";
import { cook } from "../features/cook/cook.ts";
import { outlineOf } from "../features/hierarchy/outline.ts";
import { visibleRows } from "../features/hierarchy/visible-rows.ts";
import { openContainer } from "../features/models/gltf-container.ts";
import { colliderDataOf } from "../features/physics/collider-data.ts";
import { checkWholeProject } from "../features/problems/whole-project.ts";

const TREES = {
  deep: { count: 10_000, parentOf: (index) => (index === 0 ? "top" : `n${index - 1}`), boxEvery: 1 },
  wide: { count: 100_000, parentOf: () => "top", boxEvery: 100 },
};

async function openTree({ count, parentOf, boxEvery }) {
  const ids = Array.from({ length: count }, (_, index) => `n${index}`);
  const nodes = ids.map((id, index) => ({
    id,
    parent: parentOf(index),
    ...(index % boxEvery === 0 && { position: [2, 0, 0], components: { Shape: {} } }),
  }));
  const ball = { id: "ball", position: [0, 9, 9], components: { Shape: {}, RigidBody: {} } };
  const driver = await openRunnable({ nodes: [{ id: "top" }, ball, ...nodes] });
  return { driver, ids, last: ids.at(-1), total: count + 2, scene: driver.tab.scene };
}

/** Gives what `read` sees between a command and its undoing. */
async function undone(driver, command, args, read) {
  await driver.run(command, args);
  const result = read();
  await driver.run("edit.undo");
  return result;
}

/** Counts how often any of the nodes is asked for its parent, which is how quadratic climbing shows. */
function countClimbs(scene) {
  const climbs = { count: 0 };
  for (const node of scene.nodes.values()) {
    let { parent } = node;
    Object.defineProperty(node, "parent", {
      get() {
        climbs.count++;
        return parent;
      },
      set(next) {
        parent = next;
      },
    });
  }
  return climbs;
}

describe.each(Object.keys(TREES))("a %s tree", (kind) => {
  // On the wide tree, each of these takes ten seconds.
  const slow = it.runIf(kind === "deep" || process.env.PLINTH_THOROUGH);

  it("is selected, searched, hidden, reparented and deleted", async () => {
    const { driver, ids, last, total, scene } = await openTree(TREES[kind]);
    const outline = outlineOf(driver.tab);
    outline.setView(0, 200);

    await driver.run("selection.all");
    expect(driver.selection).toHaveLength(total);
    outline.setQuery(last);
    outline.reveal(scene.node(last));
    expect(visibleRows(outline).rows.at(-1)).toMatchObject({ id: last, selected: true });
    outline.setQuery("");
    expect(
      await undone(driver, "node.set", { ids, path: "hidden", value: true }, () => scene.node(last).hidden),
    ).toBe(true);
    expect(
      await undone(driver, "node.reparent", { ids, parent: "ball" }, () => scene.node("n0").parent.id),
    ).toBe("ball");
    expect(await undone(driver, "node.delete", { ids }, () => scene.nodes.size)).toBe(2);
    expect(scene.nodes.size).toBe(total);
  });

  slow("is grouped, duplicated, pasted and made a prefab", async () => {
    const { driver, ids, last, total, scene } = await openTree(TREES[kind]);
    const size = () => scene.nodes.size;
    expect(await undone(driver, "node.group", { ids }, () => scene.node("n0").parent.label)).toBe("Group");
    expect(await undone(driver, "node.duplicate", { ids }, size)).toBe(total + ids.length);
    const text = await driver.run("edit.copy", { ids });
    driver.select([]);
    expect(await undone(driver, "edit.paste", { text }, size)).toBe(total + ids.length);

    const instance = await driver.run("prefab.create", { ids: ["top"], path: "tree.scene.json" });
    await driver.api.idle();
    expect(scene.node(`${instance}/${last}`)).toBeDefined();
  });

  slow("is saved, checked, merged, cooked, exported and simulated", async () => {
    const { driver, last, total } = await openTree(TREES[kind]);
    const { editor, disk } = driver;
    const base = disk.text(MAIN_SCENE);
    await driver.run("node.set", { ids: [last], path: "name", value: "Ours" });
    await driver.run("scene.save");
    expect(await checkWholeProject(editor)).toEqual([]);

    const sides = [base, disk.text(MAIN_SCENE), base.replace('"id":"n0"', '"id":"n0","name":"Theirs"')];
    const [first, ours, theirs] = sides.map((text) => ({ text, name: MAIN_SCENE }));
    const merged = mergeScenes(editor.registry, { base: first, ours, theirs });
    expect([merged.conflicts, merged.text.match(/Ours|Theirs/g)]).toEqual([[], ["Theirs", "Ours"]]);

    const { packages, assets } = await cook(editor.project, { code: [], toolchain: "" });
    expect(JSON.parse(Buffer.from(packages.get(assets[MAIN_SCENE].file))).nodes).toHaveLength(total);
    await driver.run("scene.export", { path: "tree.glb" });
    const { nodes } = openContainer("tree.glb", (await disk.read("tree.glb")).bytes).json;
    expect(nodes.length).toBeGreaterThanOrEqual(total);

    await driver.run("simulate.start");
    await driver.step(2);
    expect(driver.worldPosition("ball")[1]).toBeLessThan(9);
  });
});

describe("the work on a comb 2,000 deep follows its size", () => {
  const TEETH = 2000;
  const teeth = Array.from({ length: TEETH }, (_, index) => `t${index}`);
  const spine = Array.from({ length: TEETH }, (_, index) => `s${index}`);
  const nodes = spine.flatMap((id, index) => [
    { id, parent: spine[index - 1] },
    { id: teeth[index], parent: id, position: [index * 2, 0, 0], components: { Shape: {} } },
  ]);
  // Climbing from every tooth would take 2,000,000 steps.
  const MOST_CLIMBS = TEETH * 200;

  it.each([
    ["node.set", { ids: teeth, path: "position.y", value: 1 }],
    ["node.group", { ids: teeth }],
    ["node.reparent", { ids: teeth, parent: spine.at(-1) }],
    ["node.delete", { ids: teeth }],
    ["scene.export", { path: "comb.glb", preset: "godot" }],
  ])("in %s", async (command, args) => {
    const driver = await openRunnable({ nodes });
    const climbs = countClimbs(driver.tab.scene);
    await driver.run(command, args);
    expect(climbs.count).toBeLessThan(MOST_CLIMBS);
  });

  it("in physics, when every node has been edited", async () => {
    const ball = { id: "ball", position: [0, 9, 9], components: { Shape: {}, RigidBody: {} } };
    const world = await startWorld({ nodes: [...nodes, ball] });
    const { scene } = world.simulation;
    const climbs = countClimbs(scene);
    scene.showLive(nodes.map(({ id }) => ({ ...scene.node(id).record, name: "Edited" })));
    world.step();
    expect(world.position("ball")[1]).toBeLessThan(9);
    expect(colliderDataOf(scene, [...scene.nodes.values()])).toHaveLength(TEETH + 1);
    expect(climbs.count).toBeLessThan(MOST_CLIMBS);
  });
});
