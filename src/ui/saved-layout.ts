import { z } from "zod";

const length = z.number().min(0).max(1e6);
const offset = z.number().min(-1e6).max(1e6);
const box = z.object({ left: offset, top: offset, width: length, height: length });
const place = z.union([
  z.object({ floating: box }),
  z.object({ group: z.string(), index: z.int().min(0), front: z.boolean() }),
]);
const group = z.object({ id: z.string(), views: z.array(z.string()), activeView: z.string().optional() });

export type Box = z.infer<typeof box>;
/** Where a panel goes when it comes back. */
export type Place = z.infer<typeof place>;
export type SavedGroup = z.infer<typeof group>;
export type GridNode = { size: number; visible?: boolean | undefined } & (
  | { type: "leaf"; data: SavedGroup }
  | { type: "branch"; data: GridNode[] }
);

const gridNode: z.ZodType<GridNode> = z.discriminatedUnion("type", [
  z.object({ type: z.literal("leaf"), size: length, data: group }),
  z.object({ type: z.literal("branch"), size: length, data: z.lazy(() => z.array(gridNode)) }),
]);
const grid = z.object({
  root: gridNode.refine(({ type }) => type === "branch", "The root must be a branch"),
  width: length,
  height: length,
  orientation: z.enum(["HORIZONTAL", "VERTICAL"]),
});
/** Dockview measures from whichever corner is nearest. */
const anchoredBox = box.partial({ left: true, top: true }).extend({
  right: offset.optional(),
  bottom: offset.optional(),
});
const floatingWindow = z.union([
  z.object({ grid, position: anchoredBox }),
  z.object({ data: group, position: anchoredBox }),
]);

const layoutFields = z.object({
  grid,
  floatingGroups: z.array(floatingWindow).default([]),
  activeGroup: z.string().optional(),
  /** The panels that a person showed or hid, against their default. */
  shown: z.record(z.string(), z.boolean()).default({}),
  /** Where the absent panels go when they return, and the floating ones when they are docked. */
  places: z.record(z.string(), place).default({}),
  homes: z.record(z.string(), place).default({}),
});

/** Only these keys ever reach the dock, whatever else a file holds. */
export type SavedLayout = z.infer<typeof layoutFields>;

export function groupsIn(node: GridNode): SavedGroup[] {
  return node.type === "leaf" ? [node.data] : node.data.flatMap(groupsIn);
}

export function groupsOf({ grid, floatingGroups }: SavedLayout): SavedGroup[] {
  const floating = floatingGroups.flatMap((one) => ("grid" in one ? groupsIn(one.grid.root) : one.data));
  return [...groupsIn(grid.root), ...floating];
}

function hasNoTwins(names: readonly string[]): boolean {
  return new Set(names).size === names.length;
}

export const savedLayout = layoutFields
  .refine((layout) => hasNoTwins(groupsOf(layout).map(({ id }) => id)), "A group is there twice")
  .refine((layout) => hasNoTwins(groupsOf(layout).flatMap(({ views }) => views)), "A panel is there twice");
