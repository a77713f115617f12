import { BoxGeometry } from "three";
import { UserError } from "../../src/plugin/index.ts";
import { templateLoaders } from "../../src/project/index.ts";

const CUBE = [{ geometry: new BoxGeometry(1, 1, 1), material: null }];

/** Places ".toy" files, each a JSON list of nodes that are all cubes. It tests instances apart from any real format. */
export const toyModels = {
  id: "toy-models",
  activate(context) {
    context.add(templateLoaders, {
      id: "toy",
      suffixes: [".toy"],
      async load(path, files) {
        const records = JSON.parse(new TextDecoder().decode((await files.read(path)).bytes));
        if (!Array.isArray(records)) throw new UserError(`${path} is not a list.`);
        const node = (record, index) => [
          record.id,
          { record: { order: `a${index}`, ...record }, parts: CUBE },
        ];
        return { nodes: new Map(records.map(node)) };
      },
    });
  },
};

export const CHEST = JSON.stringify([{ id: "body" }, { id: "lid", parent: "body", position: [0, 1, 0] }]);
