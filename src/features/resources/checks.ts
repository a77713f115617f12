import { type AssetReference, isInlineReference, resourceTypes } from "../../document/index.ts";
import { type Check, checkFields, clearReference, relink } from "../../editor/index.ts";
import { FILE_RESOURCES } from "../../scene/index.ts";

const reference = checkFields("resource-reference", "resource", ({ spec, value, path, name }, context) => {
  if (!isInlineReference(value)) {
    const problem = context.fileProblem(value as AssetReference, FILE_RESOURCES.name);
    if (!problem) return;
    const fixes = [...relink(path, problem), clearReference(path)];
    context.report({ severity: "error", message: `${name}: ${problem.message}`, fixes });
    return;
  }
  const type = context.resourceType(value.res);
  if (type === null) return;
  if (type !== undefined && type === (spec.resourceType ?? type)) return;
  const fault = type === undefined ? "is not in the scene" : `is a ${type} and not a ${spec.resourceType}`;
  const message = `${name} refers to the resource "${value.res}", which ${fault}.`;
  context.report({ severity: "error", message, fixes: [clearReference(path)] });
});

const unknownResource: Check = {
  id: "unknown-resource",
  resource({ type }, { scene, report }) {
    if (scene.registry.find(resourceTypes, type)) return;
    report({ severity: "warning", message: `No plugin declares the type "${type}". Its values are kept.` });
  },
};

export const resourceChecks = [reference, unknownResource];
