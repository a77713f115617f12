import { type ReactNode, useEffect, useState } from "react";
import { Icon, useEditor } from "../../ui/index.ts";
import { importIncoming, takeDropped } from "./incoming-files.ts";

/** Takes files dropped anywhere on the editor, which the browser would otherwise open in its place. */
export function FileDrop(): ReactNode {
  const editor = useEditor();
  const [shown, setShown] = useState(false);
  useEffect(() => {
    const abort = new AbortController();
    // Entering one element comes before leaving the last, so only leaving the window brings this to zero.
    let depth = 0;
    const listen = (
      type: "dragenter" | "dragover" | "dragleave" | "drop",
      handle: (data: DataTransfer) => void,
    ): void => {
      const listener = (event: DragEvent): void => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        event.stopPropagation();
        handle(event.dataTransfer);
        setShown(depth > 0);
      };
      addEventListener(type, listener, { capture: true, signal: abort.signal });
    };
    listen("dragenter", () => depth++);
    listen("dragleave", () => {
      depth = Math.max(depth - 1, 0);
    });
    listen("dragover", (data) => {
      data.dropEffect = "copy";
    });
    listen("drop", (data) => {
      depth = 0;
      void importIncoming(editor, takeDropped(data));
    });
    return () => abort.abort();
  }, [editor]);
  if (!shown) return null;
  return (
    <div className="file-drop">
      <div>
        <Icon name="import" size={32} tint="accent" />
        <strong>Drop to import</strong>
        <span>Models, images, sounds and folders are copied into assets/, with the files that they use.</span>
      </div>
    </div>
  );
}
