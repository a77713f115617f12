import { type Change, ChangeSet, type DocumentRecord, isObject, type Json } from "../../document/index.ts";
import type { SceneTab } from "../../editor/index.ts";
import { SCENE_TABLES } from "../scene-files/commands.ts";
import type { Entry } from "./journal-file.ts";
import type { WorkSource } from "./journal-keeper.ts";

function entriesOf(changes: ChangeSet): Entry[] {
  return [...changes.byTable()].flatMap(([{ name }, list]) =>
    list.map(({ id, before, after }) => ({ key: `${name}/${id}`, before, after })),
  );
}

export function changesOf(entries: readonly Entry[]): ChangeSet {
  const changes = new ChangeSet();
  for (const table of SCENE_TABLES) {
    const prefix = `${table.name}/`;
    const changeOf = ({ key, before, after }: Entry): Change => {
      const id = key.slice(prefix.length);
      const record = (value: Json | undefined): DocumentRecord | undefined =>
        isObject(value) ? { ...value, id } : undefined;
      return { id, before: record(before), after: record(after) };
    };
    changes.set(table, entries.filter(({ key }) => key.startsWith(prefix)).map(changeOf));
  }
  return changes;
}

/** With its file gone there is nothing to lay edits over, so the journal holds every record. */
function wholeScene({ document }: SceneTab): Entry[] {
  return document.asAuthored(() =>
    SCENE_TABLES.flatMap((table) =>
      Array.from(document.all(table), ([id, after]) => ({
        key: `${table.name}/${id}`,
        before: undefined,
        after,
      })),
    ),
  );
}

export function sceneWork(tab: SceneTab): WorkSource {
  const { document } = tab;
  const hasLostFile = (): boolean => tab.rival?.kind === "deleted";
  let journalled = document.baseline();
  const fromNow = (entries: Entry[]): Entry[] => {
    journalled = document.baseline();
    return entries;
  };
  return {
    header: () =>
      tab.modified
        ? { title: tab.title, path: tab.path, sceneId: tab.sceneId, space: tab.scene.space }
        : undefined,
    origin: () => hasLostFile() || tab.ancestor,
    everything: () => fromNow(hasLostFile() ? wholeScene(tab) : entriesOf(tab.ancestor.baseline.changes())),
    news: () => fromNow(entriesOf(journalled.changes())),
  };
}
