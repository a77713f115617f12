import {
  IconArrowBarUp,
  IconBrush,
  IconCircleDashed,
  IconCloudRain,
  IconEqual,
  IconMountain,
  IconRipple,
  IconWaveSine,
} from "@tabler/icons-react";
import { type ReactNode, useEffect, useMemo, useState } from "react";
import { own, readValues } from "../../document/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import {
  Button,
  CommandButton,
  type IconDrawing,
  icons,
  pathIcon,
  useDerived,
  useEditor,
} from "../../ui/index.ts";
import { addBrushInterface, PanelSection, ToolSettings } from "../brush/editor.tsx";
import { terrainCommands } from "./commands.ts";
import { Terrain } from "./component.ts";
import { LayerSections } from "./layer-sections.tsx";
import { ImportHeightmapButton, NewTerrainForm, ResampleForm } from "./terrain-forms.tsx";
import { terrainMode } from "./terrain-mode.ts";
import { currentTerrain, lastTerrain } from "./terrain-targets.ts";
import "./terrain.css";

const DRAWINGS = {
  terrain: IconMountain,
  "terrain-sculpt": IconArrowBarUp,
  "terrain-smooth": IconWaveSine,
  "terrain-flatten": IconEqual,
  "terrain-hydraulic": IconCloudRain,
  "terrain-noise": IconRipple,
  "terrain-holes": IconCircleDashed,
  "terrain-paint": IconBrush,
};

function TerrainPanel(): ReactNode {
  const editor = useEditor();
  const [form, setForm] = useState<"new" | "resample">();
  const closeForm = (): void => setForm(undefined);
  const signals = [editor.sceneChanged, editor.selectionChanged, editor.service(lastTerrain)];
  // As text, so that a stroke, which changes none of this, renders nothing.
  const shown = useDerived(signals, () => {
    const node = currentTerrain(editor);
    const { size, cells, layers } = own(node?.record.components, Terrain.name) ?? {};
    return node && JSON.stringify([node.id, node.label, { size, cells, layers }]);
  });
  const [id, label, values] = useMemo(() => {
    const [id = "", label = "", stored = {}] = JSON.parse(shown ?? "[]");
    return [id as string, label as string, readValues(Terrain, stored)];
  }, [shown]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: a form that was opened for one terrain closes with it
  useEffect(closeForm, [id]);
  if (shown === undefined) return <NewTerrainForm />;
  if (form === "new") return <NewTerrainForm onDone={closeForm} />;
  if (form === "resample") return <ResampleForm key={id} id={id} cells={values.cells} onDone={closeForm} />;
  return (
    <>
      <ToolSettings mode={terrainMode} />
      <LayerSections id={id} layers={values.layers} />
      <PanelSection title={label}>
        <p className="mode-note">
          {values.size.map((metres) => Number(metres.toFixed(2))).join(" × ")} m, in{" "}
          {values.cells.join(" × ")} cells
        </p>
        <div className="mode-actions">
          <CommandButton command="terrain.exportHeightmap" icon="export" label="Export Heightmap…" />
          <Button icon="plus" label="New…" title="Another terrain" onClick={() => setForm("new")} />
          <ImportHeightmapButton id={id} />
          <Button label="Resample…" title="More or fewer cells" onClick={() => setForm("resample")} />
        </div>
      </PanelSection>
    </>
  );
}

export const terrainEditor = definePlugin({
  id: "terrain/editor",
  requires: [terrainCommands.id],
  activate(context) {
    for (const [name, Svg] of Object.entries(DRAWINGS)) context.add(icons, { name, Svg } as IconDrawing);
    context.add(
      icons,
      pathIcon("terrain-ramp", "M3 18h18v-11z"),
      pathIcon("terrain-thermal", "M3 20v-15h5l3 9l7 6M14 7v.01M17 11v.01M20 15v.01M3 20h18"),
    );
    addBrushInterface(context, terrainMode, TerrainPanel);
  },
});
