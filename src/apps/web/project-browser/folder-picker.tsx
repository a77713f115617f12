import { type ReactNode, useCallback, useEffect, useRef, useState } from "react";
import { Button, Icon } from "../../../ui/index.ts";
import { BROWSER_ROUTES, type FolderListing } from "../../protocol.ts";
import { requestJson } from "../requests.ts";
import type { Attempt } from "./opening.ts";

export interface FolderChoice {
  /** What the field says, which may be a folder that is not listed yet. */
  readonly text: string;
  readonly listing: FolderListing | undefined;
  setText(text: string): void;
  go(folder: string): void;
}

export function useFolderChoice(initial: string, attempt: Attempt): FolderChoice {
  const [text, setText] = useState(initial);
  const [listing, setListing] = useState<FolderListing>();
  const latest = useRef(0);
  const go = useCallback(
    (folder: string) =>
      attempt(async () => {
        const serial = ++latest.current;
        const found = await requestJson<FolderListing>("GET", BROWSER_ROUTES.list, { folder });
        if (serial !== latest.current) return;
        setListing(found);
        // The first listing may arrive after the person has begun to type.
        if (serial > 1) setText(found.folder);
      }),
    [attempt],
  );
  useEffect(() => go(initial), [go, initial]);
  return { text, listing, setText, go };
}

interface FolderPickerProps {
  readonly label: string;
  readonly choice: FolderChoice;
  /** If given, choosing a project's folder calls this and does not go into it. */
  onProject?(folder: string): void;
}

/** A page can't be told where a folder is by the system's own picker, so the server lists folders for it. */
export function FolderPicker({ label, choice, onProject }: FolderPickerProps): ReactNode {
  const { text, listing, setText, go } = choice;
  const parent = listing?.parent;
  return (
    <>
      <div className="project-line">
        <label>
          <span>{label}</span>
          <input
            className="text-field"
            value={text}
            spellCheck={false}
            onChange={(event) => setText(event.target.value)}
            onKeyDown={(event) => {
              if (event.key !== "Enter") return;
              event.preventDefault();
              go(text);
            }}
          />
        </label>
        <Button
          label="Up"
          title="Go to the folder above"
          disabled={!parent}
          data-tip-note={parent ? undefined : "There is none"}
          onClick={() => parent && go(parent)}
        />
      </div>
      <ul className="project-list folder-list" aria-label="Folders">
        {listing?.children.map(({ name, folder, isProject }) => (
          <li key={folder}>
            <button
              type="button"
              className="project-row"
              onClick={() => (isProject && onProject ? onProject : go)(folder)}
            >
              <Icon name={isProject ? "scene" : "folder"} tint={isProject ? "accent" : undefined} />
              <span className="project-names ellipsis">{name}</span>
              {isProject && <span className="project-note">Project</span>}
            </button>
          </li>
        ))}
        {listing?.children.length === 0 && <li className="empty-state">No folders in here</li>}
      </ul>
    </>
  );
}
