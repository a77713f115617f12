import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { readGraph } from "../graph/schema.ts";
import { compile } from "./compile.ts";
import { FunctionLibrary } from "./function-library.ts";
import { graphToText } from "./graph-to-text.ts";
import { NODE_KINDS } from "./node-kinds.ts";
import { PRESET_TEXTS } from "./presets.ts";
import { textToGraph } from "./text-to-graph.ts";
import { TextError } from "./text-tokens.ts";

const RUNS = { seed: Number(process.env.PLINTH_SEED ?? 1), numRuns: Number(process.env.PLINTH_RUNS ?? 400) };
const scope = new FunctionLibrary().scopeOf("shader", "a.shader.json");
const withoutLayout = (text) => text.split("\nlayout {")[0].trim();
const again = (text) => withoutLayout(graphToText(textToGraph(text).graph));

const AWKWARD = [
  "__proto__",
  "constructor",
  "layout",
  "comment",
  "preview",
  "file",
  "surface",
  "time",
  "at",
  "e5",
];
const name = fc.oneof(fc.constantFrom(...AWKWARD), fc.stringMatching(/^[a-c_][a-c_0-2]{0,3}$/));
const number = fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value || 0);
const text = fc.string({ unit: "binary", maxLength: 12 });
const pair = fc.tuple(...Array(2).fill(fc.integer({ min: -1e6, max: 1e6 }).map((value) => value / 4)));
const constant = fc.oneof(
  number,
  text,
  fc.constantFrom(
    "#f80",
    "#C0ffee",
    "xz",
    "rgb",
    "x",
    null,
    { path: 'a "b".png' },
    { asset: "x" },
    { asset: "x", path: "y" },
  ),
  fc.array(number, { minLength: 2, maxLength: 4 }),
);
const SPECIAL = [
  "add",
  "subtract",
  "multiply",
  "divide",
  "negate",
  "swizzle",
  "split",
  "call",
  "float",
  "color",
  "time",
];
const sketch = fc.record({
  name,
  type: fc.oneof(fc.constantFrom(...SPECIAL), fc.constantFrom(...NODE_KINDS.keys())),
  at: pair,
  preview: fc.boolean(),
  note: fc.option(
    text.map((note) => note.replaceAll("\r", "\n")),
    { freq: 2 },
  ),
  isNamedByUse: fc.boolean(),
  ports: fc.array(fc.oneof(fc.nat(), fc.nat(), fc.record({ constant }), fc.constant(undefined)), {
    maxLength: 11,
    size: "max",
  }),
});

/** Any graph with no cycle, whether or not its types fit. Nodes are fed by later ones, which may be named after them. */
function graphOf([sketches, comments]) {
  const taken = new Set();
  const claim = (wanted) => (taken.has(wanted) ? claim(`${wanted}q`) : taken.add(wanted) && wanted);
  const wires = [];
  const nodes = sketches.map(({ name: wanted, type, at, preview, note, isNamedByUse, ports }, index) => {
    const use = isNamedByUse && wires.find(({ source }) => source === index);
    const id = claim(use ? `${use.to}_${use.input}` : wanted);
    const { inputs, settings } = NODE_KINDS.get(type);
    const values = [];
    [
      ...Object.keys(inputs),
      ...Object.keys(settings),
      ...(type === "call" ? ["__proto__", "a_b"] : []),
    ].forEach((input, port) => {
      const given = ports[port];
      const later = sketches.length - index - 1;
      if (typeof given === "object") values.push([input, given.constant]);
      else if (given !== undefined && later > 0 && !Object.hasOwn(settings, input))
        wires.push({ source: index + 1 + (given % later), pick: given >> 8, to: id, input });
    });
    return {
      id,
      type,
      at,
      ...(values.length > 0 && { values: Object.fromEntries(values) }),
      ...(preview && { preview }),
      ...(note && { note }),
    };
  });
  const links = wires.flatMap(({ source, pick, to, input }) => {
    const { id, type } = nodes[source];
    const outputs = type === "call" ? ["result", "x", "foam"] : Object.keys(NODE_KINDS.get(type).outputs);
    return outputs.length > 0 ? { from: id, output: outputs[pick % outputs.length], to, input } : [];
  });
  return readGraph(
    { nodes, links, comments: comments.map((comment) => ({ ...comment, id: claim(comment.id) })) },
    "",
  );
}

const anyGraph = fc
  .tuple(
    fc.array(sketch, { maxLength: 14, size: "max" }),
    fc.array(fc.record({ id: name, text, at: pair, size: pair }), { maxLength: 2 }),
  )
  .map(graphOf);

function comparable({ nodes, links, comments }) {
  const parameters = nodes.filter(({ type }) => type.endsWith("Param")).map(({ id }) => id);
  return { nodes: new Map(nodes.map((node) => [node.id, node])), parameters, links, comments };
}

describe("the two views", () => {
  it("turn any graph into text and back with every id, place, value, note, comment and loose node", () => {
    const property = fc.property(anyGraph, (graph) => {
      const written = graphToText(graph);
      const back = textToGraph(written).graph;
      expect(comparable(back)).toEqual(comparable(graph));
      expect(withoutLayout(graphToText(back)).split("\n").filter(Boolean).sort()).toEqual(
        withoutLayout(written).split("\n").filter(Boolean).sort(),
      );
      const { shader, problems } = compile(graph, scope);
      expect(shader ?? problems[0].message).toBeTruthy();
    });
    fc.assert(property, RUNS);
  });

  it.each([
    "a = (time + 1) * -uv.metres.x - (2 - time) / -3",
    "// First\n// and second\nwave = sin(position.xz * [2, 0.5])",
    'rock = sample(file("assets/rock.png", "ast_1"), uv: tile(repeat: [4, 4])).bg',
    'foam = call(file("f.shader-function.json"), width: 0.5).mask * #fff',
    "level = 0.5\ntint = #ff8800",
  ])("give back what was typed: %s", (typed) => {
    expect(again(typed)).toBe(typed);
  });

  it("keep a remark beside a line as its note, and one at the end as a comment", () => {
    const { nodes, comments } = textToGraph("a = 1 // beside\r\nb = 2\r\n// the end").graph;
    expect([nodes.map(({ note }) => note), comments[0].text]).toEqual([["beside", undefined], "the end"]);
  });

  it("write a chain of 1,500 nodes, of which 300 would nest", () => {
    const ids = Array.from({ length: 300 }, (_, index) => `a${"_x".repeat(index)}`);
    const all = [...ids, ...Array.from({ length: 1200 }, (_, index) => `n${index}`)];
    const nodes = all.map((id) => ({ id, type: "negate", at: [0, 0] }));
    const links = all.slice(1).map((from, index) => ({ from, output: "value", to: all[index], input: "x" }));
    const graph = readGraph({ nodes, links }, "");
    expect(comparable(textToGraph(graphToText(graph)).graph)).toEqual(comparable(graph));
  });
});

function graphUnlessRefused(typed) {
  try {
    return readGraph(textToGraph(typed).graph, "");
  } catch (error) {
    if (error instanceof TextError) return undefined;
    throw error;
  }
}

describe("bad text", () => {
  it.each([
    ["a = 1\nb = a +\n", "Line 2: Expected a value, but the text ends."],
    ["\n\na = wobble(1)", 'Line 3: There is no kind of node "wobble".'],
    ["a = sine(1)", 'There is no kind of node "sine". Write "sin".'],
    ["a = fractalnoise()", 'Write "fractalNoise".'],
    ["a = b", 'Line 1: Nothing is named "b".'],
    ["a = 1\na = 2", 'Line 2: The name "a" is used twice'],
    ["a = sin(b)\nb = cos(a)", "depends on itself"],
    ["a = noise(size: 2)", 'noise has no input "size". It takes point, scale.'],
    ["a = sin(1, 2)", "sin is given too much"],
    ["a = floatParam(time)", '"value" is a setting'],
    ["a = [time, 1]", "use vec2()"],
    ["a = #12345", "three or six hex digits"],
    ["a = 1e999", "too large"],
    ['a = file("x', "no closing quote"],
    ["a = 1\n<<<<<<< HEAD", "Line 2: These are git conflict markers"],
    ["a = “x”", 'The language has no "“"'],
    ["a = sin(surface())", "surface gives no value"],
    ["a = uv.size", "neither an output"],
  ])("%j is refused with its line and cause", (typed, message) => {
    expect(() => textToGraph(typed)).toThrow(message);
  });

  it.each(["(", "-", "sin(", "1+", "uv.x.", '"\\', "/", "a=1\n", "\n", "0"])(
    "is refused when %j repeats 200,000 times",
    (piece) => {
      expect(() => textToGraph(`a = ${piece.repeat(200_000)}x`)).toThrow(TextError);
    },
  );

  it("always gives a graph that can be stored and written, or an error with a line", () => {
    const pieces = fc.constantFrom(
      ...'()[]{},.:=+-*/"#\n',
      " a ",
      "uv",
      "1e",
      "//",
      "layout",
      "surface",
      ".x",
      "",
    );
    const edit = fc.tuple(fc.nat(), fc.nat(12), fc.oneof(pieces, text));
    const property = fc.property(
      fc.constantFrom(...Object.values(PRESET_TEXTS)),
      fc.array(edit, { maxLength: 3 }),
      (start, edits) => {
        const damaged = edits.reduce(
          (all, [at, cut, put]) =>
            all.slice(0, at % (all.length + 1)) + put + all.slice((at % (all.length + 1)) + cut),
          start,
        );
        const graph = graphUnlessRefused(damaged);
        if (!graph) return;
        compile(graph, scope);
        expect(comparable(textToGraph(graphToText(graph)).graph)).toEqual(comparable(graph));
      },
    );
    fc.assert(property, RUNS);
  });
});

describe("the manual", () => {
  const manual = readFileSync(new URL("../../../docs/shaders.md", import.meta.url), "utf8");

  it("lists every kind of node with its inputs", () => {
    const signature = ({ name: kind, inputs }) =>
      `\`${kind}${Object.keys(inputs).length > 0 ? `(${Object.keys(inputs).join(", ")})` : ""}\``;
    const kinds = [...NODE_KINDS.values()].filter(({ name: kind }) => kind !== "surface");
    expect(kinds.map(signature).filter((one) => !manual.includes(one))).toEqual([]);
  });

  it("has an example that compiles", () => {
    expect(compile(textToGraph(/```text\n([^`]+)/.exec(manual)[1]).graph, scope).problems).toBeUndefined();
  });
});
