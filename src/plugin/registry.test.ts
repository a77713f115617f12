import { describe, expect, it } from "vitest";
import { defineExtensionPoint } from "./extension-point.ts";
import { Registry } from "./registry.ts";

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

  it("removes the rest of a plugin whose clean-up throws, and says so", () => {
    const activate = (context) => {
      context.add(tools, { id: "saw" });
      context.onDispose(() => {
        throw new Error("stuck");
      });
    };
    const registry = new Registry([{ id: "sticky", activate }]);
    const failures = [];
    registry.failed.subscribe(({ message }) => failures.push(message));
    registry.deactivate("sticky");
    expect([registry.all(tools), failures]).toEqual([[], ['The plugin "sticky" failed to clean up: stuck']]);
  });

  it("ignores what a plugin adds after it has gone, and refuses one that loads asynchronously", () => {
    const kept = [];
    const registry = new Registry([{ id: "late", activate: (context) => kept.push(context) }]);
    registry.deactivate("late");
    kept[0].add(tools, { id: "saw" });
    const activate = async (context) => context.add(tools, { id: "drill" });
    expect(() => registry.activate({ id: "slow", activate })).toThrow("must not be async");
    expect(registry.all(tools)).toEqual([]);
  });

  it("rolls a plugin back if an observer throws, and stops what observers started", () => {
    const registry = new Registry();
    const running = new Set();
    registry.observe(tools, ({ id }) => {
      if (id === "drill") throw new Error("no power");
      running.add(id);
      return () => running.delete(id);
    });
    expect(() => registry.activate(adding("kit", { id: "saw" }, { id: "drill" }))).toThrow("no power");
    expect([registry.all(tools), running.size]).toEqual([[], 0]);
  });

  it("needs what a plugin requires, and takes dependants away with it", () => {
    const dependant = { ...adding("second", { id: "drill" }), requires: ["first"] };
    expect(() => new Registry([dependant])).toThrow('needs "first"');
    const registry = new Registry([adding("first", { id: "saw" }), dependant]);
    registry.deactivate("first");
    expect(registry.all(tools)).toEqual([]);
  });
});
