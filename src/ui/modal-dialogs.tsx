import { Dialog } from "radix-ui";
import { type ReactNode, useState } from "react";
import type { Dialogs } from "../editor/index.ts";
import { Cell } from "../plugin/index.ts";
import { returnFocus } from "./focus-return.ts";
import { ChoiceForm, PickForm, TextForm } from "./question-forms.tsx";
import { useCell } from "./subscriptions.ts";

interface OpenQuestion {
  readonly serial: number;
  readonly title: string;
  readonly form: ReactNode;
  dismiss(): void;
}

/** The one owner of modals. Questions wait their turn, so that two are never open at once. */
export class ModalDialogs implements Dialogs {
  readonly queue = new Cell<readonly OpenQuestion[]>([]);
  private serial = 0;

  readonly choose: Dialogs["choose"] = (question) =>
    this.ask(question.title, (answer) => <ChoiceForm question={question} answer={answer} />);

  readonly askText: Dialogs["askText"] = (question) =>
    this.ask(question.title, (answer) => <TextForm question={question} answer={answer} />);

  readonly pick: Dialogs["pick"] = (question) =>
    this.ask(question.title, (answer) => <PickForm question={question} answer={answer} />);

  offerFile(name: string, bytes: Uint8Array<ArrayBuffer>): void {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([bytes]));
    link.download = name;
    link.click();
    // The download has taken hold of the bytes by then.
    setTimeout(() => URL.revokeObjectURL(link.href), 1000);
  }

  private ask<T>(
    title: string,
    form: (answer: (value: T | undefined) => void) => ReactNode,
  ): Promise<T | undefined> {
    return new Promise((resolve) => {
      const serial = ++this.serial;
      const answer = (value: T | undefined): void => {
        this.queue.set(this.queue.value.filter((other) => other.serial !== serial));
        resolve(value);
      };
      this.queue.set([
        ...this.queue.value,
        { serial, title, form: form(answer), dismiss: () => answer(undefined) },
      ]);
    });
  }
}

function Modal({ question }: { readonly question: OpenQuestion }): ReactNode {
  const [earlier] = useState(document.activeElement);
  const focusFirst = (event: Event): void => {
    event.preventDefault();
    (event.target as HTMLElement).querySelector<HTMLElement>("[data-first-focus]")?.focus();
  };
  return (
    <Dialog.Root open onOpenChange={question.dismiss}>
      <Dialog.Portal>
        <Dialog.Overlay className="modal-veil" />
        <Dialog.Content
          className="modal"
          aria-describedby={undefined}
          onOpenAutoFocus={focusFirst}
          onCloseAutoFocus={(event) => returnFocus(event, earlier)}
          onInteractOutside={(event) => event.preventDefault()}
        >
          <Dialog.Title className="modal-title">{question.title}</Dialog.Title>
          {question.form}
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}

export function ModalLayer({ dialogs }: { readonly dialogs: ModalDialogs }): ReactNode {
  const [question] = useCell(dialogs.queue);
  return question && <Modal key={question.serial} question={question} />;
}
