import { resourceTable } from "../../document/index.ts";
import type { Editor, SceneTab } from "../../editor/index.ts";
import { type Dispose, disposeAll } from "../../plugin/index.ts";
import type { Project } from "../../project/index.ts";
import { FILE_RESOURCES } from "../../scene/index.ts";
import { fileResources } from "../resources/commands.ts";
import { PrefabTemplates } from "./prefab-template.ts";

function once<T>(make: () => T): () => T {
  let made: { readonly value: T } | undefined;
  return () => {
    made ??= { value: make() };
    return made.value;
  };
}

/** While a tab has unsaved edits, it is what the instances of its file show. Otherwise the file is. */
function standInFor({ templates, assets, listing }: Project, tab: SceneTab): Dispose {
  const resources = assets.libraryOf(FILE_RESOURCES);
  let shown: { readonly source: PrefabTemplates; readonly revision: number } | undefined;
  const withdraw = (): void => {
    if (!shown) return;
    for (const library of [templates, resources]) library.standIn(shown.source.path, undefined);
    shown = undefined;
  };
  const update = (): void => {
    const { path, document, modified } = tab;
    const { revision } = document.history;
    if (path !== shown?.source.path) withdraw();
    if (path === undefined || revision === shown?.revision || (!modified && !shown)) return;
    const source = shown?.source ?? new PrefabTemplates(path);
    shown = { source, revision };
    resources.standIn(
      path,
      once(() => fileResources(path, undefined, document.all(resourceTable).values())),
    );
    templates.standIn(
      path,
      once(() => source.of(document)),
    );
  };
  update();
  // A saved tab gives way at the next change on disk, which may be someone else's to its file.
  const handBack = (): void => void (tab.modified || withdraw());
  return disposeAll(withdraw, tab.statusChanged.subscribe(update), listing.subscribe(handBack));
}

export function followOpenScenes({ tabs, project }: Editor): Dispose {
  const following = new Map<SceneTab, Dispose>();
  const follow = (open: readonly SceneTab[]): void => {
    for (const [tab, stop] of following) if (!open.includes(tab) && following.delete(tab)) stop();
    for (const tab of open) if (!following.has(tab)) following.set(tab, standInFor(project, tab));
  };
  follow(tabs.all.value);
  return disposeAll(() => follow([]), tabs.all.subscribe(follow));
}
