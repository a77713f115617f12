import { defineCommand, type Editor } from "../../editor/index.ts";
import { addKind } from "./palette-commands.ts";

/** Copies of the sample's. Each has a share of the ground, as all four are painted at once. */
const PLANTS = [
  {
    name: "tuft",
    address: new URL("./plants/tuft.glb", import.meta.url),
    settings: { density: 60, shadows: false },
  },
  { name: "boulder", address: new URL("./plants/boulder.glb", import.meta.url), settings: { density: 0.4 } },
  { name: "oak", address: new URL("./plants/oak.glb", import.meta.url), settings: { density: 0.6 } },
  { name: "pine", address: new URL("./plants/pine.glb", import.meta.url), settings: { density: 1.5 } },
];

const pathOf = (name: string): string => `assets/plants/${name}.glb`;

/** A file of that name that the project has already is the one that is used. */
async function copyIn({ project }: Editor, path: string, address: URL): Promise<void> {
  if (project.listing.value.has(path)) return;
  const bytes = new Uint8Array(await (await fetch(address)).arrayBuffer());
  await project.files.write(path, bytes, "absent");
}

export const addStarterPlants = defineCommand({
  id: "foliage.addStarters",
  title: "Add Starter Plants",
  needsBrowser: true,
  needsRest: true,
  disabled: (editor) => addKind.disabled?.(editor),
  run: ({ editor }) =>
    editor.project.work.run("Adding plants", async () => {
      await Promise.all(PLANTS.map(({ name, address }) => copyIn(editor, pathOf(name), address)));
      await editor.project.refresh();
      // Read first, so that all four reach the palette before anyone can paint with only some.
      await Promise.all(PLANTS.map(({ name }) => editor.project.templates.load(pathOf(name))));
      for (const { name, settings } of PLANTS) await editor.run(addKind.id, { path: pathOf(name), settings });
    }),
});
