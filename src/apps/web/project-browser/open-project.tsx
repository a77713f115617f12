import type { ReactNode } from "react";
import { Button } from "../../../ui/index.ts";
import { FolderPicker, useFolderChoice } from "./folder-picker.tsx";
import type { Attempt } from "./opening.ts";

interface OpenProjectProps {
  readonly initial: string;
  readonly attempt: Attempt;
  open(folder: string): void;
}

export function OpenProject({ initial, attempt, open }: OpenProjectProps): ReactNode {
  const choice = useFolderChoice(initial, attempt);
  return (
    <div className="project-form">
      <FolderPicker label="Folder" choice={choice} onProject={open} />
      <div className="project-line">
        <span className="project-note">A project is a folder with a plinth.json in it.</span>
        <Button label="Open Project" tone="primary" onClick={() => open(choice.text)} />
      </div>
    </div>
  );
}
