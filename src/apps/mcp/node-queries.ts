import { Box3 } from "three";
import { z } from "zod";
import { own, resourceTable, resourceTypes, withDefaults } from "../../document/index.ts";
import { defineCommand } from "../../editor/index.ts";
import {
  ancestorsOf,
  decomposeNear,
  poseOf,
  type Scene,
  type SceneNode,
  tidy,
  walk,
  withDescendants,
} from "../../scene/index.ts";
import { PAGE_ARGUMENTS, pageOf } from "./paging.ts";

const under = z.string().describe("A node's id. Left out, the whole scene.").optional();

function nodesBelow(scene: Scene, id: string | undefined): readonly SceneNode[] {
  return (id === undefined ? scene.root : scene.requireNode(id)).children;
}

function rounded(numbers: Iterable<number>): number[] {
  return Array.from(numbers, tidy);
}

function rowOf(node: SceneNode): object {
  const { name, components, instance, groups } = node.record;
  return {
    id: node.id,
    name,
    parent: node.parent?.parent && node.parent.id,
    components: components && Object.keys(components),
    instance: instance?.path ?? instance?.asset,
    groups,
    hidden: node.hidden || undefined,
    children: node.children.length || undefined,
    worldPosition: rounded(node.worldPosition()),
  };
}

const tree = defineCommand({
  id: "query.tree",
  title: "List Nodes",
  description:
    "Lists the active scene's nodes in tree order, a page at a time: id, name, parent, component names, number of children and world position. The nodes inside instances are included.",
  readOnly: true,
  args: z.strictObject({
    under,
    depth: z.int().min(1).describe("How many levels to list. Left out, all.").optional(),
    ...PAGE_ARGUMENTS,
  }),
  run({ tab }, args) {
    const { depth = Infinity } = args;
    const levels = new Map<SceneNode, number>();
    walk(nodesBelow(tab.scene, args.under), (node) => {
      const level = (levels.get(node.parent as SceneNode) ?? 0) + 1;
      levels.set(node, level);
      return level < depth;
    });
    return pageOf([...levels.keys()], args, rowOf);
  },
});

const find = defineCommand({
  id: "query.find",
  title: "Find Nodes",
  description:
    "Finds the active scene's nodes that match all the filters that are given, a page at a time. The rows are those of query_tree.",
  readOnly: true,
  args: z.strictObject({
    name: z.string().describe("A part of the name, in any case").optional(),
    component: z.string().describe("A component's type, such as PointLight").optional(),
    group: z.string().optional(),
    under,
    ...PAGE_ARGUMENTS,
  }),
  run({ tab }, args) {
    const { component, group } = args;
    const name = args.name?.toLowerCase();
    const matches = ({ label, record }: SceneNode): boolean =>
      (name === undefined || label.toLowerCase().includes(name)) &&
      (component === undefined || own(record.components, component) !== undefined) &&
      (group === undefined || record.groups?.includes(group) === true);
    return pageOf(withDescendants(nodesBelow(tab.scene, args.under)).filter(matches), args, rowOf);
  },
});

function boundsOf(nodes: readonly SceneNode[]): Record<"min" | "max", number[]> | null {
  const [all, one] = [new Box3(), new Box3()];
  for (const node of nodes) all.union(node.worldBounds(one));
  return all.isEmpty() ? null : { min: rounded(all.min), max: rounded(all.max) };
}

const oneNode = defineCommand({
  id: "query.node",
  title: "Read a Node",
  description:
    "Gives one node with every default filled in, its ancestors, its world transform, and the world box of its own geometry and of all at and below it (null if there is none). While the scene runs, the transform and the boxes are the running ones.",
  readOnly: true,
  args: z.strictObject({ id: z.string() }),
  run({ editor, tab }, { id }) {
    const node = tab.scene.requireNode(id);
    const matrix = node.worldMatrix();
    return {
      node: editor.api.node(id) ?? node.record,
      ancestors: ancestorsOf(node).map((above) => above.id),
      children: node.children.length,
      world: { ...decomposeNear(matrix, poseOf(node.record)).pose, matrix: rounded(matrix.elements) },
      bounds: boundsOf([node]),
      subtreeBounds: boundsOf(withDescendants([node])),
    };
  },
});

const resources = defineCommand({
  id: "query.resources",
  title: "List Inline Resources",
  description:
    "Lists the resources that the active scene holds itself, such as materials, with all their values. Those in files are in query_files.",
  readOnly: true,
  args: z.strictObject(PAGE_ARGUMENTS),
  run: ({ editor, tab }, page) =>
    pageOf([...tab.document.all(resourceTable).values()], page, (resource) =>
      withDefaults(editor.registry.find(resourceTypes, resource.type), resource),
    ),
});

export const nodeQueries = [tree, find, oneNode, resources];
