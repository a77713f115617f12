import {
  type BlockGrid,
  type BlockPlace,
  blockAt,
  componentTypes,
  isBlockGrid,
  own,
  type Transaction,
  valueAt,
  withBlock,
} from "../document/index.ts";
import { UserError } from "../plugin/index.ts";
import { type Block, readBlock, type SceneNode, setNodeValue } from "../scene/index.ts";
import type { SceneTab } from "./scene-tab.ts";

export interface BlockWrite extends BlockPlace {
  /** They are kept and not copied, so leave them as they are. Undefined empties the place. */
  readonly bytes: Block | undefined;
}

interface Draft {
  readonly name: string;
  isInScene(): boolean;
}

/** For each open transaction, the block that it last put in each place. Earlier ones are let go as it goes. */
const draftsByTransaction = new WeakMap<Transaction, Map<string, Draft>>();

function draftsOf({ project }: SceneTab, transaction: Transaction): Map<string, Draft> {
  const known = draftsByTransaction.get(transaction);
  if (known) return known;
  const drafts = new Map<string, Draft>();
  draftsByTransaction.set(transaction, drafts);
  transaction.closed.subscribe(() => {
    for (const draft of drafts.values()) if (!draft.isInScene()) project.blocks.release(draft.name);
  });
  return drafts;
}

function gridOf(node: SceneNode | undefined, path: readonly string[]): BlockGrid {
  const stored = valueAt(node?.record, path) ?? {};
  if (isBlockGrid(stored)) return stored;
  throw new UserError(`${path.slice(1).join(".")} of "${node?.label}" is damaged, so it is left as it is.`);
}

export function writeBlocks(
  tab: SceneTab,
  transaction: Transaction,
  node: SceneNode,
  where: string,
  writes: readonly BlockWrite[],
): void {
  const { scene, project } = tab;
  const path = where.split(".");
  const spec = own(scene.registry.find(componentTypes, path[1] ?? "")?.fields, path[2] ?? "");
  if (spec?.kind !== "blocks" || path.length !== 3) throw new UserError(`"${where}" is no field of blocks.`);
  const drafts = draftsOf(tab, transaction);
  const replaced: Draft[] = [];
  let grid = gridOf(node, path);
  for (const { column, row, bytes } of writes) {
    const key = `${node.id} ${where} ${column} ${row}`;
    const name = bytes && project.blocks.put(bytes, spec.stride);
    const isInScene = (): boolean => blockAt(gridOf(scene.node(node.id), path), column, row) === name;
    replaced.push(...[drafts.get(key) ?? []].flat());
    if (name === undefined) drafts.delete(key);
    else drafts.set(key, { name, isInScene });
    grid = withBlock(grid, { column, row }, name);
  }
  setNodeValue(transaction, scene, node, path, grid);
  transaction.flush();
  for (const { name } of replaced) project.blocks.release(name);
}

/** The bytes that an edit builds on. It throws if they can't be had, so that nothing is made up in their place. */
export function requireBlock({ scene }: SceneTab, name: string | undefined): Block | undefined {
  if (name === undefined) return undefined;
  const state = readBlock(scene.assets, name);
  if (state.status === "ready") return state.content;
  throw new UserError(
    state.status === "loading"
      ? "The scene's data is still loading."
      : `${state.message} Until then, this part can't be edited.`,
  );
}
