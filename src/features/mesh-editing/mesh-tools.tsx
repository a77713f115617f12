import { type ReactNode, useEffect, useRef } from "react";
import { titleCase } from "../../document/index.ts";
import { CommandButton, MenuButton, Segmented, useCell, useEditor } from "../../ui/index.ts";
import { elementEditing } from "./element-editing.ts";
import { ELEMENT_KINDS } from "./elements.ts";
import { applyOperation, OPERATIONS, type Operation } from "./operation-table.ts";
import { Preview } from "./preview.ts";
import { setKind } from "./selection-commands.ts";

/** Passing over the buttons on the way to one should not make the mesh flicker. */
const PREVIEW_MILLISECONDS = 180;

export function KindButtons(): ReactNode {
  return (
    <Segmented label="What to edit" className="shrinks">
      {(["object", ...ELEMENT_KINDS] as const).map((kind) => (
        <CommandButton
          key={kind}
          command={setKind.id}
          args={{ kind }}
          icon={`edit-${kind}`}
          label={titleCase(kind)}
          title={`Edit by ${kind}. Tab switches`}
        />
      ))}
    </Segmented>
  );
}

/** Resting the pointer on it shows what it would do. */
function OperationButton({ operation }: { readonly operation: Operation }): ReactNode {
  const editor = useEditor();
  const stop = useRef<() => void>(undefined);
  useEffect(() => () => stop.current?.(), []);
  const show = (): void => {
    const { target } = editor.service(elementEditing);
    if (
      !target ||
      editor.tab.document.openTransaction ||
      operation.whyNot(target.solid.mesh, target.elements)
    )
      return;
    const preview = new Preview(editor, target, "Preview");
    stop.current = () => preview.cancel();
    preview.show((transaction) => applyOperation(editor, transaction, operation, target));
  };
  const enter = (): void => {
    const timer = setTimeout(show, PREVIEW_MILLISECONDS);
    stop.current = () => clearTimeout(timer);
  };
  const { name, title, tip } = operation;
  return (
    <span
      onPointerEnter={enter}
      onPointerLeave={() => stop.current?.()}
      onClickCapture={() => stop.current?.()}
    >
      <CommandButton
        command={`mesh.${name}`}
        icon={`mesh-${name}`}
        label={title}
        title={`${title}: ${tip}`}
      />
    </span>
  );
}

export function MeshTools(): ReactNode {
  if (useCell(useEditor().service(elementEditing).kind) === "object") return null;
  const buttons = OPERATIONS.map((operation) => (
    <OperationButton key={operation.name} operation={operation} />
  ));
  const knife = (
    <span key="knife">
      <CommandButton
        command="mesh.knife"
        icon="mesh-knife"
        label="Knife"
        title="Knife: cut a face along the points that you click"
      />
    </span>
  );
  return (
    <fieldset className="mesh-tools shrinks" aria-label="Mesh operations" data-key-context="viewport">
      <MenuButton menu="select-elements" icon="select-more" label="Select More" />
      {buttons.toSpliced(6, 0, knife)}
    </fieldset>
  );
}
