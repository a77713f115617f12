import { createContext, useContext } from "react";
import type { Editor } from "../editor/index.ts";

export const EditorContext = createContext<Editor | undefined>(undefined);

export function useEditor(): Editor {
  const editor = useContext(EditorContext);
  if (!editor) throw new Error("useEditor works only in a component that the shell shows.");
  return editor;
}
