import { type ReactNode, useEffect } from "react";
import type { Editor } from "../editor/index.ts";
import type { Cell } from "../plugin/index.ts";
import { Banner } from "./banner.tsx";
import { Button } from "./button.tsx";
import { Dock } from "./dock.tsx";
import { keyOf } from "./dock-hooks.ts";
import { docking } from "./docking.ts";
import { EditorContext, useEditor } from "./editor-context.ts";
import { shellLayers } from "./extension-points.ts";
import { FailureBoundary } from "./failure-boundary.tsx";
import { listenToKeyboard } from "./keyboard.ts";
import { type ModalDialogs, ModalLayer } from "./modal-dialogs.tsx";
import { ModeBar } from "./mode-bar.tsx";
import { curbPageHabits } from "./page-habits.ts";
import { Wordmark } from "./pixel-art.tsx";
import { PopOut } from "./pop-out.tsx";
import { StatusBar } from "./status-bar.tsx";
import { useCell, useContributions } from "./subscriptions.ts";
import { Toasts } from "./toasts.tsx";
import { TooltipLayer } from "./tooltip.tsx";
import { BarItems, MenuBar } from "./top-bars.tsx";

interface ShellProps {
  readonly editor: Editor;
  readonly dialogs: ModalDialogs;
  /** A problem too large for a toast. It stays until it is dismissed. */
  readonly banner: Cell<string | undefined>;
  /** Called once the panels are in the page. */
  onMounted(): void;
}

function StartProblem({ banner }: Pick<ShellProps, "banner">): ReactNode {
  const message = useCell(banner);
  if (message === undefined) return null;
  return (
    <Banner tone="error" message={message}>
      <Button icon="close" tone="quiet" title="Dismiss" onClick={() => banner.set(undefined)} />
    </Banner>
  );
}

function Layers(): ReactNode {
  return useContributions(shellLayers).map(({ id, Body }) => (
    <FailureBoundary key={id} name={id} resetKey={Body}>
      <Body />
    </FailureBoundary>
  ));
}

function WindowLayers({ dialogs }: Pick<ShellProps, "dialogs">): ReactNode {
  const popOuts = useCell(useEditor().service(docking).popOuts);
  return (
    <>
      <ModalLayer dialogs={dialogs} popOuts={popOuts} />
      <TooltipLayer />
      {popOuts.map((view) => (
        <PopOut key={keyOf(view)} view={view} />
      ))}
    </>
  );
}

export function Shell({ editor, dialogs, banner, onMounted }: ShellProps): ReactNode {
  useEffect(() => {
    const abort = new AbortController();
    listenToKeyboard(editor, window, abort.signal);
    curbPageHabits(window, abort.signal);
    return () => abort.abort();
  }, [editor]);
  return (
    <EditorContext value={editor}>
      <div className="shell">
        <MenuBar />
        <ModeBar />
        <StartProblem banner={banner} />
        <BarItems bar="notices" />
        <Dock onMounted={onMounted} />
        <StatusBar />
      </div>
      <Layers />
      <Toasts />
      <WindowLayers dialogs={dialogs} />
    </EditorContext>
  );
}

/** Gives a page that has no project yet the editor's icons, dialogs and tooltips. */
export function StartPage({
  editor,
  dialogs,
  children,
}: Pick<ShellProps, "editor" | "dialogs"> & { readonly children: ReactNode }): ReactNode {
  return (
    <EditorContext value={editor}>
      <main className="start-page">
        <Wordmark />
        {children}
      </main>
      <WindowLayers dialogs={dialogs} />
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
