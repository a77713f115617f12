import { type ReactNode, type RefObject, useEffect, useEffectEvent, useRef } from "react";
import { type Field, isNodeReference } from "../../document/index.ts";
import { type Scene, type SceneNode, withDescendants } from "../../scene/index.ts";
import {
  Button,
  Caret,
  type DragPayload,
  dragPayload,
  type FieldEditorProps,
  lookOfNode,
  useCell,
  useDerived,
  useEditor,
} from "../../ui/index.ts";
import { hasComponent } from "../components/commands.ts";
import { type PickerOption, SearchPicker } from "./search-picker.tsx";

function accepts({ component }: Field, node: SceneNode): boolean {
  return component === undefined || hasComponent(node, component);
}

function nodeOptions(scene: Scene, spec: Field): PickerOption[] {
  return withDescendants(scene.root.children)
    .filter((node) => accepts(spec, node))
    .map((node) => ({
      id: node.id,
      label: node.label,
      note: node.parent?.parent && `in ${node.parent.label}`,
      ...lookOfNode(scene, node),
    }));
}

function draggedNode(scene: Scene, spec: Field, payload: DragPayload | undefined): SceneNode | undefined {
  const node =
    payload?.kind === "nodes" && payload.ids.length === 1 ? scene.node(payload.ids[0] as string) : undefined;
  return node && accepts(spec, node) ? node : undefined;
}

/** A row of the Hierarchy holds the pointer while it is dragged, so its release has to be caught at the window. */
function useReleaseOver(target: RefObject<HTMLButtonElement | null>, onRelease: () => void): void {
  const notify = useEffectEvent(onRelease);
  useEffect(() => {
    const element = target.current;
    const view = element?.ownerDocument.defaultView;
    const release = ({ clientX, clientY }: PointerEvent): void => {
      if (!dragPayload.value || !element?.matches(":enabled")) return;
      if (element.contains(element.ownerDocument.elementFromPoint(clientX, clientY))) notify();
    };
    view?.addEventListener("pointerup", release, { capture: true });
    return () => view?.removeEventListener("pointerup", release, { capture: true });
  }, [target]);
}

export function NodeEditor({ spec, label, value, mixed: [mixed], pin }: FieldEditorProps): ReactNode {
  const editor = useEditor();
  const { scene } = editor.tab;
  const button = useRef<HTMLButtonElement>(null);
  const id = !mixed && isNodeReference(value) ? value.node : undefined;
  const record = useDerived(
    [editor.sceneChanged, editor.selectionChanged],
    () => editor.tab.scene.node(id ?? "")?.record,
  );
  const node = record && scene.node(record.id);
  const dragged = draggedNode(scene, spec, useCell(dragPayload));
  const assign = (target: string): void => pin().set(() => ({ node: target }));
  useReleaseOver(button, () => dragged && assign(dragged.id));
  const missing = id !== undefined && !node;
  const empty = value === null && !mixed;
  return (
    <>
      <SearchPicker
        ref={button}
        className="select"
        aria-label={label}
        data-drop={dragged && "possible"}
        icon={missing ? "warning" : node && lookOfNode(scene, node).icon}
        label={mixed ? "Mixed" : missing ? `Missing: ${id}` : (node?.label ?? "None")}
        prompt="Search nodes"
        options={() => nodeOptions(editor.tab.scene, spec)}
        onPick={assign}
      >
        <Caret />
      </SearchPicker>
      <Button
        icon="close"
        title={`Clear ${label}`}
        aria-disabled={empty || undefined}
        data-tip-note={empty ? "There is none to clear" : undefined}
        onClick={() => pin().set(() => null)}
      />
    </>
  );
}
