interface Names {
  readonly name: string;
  readonly title: string;
  readonly component: string;
}

const runtime = ({
  component,
}: Names): string => `// The runtime half: what a scene is made of. It is loaded everywhere, so it uses no browser.
import { componentTypes, defineComponent, definePlugin, field } from "plinth-editor";

export const Marker = defineComponent({
  name: "${component}",
  icon: "focus",
  tint: "green",
  fields: {
    radius: field.number({ default: 1, min: 0.1, max: 100, unit: "m", tooltip: "How far it reaches" }),
    note: field.string({ default: "" }),
  },
});

export default definePlugin({
  activate(context) {
    context.add(componentTypes, Marker);
  },
});
`;

const commands = ({
  name,
  title,
}: Names): string => `// The part of the editor half that needs no browser. The command line loads it too.
import { commands, defineCommand, definePlugin, menuItems } from "plinth-editor";
import { z } from "zod";
import { Marker } from "./runtime";

export const addMarker = defineCommand({
  id: "${name}.add",
  title: "Add ${title} Marker",
  description: "Adds a marker with this radius at a position.",
  args: z.object({
    position: z.tuple([z.number(), z.number(), z.number()]).default([0, 0, 0]),
    radius: z.number().default(1),
  }),
  run: ({ editor }, { position, radius }) =>
    editor.run("node.add", { name: "Marker", position, components: { [Marker.name]: { radius } } }),
});

export default definePlugin({
  activate(context) {
    context.add(commands, addMarker);
    context.add(menuItems, { menu: "tools", group: "${name}", command: addMarker.id, icon: "focus" });
  },
});
`;

const editor = ({
  name,
  title,
}: Names): string => `// The editor half's interface. Save any file of this plugin, and the editor reloads it.
import { Cell, definePlugin } from "plinth-editor";
import {
  addMode,
  Button,
  circlePoints,
  defineHandleProvider,
  defineVisualiser,
  fieldHandle,
  handleProviders,
  nodeIcons,
  panels,
  useCell,
  useEditor,
  useSignal,
  visualisers,
} from "plinth-editor/editor";
import { addMarker } from "./commands";
import { Marker } from "./runtime";

const GREEN = "#6fe06a";
const FLAG = ["#####..", "#+++##.", "#####..", "#......", "#......", "#......", "###...."];
const RADII = [1, 2, 4];
const nextRadius = new Cell(1);

const ring = defineVisualiser(Marker, ({ radius }, { origin, up, line }) => {
  line(circlePoints(origin, up, radius), { color: GREEN });
});

// The editor does the dragging, snapping and undo.
const radiusHandle = defineHandleProvider(Marker, ({ radius }, { origin, right }) => [
  fieldHandle(Marker, "radius", {
    value: radius,
    position: origin.clone().addScaledVector(right, radius),
    direction: right,
    from: origin,
  }),
]);

function RadiusStrip() {
  const chosen = useCell(nextRadius);
  return RADII.map((radius) => (
    <Button
      key={radius}
      label={\`\${radius} m\`}
      aria-pressed={radius === chosen}
      onClick={() => nextRadius.set(radius)}
    />
  ));
}

function MarkerPanel() {
  const editor = useEditor();
  useSignal(editor.sceneChanged, editor.tabs.active);
  const markers = editor.nodesWith(Marker.name);
  return (
    <div style={{ display: "flex", flexWrap: "wrap", gap: 8, padding: 8 }}>
      {markers.length === 0 && "No markers yet. Enter ${title} mode and click the ground."}
      {markers.map((id) => (
        <Button
          key={id}
          icon="focus"
          label={editor.api.node(id)?.name}
          onClick={() => editor.invoke("selection.set", { ids: [id] })}
        />
      ))}
    </div>
  );
}

export default definePlugin({
  activate(context) {
    context.add(visualisers, ring);
    context.add(handleProviders, radiusHandle);
    context.add(nodeIcons, { component: Marker.name, glyph: { color: GREEN, rows: FLAG } });
    context.add(panels, { id: "${name}.markers", title: "${title} Markers", area: "bottom", Body: MarkerPanel });
    addMode(context, {
      id: "${name}",
      title: "${title}",
      icon: "focus",
      Strip: RadiusStrip,
      hints: [{ button: "left", text: "Place a marker" }],
      press(editor, { button }) {
        // A press that the mode does not take goes on to the handles, the gizmo and selection.
        if (button !== "left" || editor.input.hovering.value) return undefined;
        return {
          move() {},
          cancel() {},
          release(input) {
            const position = editor.picker.surface("drop", input).point.toArray();
            void editor.invoke(addMarker.id, { position, radius: nextRadius.value });
          },
        };
      },
    });
  },
});
`;

/** A new plugin's files, by name. The editor half comes last, since writing it completes the plugin. */
export function scaffoldSources(names: Names): Record<string, string> {
  return { "runtime.ts": runtime(names), "commands.ts": commands(names), "editor.tsx": editor(names) };
}
