import { componentTypes, defineComponent, definePlugin, field, type ValuesOf } from "plinth-editor";

export const Flag = defineComponent({
  name: "Flag",
  fields: {
    kind: field.enum({ values: ["bug", "idea"], default: "bug" }),
    note: field.string({ tooltip: "What happened here" }),
  },
});

export type FlagKind = ValuesOf<typeof Flag.fields>["kind"];

export default definePlugin({
  activate(context) {
    context.add(componentTypes, Flag);
  },
});
