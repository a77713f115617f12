import type { ReactNode } from "react";
import { resourceTable } from "../../document/index.ts";
import { Button, Icon, PreviewView, type ToolWindowProps, useCell } from "../../ui/index.ts";
import { AssetForm } from "../asset-editor/editor.tsx";
import { RangeSlider } from "../inspector/editor.tsx";
import "./fracture.css";
import type { FractureSession } from "./fracture-session.ts";

type Props = ToolWindowProps<FractureSession>;

export function PreviewWindow({ session: { shown } }: Props): ReactNode {
  const { text, warning } = useCell(shown.report);
  return (
    <div className="fracture">
      <PreviewView preview={shown.preview}>
        <div className="fracture-spread">
          Explode
          <RangeSlider
            label="Explode"
            {...{ min: 0, max: 2, step: 0.01 }}
            value={useCell(shown.spread)}
            onChange={(spread) => shown.spread.set(spread)}
          />
        </div>
      </PreviewView>
      <p role="status" data-tip="Select another node to see it in pieces">
        {text}
        {warning && <Icon name="warning" tint="amber" />}
        {warning}
      </p>
    </div>
  );
}

export function FieldsWindow({ session }: Props): ReactNode {
  const reseed = (): void =>
    session.document.transact("New Seed", (edit) =>
      edit.put(resourceTable, { ...session.main, seed: 2 + Math.floor(Math.random() * 9998) }),
    );
  return (
    <AssetForm session={session}>
      <Button className="fracture-reseed" icon="fracture" label="New Seed" onClick={reseed} />
    </AssetForm>
  );
}
