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
      for (const { name, address, settings } of PLANTS) {
        const path = `assets/plants/${name}.glb`;
        await copyIn(editor, path, address);
        await editor.project.refresh();
        await editor.run(addKind.id, { path, settings });
      }
    }),
});
