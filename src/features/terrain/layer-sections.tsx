import { type ReactNode, useState } from "react";
import { defaultsOf, field, type Vec2 } from "../../document/index.ts";
import type { Editor } from "../../editor/index.ts";
import { findAssetLoader } from "../../project/index.ts";
import {
  assetDrag,
  Button,
  PropertyGrid,
  useCell,
  useDropTarget,
  useEditor,
  useThumbnail,
} from "../../ui/index.ts";
import { brushOf } from "../brush/commands.ts";
import { NodeFields, PanelSection } from "../brush/editor.tsx";
import { TEXTURE } from "../textures/schema.ts";
import { LAYER_FIELDS, type Layer, MOST_LAYERS } from "./component.ts";
import { LAYERS_PATH } from "./layer-commands.ts";
import { paint } from "./paint-tool.ts";
import { terrainMode } from "./terrain-mode.ts";

interface LayersProps {
  readonly id: string;
  readonly layers: readonly Layer[];
}

const ENDS = ["Min", "Max"];
const FILL_FIELDS = {
  slope: field.vec2({ default: [35, 90], min: 0, max: 90, unit: "°", itemNames: ENDS }),
  slopeBlend: field.number({ default: 8, min: 0, max: 45, unit: "°", slider: false }),
  height: field.vec2({
    default: [-1000, 1000],
    unit: "m",
    step: 1,
    itemNames: ENDS,
    tooltip: "In the world",
  }),
  heightBlend: field.number({ default: 1, min: 0, unit: "m", step: 0.05 }),
};

function chooseLayer(editor: Editor, layer: number): void {
  brushOf(editor, terrainMode).setOptions(paint, { layer });
  void editor.invoke("terrain.tool", { tool: paint.id });
}

function Swatch({ layer: { color, texture } }: { readonly layer: Layer }): ReactNode {
  const { url } = useThumbnail(texture?.path ?? "");
  return (
    <span className="layer-swatch" style={{ backgroundColor: color }}>
      {texture && url && <img src={url} alt="" />}
    </span>
  );
}

/** A layer's colour tints its texture, so the first texture that it gets is shown as it is. */
function withTint(layer: Layer, before: Layer): Layer {
  return layer.texture && !before.texture ? { ...layer, color: "#ffffff" } : layer;
}

function FillSection({
  id,
  layer,
  name,
}: {
  readonly id: string;
  readonly layer: number;
  readonly name: string;
}): ReactNode {
  const editor = useEditor();
  const [values, setValues] = useState(() => defaultsOf(FILL_FIELDS));
  const ordered = (range: Vec2): number[] => range.toSorted((a, b) => a - b);
  const args = { ...values, id, layer, slope: ordered(values.slope), height: ordered(values.height) };
  return (
    <PanelSection title="Fill by Slope and Height">
      <PropertyGrid fields={FILL_FIELDS} value={values} onChange={setValues} />
      <div className="mode-actions">
        <Button label={`Fill with ${name}`} onClick={() => void editor.invoke("terrain.fill", args)} />
      </div>
    </PanelSection>
  );
}

/** The chosen layer's settings show only with the Paint tool, to keep the panel short. */
export function LayerSections({ id, layers }: LayersProps): ReactNode {
  const editor = useEditor();
  const brush = brushOf(editor, terrainMode);
  useCell(brush.options);
  const isPainting = useCell(brush.tool).id === paint.id;
  const chosen = Math.min(brush.optionsOf(paint).layer as number, layers.length - 1);
  const layer = layers[chosen] as Layer;
  const add = async (args: object): Promise<void> => {
    const added = await editor.invoke("terrain.addLayer", { id, ...args });
    if (typeof added === "number") chooseLayer(editor, added);
  };
  const remove = async (): Promise<void> => {
    await editor.invoke("terrain.removeLayer", { id, layer: chosen });
    chooseLayer(editor, Math.max(chosen - 1, 0));
  };
  const drop = useDropTarget(
    assetDrag,
    ({ path }) => void add({ texture: path }),
    ({ path }) => findAssetLoader(editor.registry, TEXTURE.name, path) !== undefined,
  );
  const whyNotRemove =
    layers.length === 1
      ? "A terrain needs one layer"
      : isPainting
        ? undefined
        : "Click the layer to remove first";
  const actions = (
    <>
      <Button
        tone="quiet"
        icon="plus"
        title="Add Layer"
        data-tip-note={
          layers.length >= MOST_LAYERS
            ? `A terrain has at most ${MOST_LAYERS} layers`
            : "Or drop a texture on the layers"
        }
        disabled={layers.length >= MOST_LAYERS}
        onClick={() => void add({})}
      />
      <Button
        tone="quiet"
        icon="trash"
        title="Remove Layer"
        data-tip-note={whyNotRemove}
        disabled={whyNotRemove !== undefined}
        onClick={() => void remove()}
      />
    </>
  );
  return (
    <>
      <PanelSection title="Layers" actions={actions}>
        <div className="mode-tiles" {...drop}>
          {layers.map((one, index) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: a layer is known by its place
            <div key={index} className="mode-tile">
              <button
                type="button"
                aria-pressed={isPainting && index === chosen}
                onClick={() => chooseLayer(editor, index)}
              >
                <Swatch layer={one} />
                <span>{one.name}</span>
              </button>
            </div>
          ))}
        </div>
        {isPainting && (
          <NodeFields
            key={chosen}
            label={`Edit Layer ${layer.name}`}
            fields={LAYER_FIELDS}
            value={layer}
            write={(edit, value) => edit.set(id, LAYERS_PATH, layers.with(chosen, withTint(value, layer)))}
          />
        )}
      </PanelSection>
      {isPainting && <FillSection id={id} layer={chosen} name={layer.name} />}
    </>
  );
}
