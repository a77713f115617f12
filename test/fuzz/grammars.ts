// Inputs that are made from the rules of each language, and so are mostly sound.
import { componentTypes, resourceTypes } from "../../src/document/index.ts";
import { NODE_KINDS } from "../../src/features/shaders/node-kinds.ts";
import { argumentNames } from "../../src/features/shaders/text-to-graph.ts";
import { ODD_NUMBERS, ODD_TEXTS, oddValue } from "./mutations.ts";

export function jsonValue(chance, depth = 4) {
  if (depth === 0 || chance.oneIn(3)) return oddValue(chance);
  return chance.either(
    () => chance.several(4, () => jsonValue(chance, depth - 1)),
    () => Object.fromEntries(chance.several(4, () => [chance.pick(ODD_TEXTS), jsonValue(chance, depth - 1)])),
  );
}

const GAPS = ["", "", " ", "\t", "\r\n", '// "a": [\n', "/* ], */", "/**/", "/*/*/", "//\r"];

/** With comments and trailing commas. `repeat` is asked for each member whether to write its key twice. */
export function untidyJson(chance, value, repeat = () => false) {
  const spaced = (text) => chance.pick(GAPS) + text + chance.pick(GAPS);
  if (typeof value !== "object" || value === null) return spaced(JSON.stringify(value));
  const isList = Array.isArray(value);
  const items = Object.entries(value).flatMap(([key, item]) => {
    const start = isList ? "" : `${spaced(JSON.stringify(key))}:`;
    const earlier = !isList && repeat() ? [`${start}"earlier"`] : [];
    return [...earlier, start + untidyJson(chance, item, repeat)];
  });
  const inside = items.join() + (items.length > 0 && chance.oneIn(3) ? spaced(",") : "");
  return spaced(isList ? `[${inside}]` : `{${inside}}`);
}

const IDS = ["a", "b", "c", "d", "e", "__proto__"];

function numberFor(chance, { min = -50, max = 50, integer }) {
  const value = chance.pick([min, max, min + chance.unit() * Math.min(max - min, 10)]);
  return integer ? Math.round(value) : value;
}

/** A value that fits its field, often at an end of its range, or now and then one that does not. */
function valueFor(chance, spec, paths) {
  if (chance.oneIn(12)) return oddValue(chance);
  const inner = (field) => valueFor(chance, field, paths);
  switch (spec.kind) {
    case "number":
      return numberFor(chance, spec);
    case "vec2":
    case "vec3":
    case "rect":
      return spec.default.map(() => numberFor(chance, spec));
    case "boolean":
      return chance.oneIn(2);
    case "string":
      return chance.pick(ODD_TEXTS);
    case "enum":
      return chance.pick(spec.values);
    case "list":
      return chance.several(3, () => inner(spec.of));
    case "map":
      return Object.fromEntries(chance.several(3, () => [chance.pick(ODD_TEXTS), inner(spec.of)]));
    case "struct":
      return valuesFor(chance, spec.fields, paths);
    case "variant": {
      const [type, fields] = chance.pick(Object.entries(spec.variants));
      return { type, ...valuesFor(chance, fields, paths) };
    }
    case "node":
      return { node: chance.pick(IDS) };
    case "asset":
    case "resource":
      return chance.oneIn(3) ? { res: chance.pick(IDS) } : { path: chance.pick(paths) };
    default:
      return chance.oneIn(2) ? spec.default : jsonValue(chance, 2);
  }
}

function valuesFor(chance, fields, paths) {
  // A terrain's cells are read-only, and the most that it may have take longer to export than a case may run.
  const chosen = Object.entries(fields).filter(([, spec]) => chance.oneIn(2) && !spec.readOnly);
  return Object.fromEntries(chosen.map(([name, spec]) => [name, valueFor(chance, spec, paths)]));
}

/** References lead to any of `paths`, whatever kind of file they want. */
export function resourceRecord(chance, registry, paths) {
  const { name, fields } = chance.pick(registry.all(resourceTypes));
  return { type: name, ...valuesFor(chance, fields, paths) };
}

export function sceneContent(chance, registry, paths) {
  const components = () =>
    Object.fromEntries(
      chance
        .several(2, () => chance.pick(registry.all(componentTypes)))
        .map(({ name, fields }) => [name, valuesFor(chance, fields, paths)]),
    );
  const sometimes = (keys) => (chance.oneIn(3) ? keys : {});
  const nodes = chance.several(IDS.length, (index) => ({
    id: IDS[index],
    components: components(),
    ...sometimes({ parent: IDS[chance.below(index + 1) - 1]?.concat(chance.pick(["", "/left"])) }),
    ...sometimes({ order: chance.pick(ODD_TEXTS) }),
    ...sometimes({ scale: [1, chance.pick([0, -1, 1e12]), 1] }),
    ...sometimes({
      instance: { path: chance.pick(paths) },
      overrides: { left: { components: components() } },
    }),
  }));
  const resources = chance.several(3, (index) => ({
    ...resourceRecord(chance, registry, paths),
    id: IDS[index],
  }));
  return { plinth: 1, ...sometimes({ space: "2d" }), nodes, resources };
}

const KINDS = [...NODE_KINDS.values()];

function shaderExpression(chance, names, depth) {
  const inner = () => shaderExpression(chance, names, depth - 1);
  if (depth === 0 || chance.oneIn(4))
    return chance.pick([...names, "1", "-0.5", "1e38", "#f80", "[1, 2]", "[1, 2, 3, 4]", "uv", "time"]);
  return chance.either(
    () => `${inner()} ${chance.pick("+-*/")} ${inner()}`,
    () => `-(${inner()})`,
    () => `(${inner()}).${chance.pick(["x", "x", "xy", "rgb", "wwww", "value"])}`,
    () => {
      const kind = chance.pick(KINDS);
      const given = argumentNames(kind).filter(() => chance.oneIn(2));
      const setting = (name) =>
        JSON.stringify(chance.pick([kind.settings[name].default ?? 0, ...ODD_TEXTS, 2]));
      return `${kind.name}(${given.map((name) => `${name}: ${name in kind.inputs ? inner() : setting(name)}`)})`;
    },
  );
}

export function shaderText(chance) {
  const names = ["glow", "constructor", "layout", "file"].slice(0, chance.below(5));
  const statements = names.map(
    (name, index) => `${name} = ${shaderExpression(chance, names.slice(0, index), 3)}`,
  );
  return [...statements, `surface(color: ${shaderExpression(chance, names, 2)}) // last`].join("\n");
}

/** The text of a sum, and its value. */
export function arithmetic(chance, depth = 3) {
  if (depth === 0 || chance.oneIn(4)) {
    const number = chance.oneIn(8) ? Math.abs(chance.pick(ODD_NUMBERS)) : chance.below(1000) / 8;
    const [unit, worth] = chance.pick([
      ["", 1],
      ["", 1],
      [" cm", 0.01],
      ["KM", 1000],
    ]);
    return [String(number).replace(".", chance.pick(".,")) + unit, number * worth];
  }
  const [[left, a], [right, b]] = [arithmetic(chance, depth - 1), arithmetic(chance, depth - 1)];
  const values = { "+": a + b, "-": a - b, "*": a * b, "/": b === 0 ? Number.NaN : a / b, "*-": a * -b };
  const [operator, value] = chance.pick(Object.entries(values));
  return [`(${left}${operator}${right})`, value];
}
