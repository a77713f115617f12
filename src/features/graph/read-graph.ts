import { describeValue, isId, isList, isObject, type Json, type JsonObject } from "../../document/index.ts";
import { UserError } from "../../plugin/index.ts";
import { type Graph, type GraphNode, isName, linkId, MOST_NODES, sortedLinks, withValue } from "./graph.ts";

type Rule = readonly [fits: (value: Json | undefined) => boolean, wanted: string];

const FARTHEST = 1e9;
const optional = ([fits, wanted]: Rule): Rule => [(value) => value === undefined || fits(value), wanted];
const isPlace = (value: Json): boolean => typeof value === "number" && Math.abs(value) <= FARTHEST;

const NAME: Rule = [isName, "a name of letters, digits and _"];
const TEXT: Rule = [(value) => typeof value === "string", "text"];
const PAIR: Rule = [(value) => isList(value) && value.length === 2 && value.every(isPlace), "two numbers"];
const VALUES: Rule = optional([isObject, "an object"]);

const RULES: Record<keyof Graph, Record<string, Rule>> = {
  nodes: {
    id: NAME,
    type: NAME,
    at: PAIR,
    values: VALUES,
    note: optional(TEXT),
    preview: optional([(value) => value === true, "true"]),
  },
  links: { from: NAME, output: NAME, to: NAME, input: NAME, id: optional([isId, "an id"]), values: VALUES },
  comments: { id: NAME, text: TEXT, at: PAIR, size: PAIR },
};

function checkList(stored: JsonObject, list: keyof Graph): readonly Json[] {
  const items = stored[list] ?? [];
  if (!isList(items)) throw new UserError(`"${list}" must be a list, not ${describeValue(items)}.`);
  items.forEach((item, index) => {
    const place = `Item ${index + 1} of "${list}"`;
    if (!isObject(item)) throw new UserError(`${place} must be an object, not ${describeValue(item)}.`);
    for (const [key, [fits, wanted]] of Object.entries(RULES[list])) {
      if (!fits(item[key]))
        throw new UserError(`${place}: "${key}" must be ${wanted}, not ${describeValue(item[key])}.`);
    }
  });
  return items;
}

function checkIds({ nodes, links, comments }: Graph): void {
  const seen = new Set<string>();
  for (const id of [...[...nodes, ...comments].map((item) => item.id), ...links.map(linkId)]) {
    if (seen.size === seen.add(id).size)
      throw new UserError(id.includes(".") ? `Two links lead into ${id}.` : `The id "${id}" is used twice.`);
  }
  const nodeIds = new Set(nodes.map(({ id }) => id));
  const missing = links.flatMap(({ from, to }) => [from, to]).find((id) => !nodeIds.has(id));
  if (missing !== undefined) throw new UserError(`A link names the node "${missing}", which is not there.`);
}

/** A merge may leave an input with both a link and a value. The link is what counts. */
function withoutFedValues(node: GraphNode, fed: ReadonlySet<string>): GraphNode {
  return Object.keys(node.values ?? {})
    .filter((input) => fed.has(linkId({ to: node.id, input })))
    .reduce((rest, input) => withValue(rest, input, undefined), node);
}

/** Checks the shape of a stored graph, and not what it means. `source` begins the message of its error. */
export function readGraph(stored: JsonObject, source: string): Graph {
  try {
    const graph = {
      nodes: checkList(stored, "nodes"),
      links: checkList(stored, "links"),
      comments: checkList(stored, "comments"),
    } as Graph;
    if (graph.nodes.length > MOST_NODES) throw new UserError(`A graph holds at most ${MOST_NODES} nodes.`);
    checkIds(graph);
    const fed = new Set(graph.links.map(linkId));
    const nodes = graph.nodes.map((node) => withoutFedValues(node, fed));
    return { ...graph, nodes, links: sortedLinks(graph.links) };
  } catch (error) {
    throw error instanceof UserError ? new UserError(`${source}: ${error.message}`) : error;
  }
}
