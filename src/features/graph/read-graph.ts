import {
  describeValue,
  isId,
  isList,
  isObject,
  type Json,
  type JsonObject,
  linesOfListItems,
} from "../../document/index.ts";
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

/** A fault of one item of a list, by which its line can be found. */
class ItemError extends UserError {
  constructor(
    message: string,
    readonly list: keyof Graph,
    readonly index: number,
  ) {
    super(message);
  }
}

function checkList(stored: JsonObject, list: keyof Graph): readonly Json[] {
  const items = stored[list] ?? [];
  if (!isList(items)) throw new UserError(`"${list}" must be a list, not ${describeValue(items)}.`);
  items.forEach((item, index) => {
    const place = `Item ${index + 1} of "${list}"`;
    if (!isObject(item))
      throw new ItemError(`${place} must be an object, not ${describeValue(item)}.`, list, index);
    for (const [key, [fits, wanted]] of Object.entries(RULES[list])) {
      if (fits(item[key])) continue;
      const found = item[key] === undefined ? "and is missing" : `not ${describeValue(item[key])}`;
      throw new ItemError(`${place}: "${key}" must be ${wanted}, ${found}.`, list, index);
    }
  });
  return items;
}

function checkIds(graph: Graph): void {
  const seen = new Set<string>();
  const ids = {
    nodes: graph.nodes.map(({ id }) => id),
    comments: graph.comments.map(({ id }) => id),
    links: graph.links.map(linkId),
  };
  for (const list of ["nodes", "comments", "links"] as const) {
    for (const [index, id] of ids[list].entries()) {
      if (seen.size < seen.add(id).size) continue;
      throw new ItemError(
        id.includes(".") ? `Two links lead into ${id}.` : `The id "${id}" is used twice.`,
        list,
        index,
      );
    }
  }
  const nodeIds = new Set(ids.nodes);
  for (const [index, { from, to }] of graph.links.entries()) {
    const missing = [from, to].find((id) => !nodeIds.has(id));
    if (missing !== undefined)
      throw new ItemError(`A link names the node "${missing}", which is not there.`, "links", index);
  }
}

/** A merge may leave an input with both a link and a value. The link is what counts. */
function withoutFedValues(node: GraphNode, fed: ReadonlySet<string>): GraphNode {
  return Object.keys(node.values ?? {})
    .filter((input) => fed.has(linkId({ to: node.id, input })))
    .reduce((rest, input) => withValue(rest, input, undefined), node);
}

/** Checks the shape of a stored graph, and not what it means. `source` begins the message of its error, which has a line if the file's text is given. */
export function readGraph(stored: JsonObject, source: string, fileText?: string): Graph {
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
    if (!(error instanceof UserError)) throw error;
    const line =
      fileText && error instanceof ItemError && linesOfListItems(fileText).get(error.list)?.[error.index];
    throw new UserError(`${source}${line ? `:${line}` : ""}: ${error.message}`);
  }
}
