import { Dialog } from "radix-ui";
import { type FocusEvent, type ReactNode, useState } from "react";
import type { Dialogs, Editor } from "../editor/index.ts";
import { Cell, UserError } from "../plugin/index.ts";
import { FailureBoundary } from "./failure-boundary.tsx";
import { returnFocus } from "./focus-return.ts";
import { ChoiceForm, PickForm, TextForm } from "./question-forms.tsx";
import { useCell } from "./subscriptions.ts";
import { WindowContext } from "./window-context.ts";

export interface ModalOptions<T> {
  readonly title: string;
  /** Leaves out the title bar. The title still names the dialog to a screen reader. */
  readonly bare?: boolean;
  /** Added to the dialog's own class, to size or place it. */
  readonly className?: string;
  /** A press outside closes it, as Escape always does. */
  readonly lightDismiss?: boolean;
  /** Closes it from outside, as when its plugin is unloaded. */
  readonly signal?: AbortSignal;
  /** The element with `data-first-focus` gets the focus. `close` gives the answer. */
  content(close: (answer?: T) => void): ReactNode;
}

interface OpenModal extends Omit<ModalOptions<unknown>, "content"> {
  readonly serial: number;
  Content(): ReactNode;
  dismiss(): void;
}

/** The one owner of modals. They wait their turn, so that two are never open at once. */
export class ModalDialogs implements Dialogs {
  readonly queue = new Cell<readonly OpenModal[]>([]);
  private serial = 0;

  readonly choose: Dialogs["choose"] = (question) =>
    this.show({
      title: question.title,
      content: (answer) => <ChoiceForm question={question} answer={answer} />,
    });

  readonly askText: Dialogs["askText"] = (question) =>
    this.show({
      title: question.title,
      content: (answer) => <TextForm question={question} answer={answer} />,
    });

  readonly pick: Dialogs["pick"] = (question) =>
    this.show({
      title: question.title,
      content: (answer) => <PickForm question={question} answer={answer} />,
    });

  offerFile(name: string, bytes: Uint8Array<ArrayBuffer>): void {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([bytes]));
    link.download = name;
    link.click();
    // The download has taken hold of the bytes by then.
    setTimeout(() => URL.revokeObjectURL(link.href), 1000);
  }

  show<T>({ content, ...options }: ModalOptions<T>): Promise<T | undefined> {
    if (options.signal?.aborted) return Promise.resolve(undefined);
    return new Promise((resolve) => {
      const serial = ++this.serial;
      const close = (answer?: T): void => {
        options.signal?.removeEventListener("abort", dismiss);
        this.queue.set(this.queue.value.filter((other) => other.serial !== serial));
        resolve(answer);
      };
      const dismiss = (): void => close();
      options.signal?.addEventListener("abort", dismiss);
      this.queue.set([...this.queue.value, { ...options, serial, Content: () => content(close), dismiss }]);
    });
  }
}

/** Shows any content as a modal, after those that are waiting. Gives undefined if it is dismissed. */
export function showModal<T>({ dialogs }: Editor, options: ModalOptions<T>): Promise<T | undefined> {
  if (dialogs instanceof ModalDialogs) return dialogs.show(options);
  return Promise.reject(new UserError(`"${options.title}" can be shown only in the browser.`));
}

function focusFirst(event: Event): void {
  event.preventDefault();
  const dialog = event.target as HTMLElement;
  (dialog.querySelector<HTMLElement>("[data-first-focus]") ?? dialog).focus();
}

/** Radix looks for the focus in the main window only, so in a pop-out it takes it from a field whenever a row goes. */
function keepFocusInside({ target, currentTarget, relatedTarget }: FocusEvent<HTMLElement>): void {
  if (target === currentTarget && currentTarget.contains(relatedTarget))
    (relatedTarget as HTMLElement).focus();
}

interface ModalProps {
  readonly modal: OpenModal;
  readonly popOuts: readonly Window[];
}

function Modal({ modal, popOuts }: ModalProps): ReactNode {
  // It opens where the person is looking, and moves to the main window if that pop-out closes.
  const [focused] = useState(() => popOuts.find((view) => view.document.hasFocus()));
  const view = focused && popOuts.includes(focused) ? focused : window;
  const [earlier] = useState(view.document.activeElement);
  return (
    <WindowContext value={view}>
      <Dialog.Root open onOpenChange={modal.dismiss}>
        <Dialog.Portal container={view.document.body}>
          <Dialog.Overlay className="modal-veil" />
          <Dialog.Content
            className={modal.className ? `modal ${modal.className}` : "modal"}
            aria-describedby={undefined}
            onOpenAutoFocus={focusFirst}
            onFocus={view === window ? undefined : keepFocusInside}
            onCloseAutoFocus={(event) => returnFocus(event, earlier)}
            onInteractOutside={(event) => modal.lightDismiss || event.preventDefault()}
          >
            <Dialog.Title className="modal-title" hidden={modal.bare}>
              {modal.title}
            </Dialog.Title>
            <FailureBoundary name={modal.title}>
              <modal.Content />
            </FailureBoundary>
          </Dialog.Content>
        </Dialog.Portal>
      </Dialog.Root>
    </WindowContext>
  );
}

interface ModalLayerProps {
  readonly dialogs: ModalDialogs;
  readonly popOuts: readonly Window[];
}

export function ModalLayer({ dialogs, popOuts }: ModalLayerProps): ReactNode {
  const [modal] = useCell(dialogs.queue);
  return modal && <Modal key={modal.serial} modal={modal} popOuts={popOuts} />;
}
