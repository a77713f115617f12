import { changePart, type Field, own, readField } from "../../document/index.ts";
import { type FieldWriter, writerOf } from "../../ui/index.ts";
import { changeNode, withValue } from "./graph.ts";
import type { GraphEditor } from "./graph-editor.ts";

/** Writes one of a node's values, or the part of it that the rest of `path` leads to. */
export function nodeWriter(
  graph: GraphEditor,
  id: string,
  spec: Field,
  [name = "", ...inner]: readonly string[],
): FieldWriter {
  return writerOf(() => {
    const { transaction, update } = graph.begin(`Set ${name} of ${id}`);
    return {
      transaction,
      get isOpen() {
        return transaction.isOpen;
      },
      update: (change) =>
        update((before) =>
          changeNode(before, id, (node) => {
            const value = changePart(spec, readField(spec, own(node.values, name)), inner, change);
            return withValue(node, name, value ?? undefined);
          }),
        ),
      commit: () => transaction.commit(),
      cancel: () => transaction.cancel(),
    };
  });
}
