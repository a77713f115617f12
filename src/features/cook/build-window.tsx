import { type ReactNode, useMemo, useState } from "react";
import { fileNameOf } from "../../project/index.ts";
import {
  Button,
  CommandButton,
  DraftInput,
  EmptyState,
  Icon,
  RowList,
  useCell,
  useEditor,
} from "../../ui/index.ts";
import { type BuildReport, describeReason, describeSize, listAssets, summarise } from "./build-report.ts";
import { type BuildState, builds } from "./builds.ts";
import type { IncludedAsset } from "./cook.ts";

function Row({
  size,
  most,
  name,
  why,
}: {
  size: number;
  most: number;
  name: string;
  why: string;
}): ReactNode {
  return (
    <>
      <span className="build-size">{describeSize(size)}</span>
      <span className="build-share">
        <span style={{ width: `${(size / most) * 100}%` }} />
      </span>
      <span className="build-name ellipsis" data-tip={name}>
        {name.endsWith(")") ? name : fileNameOf(name)}
      </span>
      <span className="build-why ellipsis" data-tip={why}>
        {why}
      </span>
    </>
  );
}

function Chain({ asset }: { readonly asset: IncludedAsset }): ReactNode {
  return (
    <ol className="build-chain" aria-label="Why it is included">
      {asset.why.map(({ path, via }) => (
        <li key={path}>
          {path} <span>{via}</span>
        </li>
      ))}
      <li>{asset.path}</li>
    </ol>
  );
}

function Report({ report }: { readonly report: BuildReport }): ReactNode {
  const [current, setCurrent] = useState(-1);
  const { playerSize, features, warnings, outputs } = report;
  const assets = useMemo(() => listAssets(report), [report]);
  const chosen = assets[current];
  return (
    <>
      <div className="build-summary" role="status">
        <p>{`Built into ${outputs.join(" and ")}: ${summarise(report)}`}</p>
        <p>{`The player is ${describeSize(playerSize)} of that: ${["three.js", ...features].join(", ")}.`}</p>
        {[...new Set(warnings)].map((warning) => (
          <p key={warning} className="build-warning">
            <Icon name="warning" tint="amber" />
            {warning}
          </p>
        ))}
      </div>
      <RowList label="Assets by size" count={assets.length} current={current} onChoose={setCurrent}>
        {(index) => {
          const asset = assets[index] as IncludedAsset;
          return (
            <Row
              size={asset.size}
              most={assets[0]?.size || 1}
              name={asset.path}
              why={describeReason(asset)}
            />
          );
        }}
      </RowList>
      {chosen ? (
        <Chain asset={chosen} />
      ) : (
        <p className="build-chain">Choose an asset to see why it is included.</p>
      )}
    </>
  );
}

function Outcome({ state }: { readonly state: BuildState | undefined }): ReactNode {
  if (!state) {
    return (
      <EmptyState icon="model" title="Nothing is built yet">
        Build Site writes a folder that plays on any file host. Build Zip downloads it as one file.
      </EmptyState>
    );
  }
  if (state.status === "built") return <Report report={state.report} />;
  if (state.status === "failed") {
    return (
      <div className="build-failure" role="alert">
        <strong>The build failed, and the last one is as it was.</strong>
        <pre>{state.message}</pre>
      </div>
    );
  }
  const { progress, cancel } = state;
  return (
    <div className="empty-state">
      <progress aria-label="Building" max={progress?.total} value={progress?.done} />
      <span>{progress ? `Cooking ${progress.path}` : "Reading the project"}</span>
      <Button label="Cancel" onClick={cancel} />
    </div>
  );
}

export function BuildWindow(): ReactNode {
  const { last, folder } = useEditor().service(builds);
  return (
    <div className="build">
      <div className="build-bar">
        <span>Folder</span>
        <DraftInput
          className="text-field"
          aria-label="Folder"
          shown={useCell(folder)}
          pin={() => (text) => folder.set(text.trim() || folder.value)}
        />
        <CommandButton command="build.site" icon="folder" label="Build Site" />
        <CommandButton command="build.zip" icon="model" label="Build Zip" />
        <CommandButton command="build.play" icon="play" label="Play" />
      </div>
      <Outcome state={useCell(last)} />
    </div>
  );
}
