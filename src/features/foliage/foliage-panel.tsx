import { type ReactNode, useMemo } from "react";
import { type Fields, field, own, readValues } from "../../document/index.ts";
import type { Editor } from "../../editor/index.ts";
import {
  assetDrag,
  Button,
  Icon,
  shortCount,
  useCell,
  useDerived,
  useDropTarget,
  useEditor,
  useThumbnail,
} from "../../ui/index.ts";
import { NodeFields, PanelSection, ToolSettings } from "../brush/editor.tsx";
import { Terrain } from "../terrain/schema.ts";
import { foliageOf, KIND_FIELDS, KINDS_PATH, type Kind, nameOfKind } from "./component.ts";
import { foliageMode } from "./foliage-mode.ts";
import { chosenKind, chosenKindOf, currentFoliage, kindsOf, type NumberedKind } from "./foliage-targets.ts";
import { canBePlanted } from "./palette-commands.ts";
import { countPlants } from "./read-cells.ts";

function layerNames({ tab }: Editor): string[] {
  return [...tab.scene.withComponent(Terrain.name)].flatMap(({ record }) =>
    readValues(Terrain, { layers: own(record.components, Terrain.name)?.layers }).layers.map(
      ({ name }) => name,
    ),
  );
}

/** The layer filter is stored as any names, and offered as those that the scene's terrains have. */
function fieldsOffering(names: readonly string[]): Fields {
  const { category, tooltip } = KIND_FIELDS.layers;
  const [first, ...rest] = new Set(names);
  const layers =
    first === undefined
      ? { ...KIND_FIELDS.layers, hidden: true }
      : { ...field.flags({ values: [first, ...rest] }), category, tooltip };
  return { ...KIND_FIELDS, layers } as Fields;
}

function KindTile({
  id,
  kind,
  isChosen,
}: {
  readonly id: string;
  readonly kind: NumberedKind;
  readonly isChosen: boolean;
}): ReactNode {
  const editor = useEditor();
  const { url, problem } = useThumbnail(kind.source?.path ?? "");
  const name = nameOfKind(kind);
  const tick = (value: boolean): void =>
    void editor.invoke("node.set", { ids: [id], path: `${KINDS_PATH}.${kind.number}.enabled`, value });
  return (
    <div className="mode-tile">
      <button
        type="button"
        aria-pressed={isChosen}
        data-tip={kind.source?.path}
        data-tip-note={problem}
        onClick={() => editor.service(chosenKind).set(kind.number)}
      >
        <span>
          {url ? <img src={url} alt="" draggable={false} /> : <Icon name={problem ? "warning" : "model"} />}
        </span>
        <span>{name}</span>
      </button>
      <input
        type="checkbox"
        className="checkbox"
        aria-label={`Paint ${name}`}
        checked={kind.enabled}
        onChange={({ target }) => tick(target.checked)}
      />
    </div>
  );
}

/** It waits for the end of a stroke, so that no move of the pointer renders the panel. */
function Count({ kind }: { readonly kind: number }): ReactNode {
  const editor = useEditor();
  const { assets, work } = editor.project;
  const node = currentFoliage(editor);
  const cells = useDerived([editor.statusChanged], () =>
    editor.tab.document.openTransaction ? undefined : node && foliageOf(node).cells,
  );
  const isBusy = useDerived([editor.sceneChanged], () => work.isBusy);
  // biome-ignore lint/correctness/useExhaustiveDependencies: cells that were loading count once they have come
  const counts = useMemo(() => cells && countPlants(assets, cells), [assets, cells, isBusy]);
  return <span className="mode-count">{counts && `${shortCount(counts.get(kind) ?? 0)} placed`}</span>;
}

function KindSection({
  id,
  kind: { number, ...kind },
}: {
  readonly id: string;
  readonly kind: NumberedKind;
}): ReactNode {
  const editor = useEditor();
  const names = useDerived([editor.statusChanged], () => JSON.stringify(layerNames(editor)));
  const actions = (
    <>
      <Count kind={number} />
      <Button
        tone="quiet"
        icon="model"
        title="Replace Model…"
        onClick={() => void editor.invoke("foliage.addKind", { id, replace: number })}
      />
      <Button
        tone="quiet"
        icon="trash"
        title="Remove with Its Instances"
        onClick={() => void editor.invoke("foliage.removeKind", { id, kind: number })}
      />
    </>
  );
  return (
    <PanelSection title={nameOfKind(kind)} actions={actions}>
      <NodeFields
        key={number}
        label={`Edit ${nameOfKind(kind)}`}
        fields={fieldsOffering([...JSON.parse(names), ...kind.layers])}
        value={kind}
        write={(edit, value) => edit.set(id, `${KINDS_PATH}.${number}`, value as Kind)}
      />
    </PanelSection>
  );
}

export function FoliagePanel(): ReactNode {
  const editor = useEditor();
  const signals = [editor.sceneChanged, editor.selectionChanged];
  const node = useDerived(signals, () => currentFoliage(editor));
  useDerived(signals, () => node && foliageOf(node).kinds);
  useCell(editor.service(chosenKind));
  const [kinds, chosen] = [kindsOf(node), chosenKindOf(editor)];
  const add = (args: object): void => void editor.invoke("foliage.addKind", args);
  const drop = useDropTarget(
    assetDrag,
    ({ path }) => add({ path }),
    ({ path }) => canBePlanted(editor, path),
  );
  return (
    <>
      <div {...drop}>
        <PanelSection
          title="Palette"
          actions={
            chosen && (
              <Button tone="quiet" icon="plus" title="Add a Model or Prefab…" onClick={() => add({})} />
            )
          }
        >
          {node && chosen ? (
            <div className="mode-tiles">
              {kinds.map((kind) => (
                <KindTile
                  key={kind.number}
                  id={node.id}
                  kind={kind}
                  isChosen={kind.number === chosen.number}
                />
              ))}
            </div>
          ) : (
            <>
              <p className="mode-note">
                Drag models or prefabs here from Assets, then paint them onto any surface.
              </p>
              <div className="mode-actions">
                <Button tone="primary" icon="plus" label="Add a Model or Prefab…" onClick={() => add({})} />
                <Button
                  icon="foliage"
                  label="Add Starter Plants"
                  data-tip="Copy two trees, a boulder and grass into assets/plants"
                  onClick={() => void editor.invoke("foliage.addStarters")}
                />
              </div>
            </>
          )}
        </PanelSection>
      </div>
      <ToolSettings mode={foliageMode} />
      {node && chosen && <KindSection id={node.id} kind={chosen} />}
    </>
  );
}
