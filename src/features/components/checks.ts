import { componentTypes, describeMisfit, type Field, fitsField, own, valueAt } from "../../document/index.ts";
import { type Check, type CheckContext, checkValues } from "../../editor/index.ts";
import { compareTreeOrder, type SceneNode } from "../../scene/index.ts";

const misfit = checkValues("value-misfit", ({ schema, stored, path }, { report }) => {
  for (const key of schema.fieldNames) {
    const spec = schema.fields[key] as Field;
    if (stored[key] === undefined || fitsField(spec, stored[key])) continue;
    report({
      severity: "warning",
      message: `${describeMisfit(`${schema.name}.${key}`, spec, stored[key])}. The default is used.`,
      fixes: [{ title: "Reset to the default", path: [...path, key], value: spec.default }],
    });
  }
});

const unknownField = checkValues("unknown-field", ({ schema, stored, path }, { report }) => {
  for (const key in stored) {
    if (own(schema.fields, key) || stored[key] == null) continue;
    if (Object.values(schema.fields).some(({ formerNames }) => formerNames?.includes(key))) continue;
    report({
      severity: "warning",
      message: `${schema.name} has no field "${key}", so the value is kept and does nothing.`,
      fixes: [{ title: "Remove the value", path: [...path, key], value: null }],
    });
  }
});

const unknownComponent: Check = {
  id: "unknown-component",
  node({ record }, { scene, report }) {
    for (const name in record.components) {
      if (scene.registry.find(componentTypes, name)) continue;
      report({
        severity: "warning",
        message: `No plugin declares the component "${name}". Its values are kept.`,
        fixes: [{ title: `Remove ${name}`, path: ["components", name], value: null }],
      });
    }
  },
};

/** Only later holders are reported, so that fixing them all leaves the first. */
function earlierHolder(
  node: SceneNode,
  type: string,
  context: CheckContext,
  holds: (other: SceneNode) => boolean,
): SceneNode | undefined {
  for (const other of context.nodesWith(type)) {
    if (other !== node && holds(other) && compareTreeOrder(other, node) < 0) return other;
  }
  return undefined;
}

const duplicateSingleton: Check = {
  id: "duplicate-singleton",
  node(node, context) {
    for (const name in node.record.components) {
      if (!context.scene.registry.find(componentTypes, name)?.singleton) continue;
      const other = earlierHolder(node, name, context, () => true);
      if (!other) continue;
      context.report({
        severity: "warning",
        message: `A scene has one ${name}, and "${other.label}" has it too.`,
        fixes: [{ title: `Remove this ${name}`, path: ["components", name], value: null }],
      });
    }
  },
};

const duplicateFlag: Check = {
  id: "duplicate-flag",
  node(node, context) {
    for (const [name, stored] of Object.entries(node.record.components ?? {})) {
      const fields = context.scene.registry.find(componentTypes, name)?.fields;
      for (const key in stored) {
        if (stored[key] !== true || !own(fields, key)?.unique) continue;
        const path = ["components", name, key];
        const other = earlierHolder(node, name, context, ({ record }) => valueAt(record, path) === true);
        if (!other) continue;
        context.report({
          severity: "warning",
          message: `${name}.${key} is for one node of a scene, and "${other.label}" has it too.`,
          fixes: [{ title: "Turn it off here", path, value: false }],
        });
      }
    }
  },
};

export const componentChecks = [misfit, unknownField, unknownComponent, duplicateSingleton, duplicateFlag];
