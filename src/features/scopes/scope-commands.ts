import { z } from "zod";
import { defineCommand, idsArgument, needsSelection, targetsOf } from "../../editor/index.ts";

export const enterScope = defineCommand({
  id: "scope.enter",
  title: "Edit Only This",
  args: z.strictObject({ ids: idsArgument }),
  disabled: needsSelection,
  run: ({ tab }, { ids }) => tab.scopes.enter(targetsOf(tab, ids)),
});

export const leaveScope = defineCommand({
  id: "scope.leave",
  title: "Edit Everything",
  args: z.strictObject({ ids: idsArgument }),
  disabled: ({ tab }) => (tab.scopes.roots.value.length === 0 ? "No scope is open" : undefined),
  run: ({ tab }, { ids }) => tab.scopes.leave(ids ? targetsOf(tab, ids) : tab.scopes.roots.value),
});
