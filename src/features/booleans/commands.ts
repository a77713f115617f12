import { z } from "zod";
import { titleCase } from "../../document/index.ts";
import {
  type Check,
  checks,
  commands,
  defineCommand,
  type Editor,
  idsArgument,
  menuItems,
  targetsOf,
} from "../../editor/index.ts";
import { definePlugin, UserError } from "../../plugin/index.ts";
import {
  codeReference,
  describeNodes,
  reparentNodes,
  type Scene,
  type SceneNode,
  setNodeValue,
} from "../../scene/index.ts";
import { operationOf, solidComponentOf } from "../meshes/schema.ts";
import { bake } from "./bake.ts";
import { ENGINE, type Engine } from "./engine.ts";
import { booleanSchema, booleansOf } from "./schema.ts";
import { operandOf } from "./terms.ts";

const COMBINING = ["subtract", "union", "intersect"] as const;

/** Starts to load the engine, so that a first cut shows at once. */
export function prepareBooleans({ project }: Editor): void {
  project.assets.stateOf(ENGINE, codeReference(ENGINE));
}

async function loadedEngine(editor: Editor): Promise<Engine> {
  prepareBooleans(editor);
  await editor.project.work.settled();
  const state = editor.project.assets.stateOf(ENGINE, codeReference(ENGINE));
  if (state.status !== "ready")
    throw new UserError(state.status === "failed" ? state.message : "Booleans are still loading.");
  return state.content;
}

function whyNotCombine({ registry }: Scene, nodes: readonly SceneNode[]): string | undefined {
  if (nodes.length < 2) return "Select a shape, and then the shapes that are to act on it";
  const other = nodes.slice(0, 64).find((node) => !solidComponentOf(registry, node.record));
  return other && `"${other.label}" is neither a shape nor a mesh`;
}

const combine = defineCommand({
  id: "boolean.combine",
  title: "Combine Shapes",
  args: z.strictObject({ operation: z.enum(COMBINING), ids: idsArgument }),
  disabled: ({ tab }) => whyNotCombine(tab.scene, tab.selection.nodes),
  run({ tab }, { operation, ids }) {
    const { scene, document, selection } = tab;
    const nodes = targetsOf(tab, ids);
    const [parent, ...operands] = nodes;
    const problem = whyNotCombine(scene, nodes);
    if (problem || !parent) throw new UserError(`${problem}.`);
    document.transact(`${titleCase(operation)} ${describeNodes(operands)}`, (transaction) => {
      reparentNodes(transaction, scene, operands, { parent });
      for (const node of operands) {
        const component = solidComponentOf(scene.registry, node.record)?.source.component ?? "Shape";
        setNodeValue(transaction, scene, node, ["components", component, "operation"], operation);
      }
      selection.setWithin(transaction, [parent]);
    });
  },
});

/** Baking a cutter means baking what it cuts. */
function bakeable(scene: Scene, nodes: readonly SceneNode[]): SceneNode[] {
  const booleans = booleansOf(scene);
  const found = new Set(nodes);
  for (const node of found)
    if (booleans.isAbsorbed(node)) for (const host of booleans.hostsOf(node)) found.add(host);
  return [...found].filter((node) => booleans.termOf(node));
}

const bakeResult = defineCommand({
  id: "boolean.bake",
  title: "Bake Boolean",
  args: z.strictObject({ ids: idsArgument }),
  disabled: ({ tab }) =>
    bakeable(tab.scene, tab.selection.nodes.slice(0, 64)).length > 0
      ? undefined
      : "Select a shape that has a cutter or a union",
  async run({ editor, tab }, { ids }) {
    const engine = await loadedEngine(editor);
    const hosts = bakeable(tab.scene, targetsOf(tab, ids));
    if (hosts.length === 0)
      throw new UserError("There is nothing to bake: none of these has a cutter or a union.");
    tab.document.transact(`Bake ${describeNodes(hosts)}`, (transaction) => {
      for (const host of hosts) bake(transaction, tab.scene, engine, host);
      tab.selection.setWithin(transaction, hosts);
    });
  },
});

const idleOperand: Check = {
  id: "boolean-operand",
  node(node, context) {
    const { scene, report } = context;
    const operand = operandOf(scene.registry, node);
    if (!operand) return;
    const hosts = booleansOf(scene).hostsOf(node);
    // Asking for them has this checked again when any of them changes.
    const [parent] = hosts.map(({ id }) => context.node(id));
    if (hosts.some((host) => solidComponentOf(scene.registry, host.record))) return;
    report({
      severity: "warning",
      message: `Its operation is ${operationOf(operand.stored)}, but ${parent ? `neither "${parent.label}" nor anything above it is a shape` : "it has no parent to act on"}.`,
      fixes: [
        {
          title: "Make it a plain solid",
          path: ["components", operand.source.component, "operation"],
          value: "none",
        },
      ],
    });
  },
};

const failedBoolean: Check = {
  id: "boolean-failed",
  affectsExports: true,
  node(node, context) {
    const booleans = booleansOf(context.scene);
    // The host is not asked again when it gains an operand, so its first operand speaks for it.
    for (const host of booleans.hostsOf(node)) {
      // Asking for them has this checked again when any of them changes.
      const [, first] = [host, ...booleans.operandsOf(host)].map(({ id }) => context.node(id));
      const failure = first === node && booleans.failureOf(host);
      if (failure)
        context.report({
          severity: "warning",
          message: `"${host.label}" is drawn without its booleans: ${failure}.`,
        });
    }
  },
};

export const booleanCommands = definePlugin({
  id: "booleans/commands",
  requires: [booleanSchema.id],
  activate(context) {
    context.add(commands, combine, bakeResult);
    context.add(checks, idleOperand, failedBoolean);
    for (const menu of ["edit", "viewport", "node"]) {
      context.add(menuItems, {
        menu,
        group: "3 nodes",
        submenu: "boolean",
        label: "Boolean",
        icon: "subtract",
        shown: ({ tab }) => !tab.scene.is2d,
      });
    }
    for (const operation of COMBINING) {
      const label = titleCase(operation);
      context.add(menuItems, {
        menu: "boolean",
        group: "1",
        command: combine.id,
        args: { operation },
        label,
        icon: operation,
      });
    }
    context.add(menuItems, { menu: "boolean", group: "2", command: bakeResult.id, icon: "mesh" });
  },
});
