import { describe, expect, it } from "vitest";
import { Registry } from "../plugin/index.ts";
import {
  componentTypes,
  decodeText,
  defineComponent,
  field,
  migrate,
  nodeTable,
  readScene,
  writeScene,
} from "./index.ts";

const Lamp = defineComponent({
  name: "Lamp",
  omitDefaults: true,
  fields: { range: field.number({ default: 5, min: 0, formerNames: ["distance"] }), color: field.color() },
});
const Guard = defineComponent({
  name: "Guard",
  fields: { speed: field.number({ default: 1 }), alert: field.boolean() },
});
const registry = new Registry([
  { id: "test", activate: (context) => context.add(componentTypes, Lamp, Guard) },
]);

function rewrite(content, types = registry) {
  const text = typeof content === "string" ? content : JSON.stringify({ plinth: 1, ...content });
  const { document, sceneId } = readScene(types, text, "a.scene.json");
  return writeScene(types, document, sceneId);
}

describe("the writer", () => {
  it("puts one record on a line, sorted by id, without defaults", () => {
    const nodes = [
      { components: { Lamp: { color: "#ff0000", range: 5 } }, parent: "b", position: [0, 0, 0], id: "c" },
      {
        id: "b",
        name: "",
        hidden: false,
        scale: [1, 1, 1],
        rotation: [90, 270, 179],
        parent: null,
        components: {},
      },
    ];
    expect(rewrite({ nodes, id: "scn_1", resources: [{ type: "Paint", id: "p", hue: 3 }] })).toBe(`{
  "plinth": 1,
  "id": "scn_1",
  "nodes": [
    {"id":"b","order":"a0","rotation":[90,270,179]},
    {"id":"c","parent":"b","order":"a0","components":{"Lamp":{"color":"#ff0000"}}}
  ],
  "resources": [
    {"id":"p","type":"Paint","hue":3}
  ]
}
`);
  });

  it("keeps every value of a project's component, with the same bytes whether or not its type is known", () => {
    const content = { nodes: [{ id: "a", components: { Guard: { speed: 1, alert: false } } }] };
    expect(rewrite(content)).toContain('{"Guard":{"alert":false,"speed":1}}');
    expect(rewrite(content, new Registry())).toBe(rewrite(content));
  });

  it("keeps unknown data at every level, whatever it is called", () => {
    const text = `{"plinth":1,"weather":{"rain":[1,null]},"__proto__":{"a":1},"resources":[{"id":"r","type":"New","x":null}],
      "nodes":[{"id":"__proto__","order":"a0","tag":7,"constructor":1,"instance":{"path":"w.glb","lod":2},
      "overrides":{"lid":{"position":[0,0,0],"components":{"Lamp":null}}},
      "components":{"Lamp":{"flicker":true,"toString":1},"__proto__":{"deep":{"b":1,"a":[{}]}}}}]}`;
    expect(JSON.parse(rewrite(text))).toEqual(JSON.parse(text));
    expect(rewrite(text).match(/__proto__/g)).toHaveLength(3);
  });
});

describe("the reader", () => {
  it("gives nodes without a key their file order, after their keyed siblings", () => {
    const nodes = [{ id: "z" }, { id: "k", order: "~odd" }, { id: "a" }, { id: "j", order: "b" }];
    const written = JSON.parse(rewrite({ nodes })).nodes;
    expect(written.sort((a, b) => (a.order < b.order ? -1 : 1)).map(({ id }) => id)).toEqual([
      "j",
      "k",
      "z",
      "a",
    ]);
  });

  it("reads comments, trailing commas, a byte-order mark and UTF-16 like a clean file", () => {
    const clean = rewrite({ nodes: [{ id: "a", name: "Tür // ,]" }] });
    const messy = '\ufeff{ // level\r\n"plinth": 1, /* x */ "nodes": [{"id": "a", "name": "Tür // ,]",},],}';
    for (const bytes of [
      Buffer.from(messy),
      Buffer.from(messy, "utf16le"),
      Buffer.from(messy, "utf16le").swap16(),
    ]) {
      expect(rewrite(decodeText(bytes, "a"))).toBe(clean);
    }
  });

  const withLines = (...nodes) => `{"plinth":1,"nodes":[\n${nodes.join(",\n")}\n]}`;
  it.each([
    [withLines('{"id":"a"}', '{"id":"a"}'), 'a.scene.json:3: node "a": duplicate id'],
    [withLines('{"id":"a","parent":"b"}'), 'a.scene.json:2: node "a": its parent "b" does not exist'],
    [
      withLines('{"id":"a","parent":"b"}', '{"id":"b","parent":"a"}'),
      /json:\d: node "\w": its parents form a cycle/,
    ],
    [withLines('{"id":"a","parent":"a/lid"}'), /cycle/],
    [withLines('{"id":"a"}', '{"id":"b","scale":2}'), ':3: node "b": scale must be three numbers, not 2'],
    [withLines('{"id":"a","position":[1e999,0,0]}'), /position must be three numbers/],
    [withLines('{"name":"a"}'), ":2: node 1: it has no id"],
    [withLines('{"id":"a"} {"id":"b"}'), /a\.scene\.json:2: not valid JSON/],
    ['{"plinth":1,\n"nodes":[{"id"', /json:2: .*ends too early/],
    ['{"plinth":1,\n<<<<<<< HEAD\n}', /json:2: git conflict markers/],
    ['{"plinth":99}', /format 99, which is newer/],
    ["[]", /not a scene/],
  ])("names the file, the line and the cause for %s", (text, message) => {
    expect(() => rewrite(text)).toThrow(message);
  });

  it("warns of a number that it can't keep exactly", () => {
    const warnings = (value) => readScene(registry, withLines(`{"id":"a","steam":${value}}`), "a").warnings;
    expect(warnings("76561198012345678")).toEqual([
      expect.stringContaining("a:2: 76561198012345678 is too large"),
    ]);
    expect(['"76561198012345678"', "0.30000000000000004", "1234567890123456"].flatMap(warnings)).toEqual([]);
  });

  it("warns of a component value that does not fit, and keeps it", () => {
    const text = withLines('{"id":"a","components":{"Lamp":{"range":"far"}}}');
    expect(readScene(registry, text, "a.scene.json").warnings).toEqual([
      expect.stringContaining(
        'a.scene.json:2: node "a": Lamp.range must be a number of at least 0, not "far"',
      ),
    ]);
    expect(rewrite(text)).toContain('"range":"far"');
  });
});

describe("migrations", () => {
  it("runs each step from the file's format to the current one", () => {
    const steps = ["one", "two"].map((name) => (file) => ({ ...file, ran: [...file.ran, name] }));
    expect(migrate({ plinth: 1, ran: [] }, "a", steps)).toEqual({ plinth: 3, ran: ["one", "two"] });
    expect(migrate({ plinth: 2, ran: [] }, "a", steps)).toEqual({ plinth: 3, ran: ["two"] });
    expect(migrate({ plinth: 3, ran: [] }, "a", steps)).toEqual({ plinth: 3, ran: [] });
  });

  it("moves a value from its field's former name, in overrides too", () => {
    const components = { Lamp: { distance: 9 } };
    const text = JSON.stringify({
      plinth: 1,
      nodes: [{ id: "a", components, overrides: { lid: { components } } }],
    });
    const node = readScene(registry, text, "a").document.get(nodeTable, "a");
    expect([node.components, node.overrides.lid.components]).toEqual([
      { Lamp: { range: 9 } },
      { Lamp: { range: 9 } },
    ]);
  });
});
