import { defineService } from "../../editor/index.ts";

/** By path: gives the text of a resource's file with the edits that its editor has not saved. A run plays those. */
export const unsavedResources = defineService(() => new Map<string, () => string>());
