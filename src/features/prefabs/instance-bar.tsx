import { type ReactNode, useState } from "react";
import { titleCase } from "../../document/index.ts";
import type { Scene, SceneNode } from "../../scene/index.ts";
import { Button, Caret, CommandButton, Icon, useDerived, useEditor } from "../../ui/index.ts";
import { addedChildren } from "./apply.ts";
import { prefabOf } from "./commands.ts";
import { isOrphan, type Override, overridesOf } from "./overrides.ts";

const MOST_LISTED = 40;

function describe(scene: Scene, { ownerId, key, path, value }: Override): string {
  const [first = "", component, field] = path;
  const what = [component ?? first, field]
    .flatMap((name) => (name === undefined ? [] : titleCase(name)))
    .join(" ");
  const how = component !== undefined && field === undefined ? (value === null ? " removed" : " added") : "";
  return `${scene.node(`${ownerId}/${key}`)?.label ?? key}: ${what}${how}`;
}

function OverrideRow({
  override,
  canApply,
}: {
  readonly override: Override;
  readonly canApply: boolean;
}): ReactNode {
  const editor = useEditor();
  const { scene } = editor.tab;
  const { ownerId, key, path } = override;
  const text = describe(scene, override);
  const args = { ids: [`${ownerId}/${key}`], path };
  const drop = (): void =>
    void editor.invoke("node.set", { ids: [ownerId], path: "overrides", value: withoutKey(scene, override) });
  return isOrphan(scene, override) ? (
    <li data-tip="The source no longer has this node. The override is kept, in case it comes back.">
      <Icon name="warning" size={14} tint="amber" />
      <span className="ellipsis">{text}</span>
      <Button icon="trash" tone="quiet" title={`Remove the overrides of ${key}`} onClick={drop} />
    </li>
  ) : (
    <li>
      <span className="ellipsis">{text}</span>
      <Button
        icon="undo"
        tone="quiet"
        title={`Revert ${text}`}
        onClick={() => void editor.invoke("prefab.revert", args)}
      />
      {canApply && (
        <Button
          icon="check"
          tone="quiet"
          title={`Apply ${text}`}
          onClick={() => void editor.invoke("prefab.apply", args)}
        />
      )}
    </li>
  );
}

function withoutKey(scene: Scene, { ownerId, key }: Override): object {
  return Object.fromEntries(
    Object.entries(scene.requireNode(ownerId).record.overrides ?? {}).filter(([other]) => other !== key),
  );
}

function countText(count: number, noun: string, plural: string): string[] {
  return count === 0 ? [] : [`${count} ${count === 1 ? noun : plural}`];
}

function Bar({ node }: { readonly node: SceneNode }): ReactNode {
  const editor = useEditor();
  const { scene } = editor.tab;
  const [open, setOpen] = useState(false);
  const owner = scene.ownerOf(node);
  const isPrefab = useDerived([editor.sceneChanged], () => prefabOf(scene, owner) !== undefined);
  useDerived([editor.sceneChanged], () => owner.record.overrides);
  useDerived([editor.sceneChanged], () => scene.instanceState(owner));
  const added = useDerived([editor.sceneChanged], () =>
    isPrefab && node === owner ? addedChildren(node).length : 0,
  );
  const overrides = overridesOf(scene, node);
  if (!isPrefab && overrides.length === 0) return null;
  const summary = [
    ...countText(overrides.length, "override", "overrides"),
    ...countText(added, "added child", "added children"),
  ].join(", ");
  return (
    <section className="instance-bar" aria-label="Prefab">
      {isPrefab && (
        <div>
          <CommandButton command="prefab.open" label="Open" />
          <CommandButton command="prefab.editInPlace" label="Edit in Place" />
          {node === owner && <CommandButton command="prefab.unpack" label="Unpack" />}
        </div>
      )}
      {summary !== "" && (
        <div>
          <button type="button" className="field-fold" aria-expanded={open} onClick={() => setOpen(!open)}>
            <Caret towards={open ? "down" : "right"} />
            <span className="ellipsis">{summary}</span>
          </button>
          <CommandButton command="prefab.revert" label="Revert All" />
          <CommandButton command="prefab.apply" label="Apply All" />
        </div>
      )}
      {open && overrides.length > 0 && (
        <ul aria-label="Overrides">
          {overrides.slice(0, MOST_LISTED).map((one) => (
            <OverrideRow key={JSON.stringify([one.key, one.path])} override={one} canApply={isPrefab} />
          ))}
          {overrides.length > MOST_LISTED && <li>{`and ${overrides.length - MOST_LISTED} more`}</li>}
        </ul>
      )}
    </section>
  );
}

/** Under the name of an instance, or of a node inside one. */
export function InstanceBar(): ReactNode {
  const editor = useEditor();
  const node = useDerived([editor.selectionChanged, editor.sceneChanged], () => {
    const { nodes, active } = editor.tab.selection;
    return nodes.length === 1 && (active?.isInner || active?.record.instance) ? active : undefined;
  });
  return node && <Bar node={node} />;
}
