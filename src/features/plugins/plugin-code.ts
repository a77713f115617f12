import type { PluginBundle } from "../../editor/index.ts";
import { messageOf, type PluginEntry, UserError } from "../../plugin/index.ts";
import { BundledCode, type SharedModules } from "../../project/index.ts";

export type BuiltBundle = Extract<PluginBundle, { code: string }>;

/** The code of one version of a plugin. */
export class PluginCode extends BundledCode<BuiltBundle> {
  /** Runs the entry files, and gives their default exports. */
  evaluate(modules: SharedModules): PluginEntry[] {
    const entries = this.run(modules) as readonly (readonly [string, { default?: unknown }])[] | undefined;
    return (entries ?? []).map(([file, entry]) => asEntry(file, entry.default));
  }

  /** The cause of a failure, after the first place in its stack that is this plugin's own. */
  describe(error: unknown): string {
    const cause = error instanceof UserError && error.cause !== undefined ? error.cause : error;
    const place = this.placeOf(cause);
    return place ? `${place.path}:${place.line}: ${messageOf(cause)}` : messageOf(cause);
  }
}

function asEntry(file: string, exported: unknown): PluginEntry {
  if (typeof (exported as Partial<PluginEntry> | undefined)?.activate === "function")
    return exported as PluginEntry;
  throw new UserError(`${file} must end with: export default definePlugin({ activate(context) { … } })`);
}
