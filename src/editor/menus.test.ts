import { expect, it } from "vitest";
import { openEditor } from "../../test/support/editor-driver.ts";
import { menuGroups, menuItems } from "./menus.ts";

it("leaves out an item that throws, logs why, and lists the rest", async () => {
  const fail = () => {
    throw new Error("No quests");
  };
  const items = [
    { menu: "tools", group: "a", id: "quests", generate: fail },
    { menu: "tools", group: "b", command: "scene.save" },
  ];
  const plugin = { id: "quests", activate: (context) => context.add(menuItems, ...items) };
  const driver = await openEditor({ plugins: [plugin] });
  const listed = menuGroups(driver.editor, "tools", {}).flat();
  expect(listed).toContain(items[1]);
  await driver.editor.idle();
  expect(driver.messages).toEqual(["No quests"]);
});
