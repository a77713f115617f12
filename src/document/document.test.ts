import { describe, expect, it } from "vitest";
import { defineTable } from "./changes.ts";
import { Document } from "./document.ts";

const things = defineTable("things");
const cursor = defineTable("cursor", { transient: true });

function setUp() {
  const document = new Document();
  const seen = [];
  document.changed.subscribe((changes) => seen.push(...changes.of(things)));
  const put = (id, value) =>
    document.transact(`Put ${id}`, (transaction) => transaction.put(things, { id, value }));
  const values = () =>
    Object.fromEntries([...document.all(things).values()].map(({ id, value }) => [id, value]));
  return { document, seen, put, values };
}

describe("transactions", () => {
  it("rolls back one that throws, even after it published, and undo still works", () => {
    const { document, put, values } = setUp();
    put("a", 1);
    put("a", 2);
    const failing = (transaction) => {
      transaction.put(things, { id: "b", value: 1 });
      transaction.flush();
      transaction.remove(things, "a");
      throw new Error("halfway");
    };
    expect(() => document.transact("Fail", failing)).toThrow("halfway");
    expect([values(), document.history.labels]).toEqual([{ a: 2 }, ["Put a", "Put a"]]);
    document.undo();
    expect(values()).toEqual({ a: 1 });
    document.redo();
    expect(values()).toEqual({ a: 2 });
  });

  it("never shows listeners a batch that a guard refuses", () => {
    const { document, seen, put, values } = setUp();
    document.addGuard(() => {
      throw new Error("refused");
    });
    expect(() => put("a", 1)).toThrow("refused");
    expect([seen, values()]).toEqual([[], {}]);
  });

  it("makes one step of a gesture, and none of one that ends where it began", () => {
    const { document, put, values } = setUp();
    put("a", 0);
    for (const stops of [
      [1, 2, 3],
      [4, 3],
    ]) {
      const drag = document.begin("Drag");
      for (const value of stops) drag.update(() => drag.put(things, { id: "a", value }));
      drag.commit();
    }
    expect(document.history.labels).toEqual(["Put a", "Drag"]);
    document.undo();
    expect(values()).toEqual({ a: 0 });
  });

  it("cancels an open gesture on undo or on another edit, and refuses its later writes", () => {
    const { document, put, values } = setUp();
    put("a", 0);
    for (const interrupt of [() => document.undo(), () => put("b", 1)]) {
      const drag = document.begin("Drag");
      drag.update(() => drag.put(things, { id: "a", value: 9 }));
      interrupt();
      expect(values().a).toBe(0);
      expect(() => drag.put(things, { id: "a", value: 9 })).toThrow("closed");
      drag.commit();
    }
    expect(document.history.labels).toEqual(["Put a", "Put b"]);
  });
});

describe("history", () => {
  it("gives a state its revision back, and never gives it to another state", () => {
    const { document, put } = setUp();
    put("a", 1);
    const first = document.history.revision;
    put("a", 2);
    const second = document.history.revision;
    document.undo();
    expect(document.history.revision).toBe(first);
    put("a", 3);
    expect([first, second]).not.toContain(document.history.revision);
    expect(document.history.redoLabel).toBeUndefined();
  });

  it("undoes transient records without changing the revision or clearing redo", () => {
    const { document, put, values } = setUp();
    put("a", 1);
    document.undo();
    const { revision } = document.history;
    document.transact("Point", (transaction) => transaction.put(cursor, { id: "here" }));
    expect(document.history).toMatchObject({ revision, redoLabel: "Put a", labels: ["Point"] });
    document.redo();
    expect(values()).toEqual({ a: 1 });
    document.undo();
    document.undo();
    expect(document.get(cursor, "here")).toBeUndefined();
  });
});
