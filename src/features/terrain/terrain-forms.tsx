import { type ReactNode, useState } from "react";
import { defaultsOf, field, type Vec2 } from "../../document/index.ts";
import type { Editor } from "../../editor/index.ts";
import { Button, PropertyGrid, useCell, useEditor } from "../../ui/index.ts";
import { PanelSection } from "../brush/editor.tsx";
import { LONGEST_SIDE, MOST_CELLS } from "./component.ts";
import { createTerrain, frameTerrain, USUAL_RELIEF, usualSizeFor } from "./create-terrain.ts";
import { HEIGHTMAP_SUFFIXES, type Heightmap, readHeightmap } from "./heightmap-file.ts";
import { cellsInProportion, remakeTerrain } from "./remake-terrain.ts";
import { requireTerrain } from "./terrain-targets.ts";

interface NamedMap extends Heightmap {
  readonly name: string;
}

const size = field.number({ default: 128, min: 1, max: LONGEST_SIDE, unit: "m", slider: false });
const FLAT_FIELDS = {
  size,
  cellSize: field.number({
    default: 1,
    min: 0.05,
    step: 0.01,
    unit: "m",
    tooltip: "The smallest detail that can be sculpted or painted",
  }),
};
const MAP_FIELDS = {
  size: { ...size, tooltip: "Of the longer side" },
  height: field.number({
    min: 0.01,
    default: 1,
    max: LONGEST_SIDE,
    unit: "m",
    slider: false,
    label: "Map Height",
    tooltip: "The height of white. Black is 0.",
  }),
};
const RESAMPLE_FIELDS = {
  cells: field.number({
    default: 128,
    integer: true,
    min: 1,
    max: MOST_CELLS,
    slider: false,
    tooltip: "Along the longer side",
  }),
};

/** Asks for a file of the person's computer. Whatever goes wrong in reading or using it is shown. */
function chooseHeightmap(editor: Editor, use: (map: NamedMap) => unknown): void {
  const input = Object.assign(document.createElement("input"), {
    type: "file",
    accept: HEIGHTMAP_SUFFIXES.join(),
  });
  input.addEventListener("change", () => {
    const [file] = input.files ?? [];
    if (!file) return;
    editor.project.work
      .run(`Reading ${file.name}`, async () =>
        readHeightmap(file.name, new Uint8Array(await file.arrayBuffer())),
      )
      .then((map) => use({ ...map, name: file.name }))
      .catch((error) => editor.log.failure(error));
  });
  input.click();
}

/** A file of the person's computer is no argument for a command, so these buttons refuse a running scene themselves. */
function useDisabledWhileRunning(): { disabled: boolean; "data-tip-note": string | undefined } {
  const disabled = Boolean(useCell(useEditor().running));
  return { disabled, "data-tip-note": disabled ? "Stop the running scene first" : undefined };
}

export function ImportHeightmapButton({ id }: { readonly id: string }): ReactNode {
  const editor = useEditor();
  const remake = async (map: Heightmap): Promise<void> =>
    remakeTerrain(editor, await requireTerrain(editor, id), { map });
  return (
    <Button
      icon="import"
      label="Import Heightmap…"
      title="Replaces the heights, and keeps the paint, holes and foliage"
      {...useDisabledWhileRunning()}
      onClick={() => chooseHeightmap(editor, remake)}
    />
  );
}

/** Its measures are asked for once the file is known, since those that suit it depend on its pixels. */
function HeightmapForm(props: {
  readonly map: NamedMap;
  onCreated(id: string): void;
  onCancel(): void;
}): ReactNode {
  const [editor, { map }] = [useEditor(), props];
  const [size, setSize] = useState(() => usualSizeFor(map));
  const [givenHeight, setGivenHeight] = useState<number>();
  const height = givenHeight ?? size * USUAL_RELIEF;
  const create = (): void => {
    try {
      props.onCreated(createTerrain(editor, { map, size, height: map.range ? undefined : height }));
    } catch (error) {
      editor.log.failure(error);
    }
  };
  return (
    <PanelSection title="New Terrain">
      <p className="mode-note">
        {map.name} has {map.width} × {map.height} pixels{map.range && ", and knows its own heights"}.
      </p>
      <PropertyGrid
        fields={{ ...MAP_FIELDS, height: { ...MAP_FIELDS.height, hidden: map.range !== undefined } }}
        value={{ size, height }}
        onChange={(values) => {
          setSize(values.size);
          if (values.height !== height) setGivenHeight(values.height);
        }}
      />
      <div className="mode-actions">
        <Button
          tone="primary"
          icon="terrain"
          label="Create Terrain"
          title="Makes a terrain of this heightmap"
          {...useDisabledWhileRunning()}
          onClick={create}
        />
        <Button label="Cancel" onClick={props.onCancel} />
      </div>
    </PanelSection>
  );
}

export function NewTerrainForm({ onDone }: { onDone?(): void }): ReactNode {
  const editor = useEditor();
  const [values, setValues] = useState(() => defaultsOf(FLAT_FIELDS));
  const [map, setMap] = useState<NamedMap>();
  const cells = Math.min(Math.max(Math.round(values.size / values.cellSize), 1), MOST_CELLS);
  const show = (id: unknown): void => {
    if (typeof id !== "string") return;
    // In a level that has begun, the view stays on what the person was looking at.
    if (editor.tab.scene.root.children.length === 1) frameTerrain(editor, id);
    onDone?.();
  };
  if (map) return <HeightmapForm map={map} onCreated={show} onCancel={() => setMap(undefined)} />;
  return (
    <PanelSection title="New Terrain">
      <PropertyGrid fields={FLAT_FIELDS} value={values} onChange={setValues} />
      <div className="mode-actions">
        <Button
          tone="primary"
          icon="terrain"
          label="Create Flat"
          title={`${cells} × ${cells} cells`}
          onClick={() => void editor.invoke("terrain.create", { size: values.size, cells }).then(show)}
        />
        <Button
          icon="import"
          label="From Heightmap…"
          title="An 8-bit or 16-bit PNG, or raw 16-bit heights"
          onClick={() => chooseHeightmap(editor, setMap)}
        />
        {onDone && <Button label="Cancel" onClick={onDone} />}
      </div>
    </PanelSection>
  );
}

export function ResampleForm(props: {
  readonly id: string;
  readonly cells: Vec2;
  onDone(): void;
}): ReactNode {
  const editor = useEditor();
  const present = Math.max(...props.cells);
  const [{ cells }, setValues] = useState({ cells: Math.min(present * 2, MOST_CELLS) });
  return (
    <PanelSection title="Resample">
      <p className="mode-note">
        From {props.cells.join(" × ")} cells to {cellsInProportion(props.cells, cells).join(" × ")}. Its size,
        shape, paint and holes stay{cells < present && ", with less detail"}.
      </p>
      <PropertyGrid fields={RESAMPLE_FIELDS} value={{ cells }} onChange={setValues} />
      <div className="mode-actions">
        <Button
          tone="primary"
          label="Resample"
          title={cells === present ? "Choose another number of cells first" : undefined}
          disabled={cells === present}
          onClick={() =>
            void editor.invoke("terrain.create", { replace: props.id, cells }).then(props.onDone)
          }
        />
        <Button label="Cancel" onClick={props.onDone} />
      </div>
    </PanelSection>
  );
}
