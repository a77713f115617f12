import { type NodeReference, outerId, own } from "../../document/index.ts";
import { type Check, type CheckContext, checkFields, clearReference } from "../../editor/index.ts";

/** A node inside an instance that is loading or broken may well exist, and the instance has its own finding. */
function isGone(id: string, context: CheckContext): boolean {
  if (context.node(id)) return false;
  const owner = context.node(outerId(id));
  const status = owner && context.scene.instanceState(owner)?.status;
  return status === undefined || status === "ready";
}

const nodeReference = checkFields("node-reference", "node", ({ spec, value, path, name }, context) => {
  const { node: id } = value as NodeReference;
  const target = context.node(id);
  if (!spec.weak && isGone(id, context)) {
    const message = `${name} refers to the node "${id}", which is not in the scene.`;
    context.report({ severity: "error", message, fixes: [clearReference(path)] });
  } else if (target && spec.component && !own(target.record.components, spec.component)) {
    const message = `${name} refers to "${target.label}", which has no ${spec.component}.`;
    context.report({ severity: "warning", message, fixes: [clearReference(path)] });
  }
});

const lostParent: Check = {
  id: "lost-parent",
  node({ record: { parent }, isInner }, context) {
    if (isInner || !parent?.includes("/") || !isGone(parent, context)) return;
    context.report({
      severity: "error",
      message: `Its parent "${parent}" is no longer part of that instance.`,
      fixes: [{ title: "Attach to the instance", path: "parent", value: outerId(parent) }],
    });
  },
};

const zeroScale: Check = {
  id: "zero-scale",
  node({ record: { scale } }, { report }) {
    if (!scale?.includes(0)) return;
    const axes = ["X", "Y", "Z"].filter((_, axis) => scale[axis] === 0);
    report({
      severity: "warning",
      message: `Its scale is zero in ${axes.join(", ")}, which flattens it and all that is below it.`,
      fixes: [{ title: "Set the zeros to 1", path: "scale", value: scale.map((factor) => factor || 1) }],
    });
  },
};

export const nodeChecks = [nodeReference, lostParent, zeroScale];
