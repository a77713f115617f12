import type { AssetReference, BlockGrid } from "../../document/index.ts";
import { type Check, checkFields, clearReference, relink } from "../../editor/index.ts";
import { absentBlocks, BLOCK } from "../../scene/index.ts";

const assetReference = checkFields("asset-reference", "asset", ({ spec, value, path, name }, context) => {
  const problem = context.fileProblem(value as AssetReference, spec.assetType);
  if (!problem) return;
  const fixes = [...relink(path, problem), clearReference(path)];
  context.report({ severity: "error", message: `${name}: ${problem.message}`, fixes });
});

const sideFiles = checkFields("side-file", "blocks", ({ value, name }, context) => {
  const [first, ...more] = absentBlocks(context.scene.assets, value as BlockGrid).flatMap(
    (asset) => context.fileProblem({ asset }, BLOCK.name) ?? [],
  );
  const others = more.length > 0 ? ` ${more.length} more of its side files can't be read.` : "";
  if (first) context.report({ severity: "error", message: `${name}: ${first.message}${others}` });
});

const brokenInstance: Check = {
  id: "broken-instance",
  node(node, context) {
    const { instance } = node.record;
    const state = instance && context.scene.instanceState(node);
    if (!instance || state?.status !== "failed") return;
    context.report({
      severity: "error",
      message: state.message,
      fixes: [
        ...relink(["instance"], context.fileProblem(instance)),
        { title: "Delete the node", command: "node.delete", args: { ids: [node.id] } },
      ],
    });
  },
};

const orphanedOverride: Check = {
  id: "orphaned-override",
  node(node, context) {
    const { scene, report } = context;
    const { instance, overrides } = node.record;
    // Until the source has been read, nothing is known about its nodes.
    if (!overrides || (instance && scene.instanceState(node)?.status !== "ready")) return;
    for (const [innerId, override] of Object.entries(overrides)) {
      if (override === null || context.node(`${node.id}/${innerId}`)) continue;
      report({
        severity: "warning",
        message: `It overrides "${innerId}", which its source does not have.`,
        fixes: [{ title: "Remove the override", path: ["overrides", innerId], value: null }],
      });
    }
  },
};

export const assetChecks = [assetReference, sideFiles, brokenInstance, orphanedOverride];
