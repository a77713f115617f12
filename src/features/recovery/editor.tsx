import type { ReactNode } from "react";
import { whileEditing } from "../../editor/index.ts";
import { Cell, definePlugin } from "../../plugin/index.ts";
import { Banner, Button, barItems, useCell, useEditor } from "../../ui/index.ts";
import { type Offer, recovery } from "./recovery.ts";
import { journalTools } from "./tool-work.ts";

export { journalSession } from "./tool-work.ts";

const ALL_IS_WELL = new Cell<string | undefined>(undefined);

function Outage(): ReactNode {
  const editor = useEditor();
  const outage = useCell(editor.host.outage ?? ALL_IS_WELL);
  const problem = useCell(editor.host.journals?.problem ?? ALL_IS_WELL);
  const message = outage ?? (problem && `Unsaved work is kept only in this browser for now. ${problem}`);
  if (message === undefined) return null;
  return (
    <Banner tone="error" message={message}>
      <Button label="Download a Copy" onClick={() => void editor.invoke("scene.download")} />
    </Banner>
  );
}

function OfferBanner({ offer: { name, modified, header } }: { readonly offer: Offer }): ReactNode {
  const editor = useEditor();
  const time = new Date(modified).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  return (
    <Banner tone="warning" message={`${header.path ?? header.title} has unsaved work from ${time}.`}>
      <Button
        label="Restore"
        tone="primary"
        onClick={() => void editor.invoke("recovery.restore", { name })}
      />
      <Button label="Discard" onClick={() => void editor.invoke("recovery.discard", { name })} />
    </Banner>
  );
}

/** More would crowd out the editor. The rest follow as these are answered. */
const MOST_SHOWN = 3;

function Offers(): ReactNode {
  const offers = useCell(useEditor().service(recovery).offers);
  return offers.slice(0, MOST_SHOWN).map((offer) => <OfferBanner key={offer.name} offer={offer} />);
}

export const recoveryEditor = definePlugin({
  id: "recovery/editor",
  requires: ["recovery/commands"],
  activate(context) {
    context.add(
      barItems,
      { id: "outage", bar: "notices", Body: Outage },
      { id: "unsaved work", bar: "notices", Body: Offers },
    );
    whileEditing(context, journalTools);
  },
});
