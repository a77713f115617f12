import { describe, expect, it } from "vitest";
import { createSceneDocument, resourceTable } from "../../document/index.ts";
import { Registry } from "../../plugin/index.ts";
import { keptInView, lastWithin } from "./arrange.ts";
import { choicesFor, searchChoices } from "./connections.ts";
import { feedOrder, GraphEditor, linkId, movedTo, readGraph, upstreamOf } from "./schema.ts";

/** Water flows into water, and power into power. A state takes any number of anything. */
const PORTS = {
  pump: ["power", "water"],
  pipe: ["water", "water"],
  battery: [undefined, "power"],
  state: ["any", "any"],
};
const portOf = (name, type) => (type ? [{ name, label: name, type, color: "", many: type === "any" }] : []);
const choice = (type) => ({ title: type, group: "Parts", hint: "", node: { id: type, type } });
const link = (from, to) => ({ from, output: "out", to, input: "in" });

function open(types, more = {}) {
  const rules = {
    kind: "plant",
    choices: () => ["pump", "pipe", "battery"].map(choice),
    looks: ({ nodes }) =>
      new Map(
        nodes.map(({ id, type }) => [
          id,
          { inputs: portOf("in", PORTS[type][0]), outputs: portOf("out", PORTS[type][1]) },
        ]),
      ),
    whyNot({ nodes }, { from, to }) {
      const portsOf = (id) => PORTS[nodes.find((node) => node.id === id).type];
      return portsOf(from)[1] === portsOf(to)[0] ? undefined : `It takes ${portsOf(to)[0]}.`;
    },
    ...more,
  };
  const records = new Map([["main", { id: "main", type: "Plant" }]]);
  const document = createSceneDocument(new Registry([]), new Map([[resourceTable, records]]));
  const editor = new GraphEditor(document, "main", rules);
  for (const [index, type] of types.entries()) editor.add(choice(type), [index * 10, 0]);
  const wires = () => editor.graph.links.map(({ from, to }) => `${from}>${to}`);
  return { editor, document, rules, wires, ids: () => editor.graph.nodes.map(({ id }) => id) };
}

describe("connecting", () => {
  it("refuses a misfit and a cycle with the reason, and replaces the link that an input had", () => {
    const { editor, document, wires } = open(["battery", "pump", "pipe", "pipe"]);
    const steps = document.history.labels.length;
    expect(editor.connect(link("battery", "pipe"))).toBe("It takes water.");
    expect(editor.connect(link("pipe", "pipe"))).toContain("loop");
    expect(editor.connect(link("pump", "battery"))).toBe('"battery" has no input "in".');
    expect(document.history.labels).toHaveLength(steps);
    editor.connect(link("pipe", "pipe2"));
    expect(editor.connect(link("pipe2", "pipe"))).toContain("loop");
    editor.connect(link("pump", "pipe2"));
    expect(wires()).toEqual(["pump>pipe2"]);
  });

  it("lets a state machine have rings and parallel transitions, each of which can be selected and deleted", () => {
    const { editor, wires } = open(["state", "state"], { allowsCycles: true });
    for (const [from, to] of [
      ["state", "state2"],
      ["state", "state2"],
      ["state2", "state"],
    ])
      expect(editor.connect(link(from, to))).toBeUndefined();
    editor.select([linkId(editor.graph.links.find(({ from }) => from === "state"))]);
    editor.removeSelected();
    expect(wires().sort()).toEqual(["state2>state", "state>state2"]);
    editor.select(["state", "state2"]);
    editor.duplicate();
    expect(new Set(editor.graph.links.map(linkId)).size).toBe(4);
  });

  it("offers a dragged wire only what fits, and adds and connects in one step", () => {
    const { editor, document, rules, wires } = open(["pump"]);
    const offered = (side, port) =>
      choicesFor(rules, editor.graph, { node: "pump", port, side }).map(({ title }) => title);
    expect([offered("output", "out"), offered("input", "in")]).toEqual([["pipe"], ["battery"]]);
    editor.add(choice("battery"), [0, 0], { node: "pump", port: "in", side: "input" });
    expect(wires()).toEqual(["battery>pump"]);
    document.undo();
    expect(editor.graph.nodes).toHaveLength(1);
  });
});

it("ranks a title's start above its middle, and that above a keyword", () => {
  const choices = [
    { ...choice("Mix"), keywords: "step" },
    choice("Smoothstep"),
    choice("Steps"),
    choice("Add"),
  ];
  expect(searchChoices(choices, " STEP").map(({ title }) => title)).toEqual(["Steps", "Smoothstep", "Mix"]);
});

it("keeps links through a rename, a copy and a paste, and undoes it all", () => {
  const { editor, document, wires, ids } = open(["battery", "pump", "pipe"]);
  editor.connect(link("battery", "pump"));
  editor.connect(link("pump", "pipe"));
  editor.rename("pump", "__proto__");
  expect(() => editor.rename("pipe", "battery")).toThrow('Something else is named "battery"');
  expect(() => editor.rename("pipe", "a; discard")).toThrow("A name is letters");
  editor.select(["__proto__", "pipe"]);
  editor.paste(editor.copy(), [500, 40]);
  expect(wires()).toEqual(["battery>__proto__", "__proto__>pipe", "__proto__2>pipe2"]);
  expect(editor.selectedNodes.map(({ at }) => at)).toEqual([
    [500, 40],
    [510, 40],
  ]);
  expect(() => editor.paste("hello", [0, 0])).toThrow("The clipboard holds no nodes of a plant.");
  editor.removeSelected();
  expect(ids()).toEqual(["battery", "__proto__", "pipe"]);
  while (document.history.undoLabel) document.undo();
  expect(editor.graph).toEqual({ nodes: [], links: [], comments: [] });
});

it("makes a drag one step, and none if it is cancelled", () => {
  const { editor, document } = open(["pump"]);
  for (const end of ["commit", "cancel"]) {
    const edit = editor.begin("Move");
    for (const x of [1, 2, end.length + 0.4])
      edit.update((graph) => movedTo(graph, new Map([["pump", [x, end === "cancel" ? 9 : 0]]])));
    edit.transaction[end]();
  }
  expect([document.history.labels, editor.graph.nodes[0].at]).toEqual([
    ["Add pump", "Move"],
    [6, 0],
  ]);
});

it("tidies so that wires run to the right and no node covers another", () => {
  const { editor } = open(["battery", "pump", "pipe", "pipe"]);
  for (const [from, to] of [
    ["battery", "pump"],
    ["pump", "pipe"],
    ["pump", "pipe2"],
  ])
    editor.connect(link(from, to));
  editor.tidy(() => 100);
  const [battery, pump, pipe, other] = editor.graph.nodes.map(({ at }) => at);
  expect([battery[0] < pump[0], pump[0] < pipe[0], Math.abs(pipe[1] - other[1]) >= 100]).toEqual([
    true,
    true,
    true,
  ]);
});

it("walks a chain of 100,000 nodes", () => {
  const ids = Array.from({ length: 100_000 }, (_, index) => `n${index}`);
  const links = ids.slice(1).map((id, index) => link(ids[index], id));
  expect(feedOrder(ids.toReversed(), links)).toEqual({ order: ids, closing: [] });
  expect(upstreamOf(links, [ids.at(-1)]).size).toBe(ids.length);
});

const A = { id: "a", type: "pump", at: [0, 0] };

it.each([
  [{ nodes: {} }, '"nodes" must be a list, not {}'],
  [{ nodes: [A, { ...A, id: "b", at: [0] }] }, 'Item 2 of "nodes": "at" must be two numbers, not [0]'],
  [{ nodes: [{ ...A, id: "x);" }] }, '"id" must be a name'],
  [{ nodes: [A, A] }, 'The id "a" is used twice'],
  [{ nodes: [A], links: [link("gone", "a")] }, 'A link names the node "gone"'],
  [{ nodes: [A], links: [link("a", "a"), link("a", "a")] }, "Two links lead into a.in"],
  [{ nodes: Array(2001).fill(A) }, "at most 2000 nodes"],
])("names what is wrong with a stored graph %#", (stored, message) => {
  expect(() => readGraph(stored, "x.json")).toThrow(message);
});

it("moves a new node in from the edges of the view, and leaves one that fits", () => {
  const placed = (at) => keptInView(at, [0, 0], [800, 400]);
  expect(placed([-150, 100])).toEqual([20, 100]);
  expect(placed([790, 395])).toEqual([610, 340]);
  expect(placed([300, 100])).toEqual([300, 100]);
});

it("opens a large graph on its result, with the nearest nodes that fit both across and down", () => {
  const places = { far: [-900, 0], below: [-200, 700], near: [-200, 150], result: [0, 0] };
  const nodes = Object.entries(places).map(([id, at]) => ({ id, type: "pipe", at }));
  const within = (width, height) => lastWithin(nodes, { width, height }, () => ({ width: 170, height: 100 }));
  expect(within(600, 400)).toEqual(["result", "near"]);
  expect(within(50, 50)).toEqual(["result"]);
  expect(within(1070, 800)).toHaveLength(4);
});
