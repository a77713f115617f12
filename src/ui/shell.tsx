import { type ReactNode, useEffect } from "react";
import type { Editor } from "../editor/index.ts";
import type { Cell } from "../plugin/index.ts";
import { Button } from "./button.tsx";
import { Dock } from "./dock.tsx";
import { EditorContext } from "./editor-context.ts";
import { shellLayers } from "./extension-points.ts";
import { FailureBoundary } from "./failure-boundary.tsx";
import { Icon } from "./icon.tsx";
import { listenToKeyboard } from "./keyboard.ts";
import { type ModalDialogs, ModalLayer } from "./modal-dialogs.tsx";
import { curbPageHabits } from "./page-habits.ts";
import { Wordmark } from "./pixel-art.tsx";
import { StatusBar } from "./status-bar.tsx";
import { useCell, useContributions } from "./subscriptions.ts";
import { Toasts } from "./toasts.tsx";
import { TooltipLayer } from "./tooltip.tsx";
import { MenuBar, ModeBar } from "./top-bars.tsx";

interface ShellProps {
  readonly editor: Editor;
  readonly dialogs: ModalDialogs;
  /** A problem too large for a toast. It stays until it is dismissed. */
  readonly banner: Cell<string | undefined>;
  /** Called once the panels are in the page. */
  onMounted(): void;
}

function Banner({ banner }: Pick<ShellProps, "banner">): ReactNode {
  const message = useCell(banner);
  if (message === undefined) return null;
  return (
    <div className="banner" role="alert">
      <Icon name="error" />
      <span className="markable">{message}</span>
      <Button icon="close" tone="quiet" title="Dismiss" onClick={() => banner.set(undefined)} />
    </div>
  );
}

function Layers(): ReactNode {
  return useContributions(shellLayers).map(({ id, Body }) => (
    <FailureBoundary key={id} name={id}>
      <Body />
    </FailureBoundary>
  ));
}

export function Shell({ editor, dialogs, banner, onMounted }: ShellProps): ReactNode {
  useEffect(() => {
    const abort = new AbortController();
    listenToKeyboard(editor, abort.signal);
    curbPageHabits(abort.signal);
    return () => abort.abort();
  }, [editor]);
  return (
    <EditorContext value={editor}>
      <div className="shell">
        <MenuBar />
        <ModeBar />
        <Banner banner={banner} />
        <Dock onMounted={onMounted} />
        <StatusBar />
      </div>
      <Layers />
      <Toasts />
      <ModalLayer dialogs={dialogs} />
      <TooltipLayer />
    </EditorContext>
  );
}

/** Stands in for the shell when there is no project to edit. */
export function FailurePage({
  title,
  message,
}: {
  readonly title: string;
  readonly message: string;
}): ReactNode {
  return (
    <main className="failure-page">
      <Wordmark />
      <div role="alert">
        <h1>{title}</h1>
        <p className="markable">{message}</p>
      </div>
      <Button label="Try Again" tone="primary" onClick={() => location.reload()} />
    </main>
  );
}
