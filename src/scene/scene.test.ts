import { Ray, Vector3 } from "three";
import { describe, expect, it } from "vitest";
import { box, expectClose, openEditor } from "../../test/support/editor-driver.ts";
import { nodeTable } from "../document/index.ts";
import { raycast } from "./raycast.ts";

const down = (x, z) => new Ray(new Vector3(x, 100, z), new Vector3(0, -1, 0));

describe("the scene", () => {
  it("touches only what an edit changed", async () => {
    const groups = Array.from({ length: 50 }, (_, index) => ({ id: `g${index}` }));
    const boxes = Array.from({ length: 5000 }, (_, index) =>
      box(`b${index}`, [index, 0, 0], { parent: `g${index % 50}` }),
    );
    const editor = await openEditor({ nodes: [...groups, ...boxes] });
    const placed = [];
    editor.tab.scene.changed.subscribe((change) => placed.push(change.placed.length));
    await editor.run("node.set", { ids: ["b7"], path: "position.y", value: 1 });
    await editor.run("node.set", { ids: ["g7"], path: "position.y", value: 1 });
    await editor.run("node.set", { ids: ["g7"], path: "name", value: "Seven" });
    await editor.run("node.add", box("new"));
    expect(placed).toEqual([1, 101, 0, 1]);
  });

  it("opens, moves, copies and deletes a chain 10,000 deep", async () => {
    const link = (_, index) => ({
      id: `n${index}`,
      parent: index > 0 ? `n${index - 1}` : undefined,
      position: [1, 0, 0],
    });
    const editor = await openEditor({ nodes: Array.from({ length: 10_000 }, link).reverse() });
    await editor.run("node.set", { ids: ["n0"], path: "position.y", value: 2 });
    expect(editor.worldPosition("n9999")).toEqual([10_000, 2, 0]);
    await editor.run("node.duplicate", { ids: ["n0"] });
    await editor.run("node.delete", { ids: ["n0"] });
    expect(editor.tab.scene.nodes.size).toBe(10_000);
  });

  it("refuses a transaction that would leave a child without its parent", async () => {
    const editor = await openEditor({ nodes: [{ id: "a" }, { id: "b", parent: "a" }] });
    const remove = () =>
      editor.tab.document.transact("Remove", (transaction) => transaction.remove(nodeTable, "a"));
    expect(remove).toThrow(/while "b" is its child/);
    expect(editor.childIds("a")).toEqual(["b"]);
  });
});

describe("rays", () => {
  it("meet triangles and not boxes, and skip what is hidden", async () => {
    const ball = {
      id: "ball",
      components: { Shape: { kind: "sphere", size: [2, 2, 2] } },
      position: [0, 1, 0],
    };
    const floor = { id: "floor", components: { Shape: { size: [10, 1, 10] } } };
    const editor = await openEditor({
      nodes: [ball, floor, { id: "gone", hidden: true }, box("roof", [0, 9, 0], { parent: "gone" })],
    });
    expect(raycast(editor.tab.scene, down(0.01, 0.02)).node.id).toBe("ball");
    const corner = raycast(editor.tab.scene, down(0.9, 0.9));
    expect(corner.node.id).toBe("floor");
    expectClose([...corner.point, ...corner.normal], [0.9, 1, 0.9, 0, 1, 0]);
  });
});
