import type { ReactNode } from "react";
import type { Editor } from "../../editor/index.ts";
import { fileNameOf } from "../../project/index.ts";
import { Button, EmptyState, Icon, useCell, useEditor, useThumbnail } from "../../ui/index.ts";
import { shaderFactories } from "./commands.ts";
import { isShaderFile } from "./shader-problems.ts";

function Card({ path }: { readonly path: string }): ReactNode {
  const editor = useEditor();
  const { url } = useThumbnail(path);
  return (
    <button
      type="button"
      className="shader-card"
      data-tip={path}
      onClick={() => void editor.invoke("asset.open", { path })}
    >
      {url ? <img src={url} alt="" draggable={false} /> : <Icon name="shader-function" size={24} />}
      <span className="ellipsis">{fileNameOf(path).replace(/\.[^.]+\.json$/i, "")}</span>
    </button>
  );
}

async function createAndOpen(editor: Editor, type: string): Promise<void> {
  const path = await editor.invoke("asset.createHere", { type });
  if (typeof path === "string") await editor.invoke("asset.open", { path });
}

/** The project's shaders and functions. While it is in the dock, they open as tabs beside it. */
export function ShadersPanel(): ReactNode {
  const editor = useEditor();
  const paths = [...useCell(editor.project.listing).keys()].filter(isShaderFile).sort();
  return (
    <>
      <div className="shader-presets">
        {shaderFactories.map(({ type, title }) => (
          <Button
            key={type}
            icon="plus"
            label={title}
            title={`New ${title}`}
            onClick={() => void createAndOpen(editor, type)}
          />
        ))}
      </div>
      {paths.length === 0 ? (
        <EmptyState icon="shader" title="The project has no shaders">
          Start from one of the presets above.
        </EmptyState>
      ) : (
        <div className="shader-cards">
          {paths.map((path) => (
            <Card key={path} path={path} />
          ))}
        </div>
      )}
    </>
  );
}
