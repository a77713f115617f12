import { Cell, Signal } from "../../src/plugin/index.ts";

/** Journals in memory, which several editors may share. All count as abandoned. */
export function memoryJournals() {
  const [files, trash] = [new Map(), new Map()];
  let serial = 0;
  const journals = {
    files,
    trash,
    /** In bytes, over all time. */
    written: 0,
    closing: new Signal(),
    problem: new Cell(undefined),
    create() {
      const name = `journal-${++serial}`;
      const write = (kept, parts) => {
        files.set(name, new Uint8Array(Buffer.concat([...kept, ...parts])));
        journals.written += Buffer.concat(parts).length;
      };
      return {
        replace: (parts) => write([], parts),
        append: (parts) => write([files.get(name)], parts),
        remove: () => files.delete(name),
      };
    },
    abandoned: async () => Array.from(files, ([name, bytes]) => ({ name, bytes, modified: 0 })),
    retire(name, to) {
      if (to === "trash") trash.set(name, files.get(name));
      files.delete(name);
    },
  };
  return journals;
}
