import { BLOCK_FOLDER, blockNameOfPath } from "../../project/index.ts";
import type { IncludedAsset } from "./cook.ts";

/** What `plinth build --json` prints. Sizes are bytes, before any compression by the host. */
export interface BuildReport {
  readonly outputs: readonly string[];
  readonly size: number;
  readonly playerSize: number;
  readonly features: readonly string[];
  /** Largest first. */
  readonly assets: readonly IncludedAsset[];
  readonly warnings: readonly string[];
}

export function describeSize(bytes: number): string {
  if (bytes < 1000) return `${bytes} B`;
  return bytes < 999_950 ? `${(bytes / 1e3).toFixed(1)} kB` : `${(bytes / 1e6).toFixed(2)} MB`;
}

/** The last link of its chain. */
export function describeReason({ why }: IncludedAsset): string {
  const { path, via } = why.at(-1) ?? { path: "", via: "" };
  return `${path}: ${via}`;
}

/** For people to read, largest first. A scene may have thousands of side files, so they are one row. */
export function listAssets({ assets }: BuildReport): IncludedAsset[] {
  const groups = new Map<string, IncludedAsset[]>();
  for (const asset of assets) {
    const key = blockNameOfPath(asset.path) ? describeReason(asset) : asset.path;
    const group = groups.get(key) ?? [];
    groups.set(key, group);
    group.push(asset);
  }
  return [...groups.values()].map(asOneRow).sort((a, b) => b.size - a.size);
}

function asOneRow(group: readonly IncludedAsset[]): IncludedAsset {
  const first = group[0] as IncludedAsset;
  if (group.length === 1) return first;
  const size = group.reduce((sum, asset) => sum + asset.size, 0);
  return { ...first, path: `${BLOCK_FOLDER}/ (${group.length} files)`, size };
}

export function summarise({ size, assets }: BuildReport): string {
  const reused = assets.filter((asset) => asset.reused).length;
  const count = `${assets.length} ${assets.length === 1 ? "asset" : "assets"}`;
  return `${describeSize(size)} in all, with ${count}${reused > 0 ? ` (${reused} reused from the last build)` : ""}.`;
}
