import { describe, expect, it } from "vitest";
import { defineExtensionPoint, Registry } from "./registry.ts";

const tools = defineExtensionPoint("tools", (tool) => tool.id);
const adding = (id, ...values) => ({ id, activate: (context) => context.add(tools, ...values) });

describe("Registry", () => {
  it("lets a later contribution hide an earlier one until its plugin goes", () => {
    const registry = new Registry([
      adding("first", { id: "saw", by: 1 }),
      adding("second", { id: "saw", by: 2 }),
    ]);
    expect(registry.all(tools)).toEqual([{ id: "saw", by: 2 }]);
    registry.deactivate("second");
    expect(registry.find(tools, "saw").by).toBe(1);
  });

  it("takes back all that a plugin added before it threw", () => {
    const registry = new Registry();
    let disposed = false;
    const activate = (context) => {
      context.add(tools, { id: "saw" });
      context.onDispose(() => {
        disposed = true;
      });
      throw new Error("no blade");
    };
    expect(() => registry.activate({ id: "broken", activate })).toThrow('"broken" failed to load: no blade');
    expect([registry.all(tools), disposed]).toEqual([[], true]);
  });

  it("needs what a plugin requires, and takes dependants away with it", () => {
    const dependant = { ...adding("second", { id: "drill" }), requires: ["first"] };
    expect(() => new Registry([dependant])).toThrow('needs "first"');
    const registry = new Registry([adding("first", { id: "saw" }), dependant]);
    registry.deactivate("first");
    expect(registry.all(tools)).toEqual([]);
  });
});
