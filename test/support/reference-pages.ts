// The reference pages, as the registries have them. `npm run docs` writes them, and a test compares.
import { z } from "zod";
import { componentTypes, resourceTypes } from "../../src/document/index.ts";
import { commands } from "../../src/editor/index.ts";
import { keyRows } from "../../src/features/keymap/key-rows.ts";

const code = (text) => `\`${String(text).replaceAll("|", "\\|")}\``;
const table = (head, rows) =>
  [head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
const page = (title, lead, sections) =>
  `${[`# ${title}`, `${lead} \`npm run docs\` writes this page from the source.`, ...sections].join("\n\n")}\n`;

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return [...groups].sort(([a], [b]) => (a < b ? -1 : 1));
}

function typeText({ enum: values, type, anyOf, items }) {
  if (values) return values.map(code).join(", ");
  if (anyOf) return [...new Set(anyOf.map(typeText))].join(" or ");
  return type === "array"
    ? `list${items?.type ? ` of ${items.type}s` : ""}`
    : [type].flat().join(" or ") || "any";
}

function argumentsText({ args }) {
  const { properties = {}, required = [] } = args
    ? z.toJSONSchema(args, { io: "input", unrepresentable: "any" })
    : {};
  const named = Object.entries(properties).map(
    ([name, schema]) => `${code(required.includes(name) ? name : `${name}?`)} (${typeText(schema)})`,
  );
  return named.join(", ");
}

function commandsPage({ registry }) {
  const all = registry.all(commands).toSorted((a, b) => (a.id < b.id ? -1 : 1));
  const rows = all.map((command) => [code(command.id), command.title, argumentsText(command)]);
  const lead =
    "An argument with `?` is optional. [Scripting](../scripting.md) says what they mean, and what each returns.";
  return page("Commands", lead, [table(["Command", "Title", "Arguments"], rows)]);
}

function keysPage(editor) {
  const bound = keyRows(editor).filter(({ chords }) => chords.length > 0);
  const cells = ({ chords, title, target }) => [
    chords.map(({ chord }) => chord.replace("Mod", "Ctrl")).join(", "),
    title,
    code(target.command),
  ];
  const sections = groupBy(bound, ({ where }) => (where === "Everywhere" ? "" : where)).map(
    ([where, rows]) =>
      `## ${where || "Everywhere"}\n\n${table(["Keys", "Does", "Command"], rows.map(cells))}`,
  );
  return page(
    "Default keys",
    "Cmd stands for Ctrl on macOS. [Keys](../keys.md) says how to change them.",
    sections,
  );
}

function rangeText({ values, min, max, unit }) {
  if (values) return values.map(code).join(", ");
  const ends = [min === undefined ? "" : `from ${min}`, max === undefined ? "" : `to ${max}`, unit];
  return ends.filter(Boolean).join(" ");
}

function fieldCells([name, spec]) {
  const fallback = JSON.stringify(spec.default);
  return [
    code(name),
    spec.kind,
    fallback.length > 40 ? "" : code(fallback),
    rangeText(spec),
    spec.tooltip ?? "",
  ];
}

function typeSection({ name, fields }) {
  const rows = Object.entries(fields).map(fieldCells);
  return `### ${name}\n\n${rows.length > 0 ? table(["Field", "Kind", "Default", "Range", "Meaning"], rows) : "It has no fields."}`;
}

function typesPage({ registry }) {
  const sectionsOf = (point) =>
    registry
      .all(point)
      .toSorted((a, b) => (a.name < b.name ? -1 : 1))
      .map(typeSection);
  const lead = "A long default is left out here, and is in what `plinth schemas` writes.";
  return page("Components and resources", lead, [
    "## Components",
    ...sectionsOf(componentTypes),
    "## Resources",
    ...sectionsOf(resourceTypes),
  ]);
}

export const REFERENCE_PAGES = { commands: commandsPage, keys: keysPage, types: typesPage };
