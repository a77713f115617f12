import { describe, expect, it } from "vitest";
import { box, openEditor } from "../../../test/support/editor-driver.ts";
import { CHEST, toyModels } from "../../../test/support/toy-models.ts";
import { lightEditor } from "../lights/editor.tsx";
import { selectEditor } from "./editor.tsx";

const SKY = { x: 5, y: 5 };

async function open(nodes) {
  const editor = await openEditor({
    nodes,
    files: { "chest.toy": CHEST },
    plugins: [selectEditor, lightEditor, toyModels],
  });
  return editor.lookAt([0, 0.5, 10], [0, 0.5, 0]);
}

describe("clicking", () => {
  it.each([{ shift: true }, { mod: true }])(
    "selects, toggles with %j, and deselects on nothing",
    async (modifier) => {
      const editor = await open([box("a", [-2, 0, 0]), box("b", [2, 0, 0])]);
      expect(editor.click([-2, 0.5, 0]).selection).toEqual(["a"]);
      expect(editor.hold(modifier).click([2, 0.5, 0]).click(SKY).selection).toEqual(["a", "b"]);
      expect(editor.click([-2, 0.5, 0]).selection).toEqual(["b"]);
      expect(editor.hold({}).click(SKY).click(SKY).selection).toEqual([]);
      expect(editor.history).toEqual(["Select a", "Select 2 nodes", "Select b", "Deselect"]);
    },
  );

  it("takes the instance and not its insides, and an icon before geometry", async () => {
    const lamp = { id: "lamp", position: [0, 0, -3], components: { PointLight: {} } };
    const behind = { id: "behind", position: [0, 1, 20], components: { PointLight: {} } };
    const editor = await open([{ id: "chest", instance: { path: "chest.toy" } }, lamp, behind]);
    expect(editor.click([0, 1.2, 0]).selection).toEqual(["chest"]);
    expect(editor.click(lamp.position).selection).toEqual(["lamp"]);
    expect(editor.click(behind.position).selection).not.toContain("behind");
  });

  it("passes through what is hidden or locked", async () => {
    const editor = await open([
      box("back"),
      box("locked", [0, 0, 2], { locked: true }),
      box("hidden", [0, 0, 4], { hidden: true }),
    ]);
    expect(editor.click([0, 0.5, 0]).selection).toEqual(["back"]);
  });
});
