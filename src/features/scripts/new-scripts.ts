import { z } from "zod";
import { componentTypes, resourceTypes, type Schema } from "../../document/index.ts";
import { type Command, defineCommand, type Editor, needsSelection } from "../../editor/index.ts";
import { type ExtensionPoint, UserError } from "../../plugin/index.ts";
import { projectScripts, SCRIPTS_FOLDER } from "./project-scripts.ts";

interface ScriptKind {
  readonly id: string;
  readonly title: string;
  readonly noun: string;
  readonly label: string;
  readonly initial: string;
  readonly point: ExtensionPoint<Schema>;
  readonly needsBrowser?: boolean;
  text(name: string): string;
}

function nameProblem({ registry }: Editor, { point, noun }: ScriptKind, name: string): string | undefined {
  if (registry.find(point, name)) return `There is already a ${noun} named ${name}.`;
  return /^[A-Z][A-Za-z0-9]*$/.test(name)
    ? undefined
    : "Use letters and digits, with a capital first, such as SlidingDoor.";
}

function commandFor(kind: ScriptKind): Command {
  const { id, title, label, initial, needsBrowser } = kind;
  return defineCommand({
    id,
    title: `${title}…`,
    ...(needsBrowser && { needsBrowser }),
    args: z.strictObject({ name: z.string().optional() }),
    async run({ editor, dialogs }, args) {
      if (args.name === undefined && !dialogs) throw new UserError(`${id} needs a "name".`);
      const check = (text: string): string | undefined => nameProblem(editor, kind, text);
      const name = args.name ?? (await dialogs?.askText({ title, label, initial, confirm: "Create", check }));
      if (name === undefined) return undefined;
      const problem = check(name);
      if (problem) throw new UserError(problem);
      const path = `${SCRIPTS_FOLDER}/${name.replace(/(?<=.)(?=[A-Z])/g, "-").toLowerCase()}.ts`;
      await editor.project.files.write(path, new TextEncoder().encode(kind.text(name)), "absent");
      await editor.project.refresh();
      await editor.service(projectScripts).sync();
      if (dialogs) await editor.invoke("asset.open", { path });
      return path;
    },
  });
}

export const newScript = commandFor({
  id: "script.new",
  title: "New Script",
  noun: "component",
  label: "Component name",
  initial: "Spinner",
  point: componentTypes,
  text: (name) => `import { defineComponent, field } from "plinth-editor";

export default defineComponent({
  name: "${name}",
  fields: {
    speed: field.number({ default: 90, unit: "°/s" }),
  },
  process(self, seconds) {
    self.rotation.y += self.fields.speed * seconds;
  },
});
`,
});

export const newScriptOnSelection = defineCommand({
  id: "script.newOnSelection",
  title: "New Script on the Selection…",
  needsBrowser: true,
  args: z.strictObject({ name: z.string().optional() }),
  disabled: needsSelection,
  async run(context, args) {
    const { ids } = context.tab.selection;
    if (ids.length === 0) throw new UserError("Select the nodes that get the script first.");
    const path = await newScript.run(context, args);
    if (path !== undefined) await context.editor.run("script.attach", { path, ids });
    return path;
  },
});

export const newDataType = commandFor({
  id: "script.newDataType",
  title: "New Data Type",
  noun: "resource type",
  label: "Type name",
  initial: "Weapon",
  point: resourceTypes,
  needsBrowser: true,
  text: (name) => `import { defineResource, field } from "plinth-editor";

// Make files of this type from New in Assets.
// A script refers to one with field.resource({ type: "${name}" }),
// and reads it with world.data(${name}, value), after importing this file.
export default defineResource({
  name: "${name}",
  fields: {
    title: field.string(),
    power: field.number({ default: 10, min: 0 }),
  },
});
`,
});
