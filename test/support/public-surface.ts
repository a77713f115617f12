// Describes what others build on as lines of text. Each line is a promise, so that comparing two versions is a matter
// of sets. A line of the form "OWNER requires NAME" is a demand on the caller instead.
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { z } from "zod";
import { DIST, ROOT } from "../../scripts/processes.mjs";
import { createProgram } from "../../src/apps/cli/program.ts";
import { componentTypes, resourceTypes } from "../../src/document/index.ts";
import { commands } from "../../src/editor/index.ts";
import { Registry } from "../../src/plugin/index.ts";
import { temporaryProject } from "./cli.ts";
import { connectMcp } from "./mcp.ts";
import { ROUTES, SOCKET_ROUTES } from "./server-routes.ts";
import { webPlugins } from "./web-plugins.ts";

const REQUIRES = " requires ";

function declaredNames(file) {
  const text = readFileSync(file, "utf8");
  const all = (pattern) => Array.from(text.matchAll(pattern), (match) => match[1]);
  const listed = all(/^export (?:type )?\{([^}]*)\}/gm).flatMap(
    (list) => list.match(/\w+(?=\s*(,|$))/g) ?? [],
  );
  return [
    ...listed,
    ...all(/^export (?:declare )?(?:function|const|class|interface|type) (\w+)/gm),
    ...all(/^export (default) /gm),
    ...all(/^export \* from "(.+)\.ts"/gm).flatMap((path) =>
      declaredNames(join(dirname(file), `${path}.d.ts`)),
    ),
  ];
}

async function packageLines() {
  const { name, exports, bin } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
  const lines = [
    ...Object.keys(bin).map((program) => `bin ${program}`),
    ...Object.keys(exports).map((entry) => `entry ${name}${entry.slice(1)}`),
    ...readdirSync(join(DIST, "schemas")).map((file) => `entry ${name}/schemas/${file}`),
  ];
  for (const [entry, { types, ...conditions }] of Object.entries(exports).filter(([, to]) => to.types)) {
    const owner = `export ${name}${entry.slice(1)}`;
    lines.push(...declaredNames(join(ROOT, types)).map((declared) => `${owner} declares ${declared}`));
    for (const [condition, file] of Object.entries(conditions)) {
      const values = Object.keys(await import(/* @vite-ignore */ pathToFileURL(join(ROOT, file)).href));
      lines.push(...values.map((value) => `${owner} (${condition}) gives ${value}`));
    }
  }
  return lines;
}

/** Of a JSON Schema: its members at any depth, and the types and values that each takes. */
export function argumentLines(owner, schema) {
  const choices = schema.anyOf ?? schema.oneOf;
  if (choices) {
    const each = choices.map((choice) => argumentLines(owner, choice));
    return each.flat().filter((line) => !line.includes(REQUIRES) || each.every((one) => one.includes(line)));
  }
  const values = schema.enum ?? (schema.const === undefined ? undefined : [schema.const]);
  return [
    owner,
    ...(values?.map((value) => JSON.stringify(value)) ?? [schema.type ?? []].flat()).map(
      (what) => `${owner} takes ${what}`,
    ),
    ...(schema.required ?? []).map((name) => owner + REQUIRES + name),
    ...Object.entries(schema.properties ?? {}).flatMap(([name, inner]) =>
      argumentLines(`${owner} ${name}`, inner),
    ),
    ...(schema.items ? argumentLines(`${owner}[]`, schema.items) : []),
  ];
}

function commandLines({ id, args }) {
  return argumentLines(
    `command ${id}`,
    args ? z.toJSONSchema(args, { io: "input", unrepresentable: "any" }) : {},
  );
}

function programLines(command, owner = "cli plinth") {
  const positions = command.registeredArguments.flatMap(({ required, variadic }, index) => [
    `${owner} argument ${index + 1}`,
    ...(variadic ? [`${owner} argument ${index + 1} repeats`] : []),
    ...(required ? [`${owner}${REQUIRES}argument ${index + 1}`] : []),
  ]);
  const flags = command.options.flatMap(({ short, long, required, mandatory, argChoices = [] }) => [
    ...[short ?? [], long].flat().map((flag) => `${owner} ${flag}${required ? " VALUE" : ""}`),
    ...argChoices.map((choice) => `${owner} ${long} takes ${choice}`),
    ...(mandatory ? [owner + REQUIRES + long] : []),
  ]);
  const inner = command.commands.flatMap((one) => programLines(one, `${owner} ${one.name()}`));
  return [owner, ...positions, ...flags, ...inner];
}

/** Files leave defaults out, so a default is as much a promise as a name is. */
function fieldLines(owner, spec) {
  const members = (prefix, fields = {}) =>
    Object.entries(fields).flatMap(([name, inner]) =>
      [name, ...(inner.formerNames ?? [])].flatMap((known) => fieldLines(`${prefix}.${known}`, inner)),
    );
  const isWhole = spec.fields || spec.variants;
  return [
    isWhole ? owner : `${owner} ${spec.kind} = ${JSON.stringify(spec.default)}`,
    ...(spec.values ?? []).map((value) => `${owner} takes ${value}`),
    ...members(owner, spec.fields),
    ...Object.entries(spec.variants ?? {}).flatMap(([type, fields]) => [
      `${owner}:${type}`,
      ...members(`${owner}:${type}`, fields),
    ]),
    ...(spec.of ? fieldLines(`${owner}[]`, spec.of) : []),
  ];
}

export async function describeSurface() {
  const registry = new Registry(webPlugins);
  const { tools } = await (await connectMcp(temporaryProject())).client.listTools();
  const lines = [
    ...(await packageLines()),
    ...registry.all(commands).flatMap(commandLines),
    ...programLines(createProgram()),
    ...tools.flatMap(({ name, inputSchema }) => argumentLines(`mcp ${name}`, inputSchema)),
    ...ROUTES.map(({ method, path }) => `route ${method} ${path}`),
    ...SOCKET_ROUTES.map((path) => `route WebSocket ${path}`),
    ...registry.all(componentTypes).flatMap((type) => fieldLines(`component ${type.name}`, type)),
    ...registry.all(resourceTypes).flatMap((type) => fieldLines(`resource ${type.name}`, type)),
  ];
  return [...new Set(lines)].sort();
}

/** What a caller that was written against `promised` would trip over. */
export function breaches(promised, present) {
  const [before, now] = [new Set(promised), new Set(present)];
  const gone = promised.filter((line) => !line.includes(REQUIRES) && !now.has(line));
  const demanded = present.filter(
    (line) => line.includes(REQUIRES) && !before.has(line) && before.has(line.split(REQUIRES)[0]),
  );
  return [...gone.map((line) => `gone: ${line}`), ...demanded.map((line) => `new demand: ${line}`)];
}
