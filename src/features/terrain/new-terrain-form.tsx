import { type ReactNode, useState } from "react";
import { defaultsOf, field } from "../../document/index.ts";
import type { Editor } from "../../editor/index.ts";
import { Button, PropertyGrid, useEditor } from "../../ui/index.ts";
import { PanelSection } from "../brush/editor.tsx";
import { LONGEST_SIDE, MOST_CELLS } from "./component.ts";
import { createTerrain, type TerrainRequest } from "./create-terrain.ts";
import { HEIGHTMAP_SUFFIXES, readHeightmap } from "./heightmap-file.ts";

const FIELDS = {
  size: field.number({ default: 128, min: 1, max: LONGEST_SIDE, unit: "m", slider: false }),
  cellSize: field.number({
    default: 1,
    min: 0.05,
    step: 0.01,
    unit: "m",
    tooltip: "The smallest detail of a flat terrain. A heightmap has a height for each pixel.",
  }),
  height: field.number({
    default: 24,
    min: 0.01,
    max: LONGEST_SIDE,
    unit: "m",
    slider: false,
    label: "Map Height",
    tooltip: "The height of white in a heightmap. One that was exported from here knows its own.",
  }),
};

async function importFile(editor: Editor, file: File, { size, height }: TerrainRequest): Promise<void> {
  const map = await editor.project.work.run(`Reading ${file.name}`, async () =>
    readHeightmap(file.name, new Uint8Array(await file.arrayBuffer())),
  );
  createTerrain(editor, { size, map, height: map.range ? undefined : height });
}

export function NewTerrainForm({ onDone }: { onDone?(): void }): ReactNode {
  const editor = useEditor();
  const [values, setValues] = useState(() => defaultsOf(FIELDS));
  const { size, cellSize, height } = values;
  const cells = Math.min(Math.max(Math.round(size / cellSize), 1), MOST_CELLS);
  const show = async (made: Promise<unknown>): Promise<void> => {
    await made;
    onDone?.();
  };
  const chooseFile = (): void => {
    const input = Object.assign(document.createElement("input"), {
      type: "file",
      accept: HEIGHTMAP_SUFFIXES.join(),
    });
    input.addEventListener("change", () => {
      const [file] = input.files ?? [];
      if (file) show(importFile(editor, file, { size, height })).catch((error) => editor.log.failure(error));
    });
    input.click();
  };
  return (
    <PanelSection title="New Terrain">
      <PropertyGrid fields={FIELDS} value={values} onChange={setValues} />
      <div className="mode-actions">
        <Button
          tone="primary"
          icon="terrain"
          label="Create Flat"
          title={`${cells} × ${cells} cells`}
          onClick={() => void show(editor.invoke("terrain.create", { size, cells }))}
        />
        <Button
          icon="import"
          label="From Heightmap…"
          title="An 8-bit or 16-bit PNG, or raw 16-bit heights"
          onClick={chooseFile}
        />
        {onDone && <Button label="Cancel" onClick={onDone} />}
      </div>
    </PanelSection>
  );
}
