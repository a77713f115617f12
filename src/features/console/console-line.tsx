import { memo, type ReactNode } from "react";
import type { LogEntry, Place } from "../../editor/index.ts";
import { LevelIcon, shortCount, useEditor } from "../../ui/index.ts";
import { findLinks } from "./links.ts";

function Link({ place, children }: { readonly place: Place; readonly children: string }): ReactNode {
  const editor = useEditor();
  return (
    <button
      type="button"
      className="console-link"
      data-tip={place.node === undefined ? "Open the file" : "Select and frame the node"}
      onClick={() => void editor.invoke("place.reveal", place)}
    >
      {children}
    </button>
  );
}

const LinkedText = memo(function LinkedText({ text }: { readonly text: string }): ReactNode {
  const { project, tab } = useEditor();
  const spans = findLinks(text, {
    hasFile: (path) => project.listing.value.has(path),
    hasNode: (id) => tab.scene.nodes.has(id),
  });
  return spans.map(({ start, text: part, place }) =>
    place ? (
      <Link key={start} place={place}>
        {part}
      </Link>
    ) : (
      part
    ),
  );
});

/** The node or file that was logged along with the message. */
function Attachment({ entry: { path, line, node } }: { readonly entry: LogEntry }): ReactNode {
  const { tab } = useEditor();
  const here = node !== undefined && (path ?? tab.path) === tab.path ? tab.scene.node(node) : undefined;
  const label = here?.label ?? node ?? (path && line ? `${path}:${line}` : path);
  return label && <Link place={{ path, line, node }}>{label}</Link>;
}

export const ConsoleLine = memo(function ConsoleLine({ entry }: { readonly entry: LogEntry }): ReactNode {
  const { level, prompt, message, detail, count } = entry;
  return (
    <div className="console-line" data-level={level} data-prompt={prompt}>
      {prompt && level === "info" ? (
        <span className="console-mark" aria-hidden>
          {prompt === "input" ? "›" : "‹"}
        </span>
      ) : (
        <LevelIcon level={level} />
      )}
      <div className="console-text markable">
        {prompt === "input" ? message : <LinkedText text={message} />}
        {detail && (
          <details>
            <summary>Details</summary>
            <pre>
              <LinkedText text={detail} />
            </pre>
          </details>
        )}
      </div>
      <Attachment entry={entry} />
      {count > 1 && (
        <span className="level-badge" data-tip={`Logged ${count.toLocaleString("en")} times`}>
          ×{shortCount(count)}
        </span>
      )}
    </div>
  );
});
