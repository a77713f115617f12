import type { DocumentRecord } from "./changes.ts";

const RUN = 2048;

type Run = readonly DocumentRecord[];

function* joinRuns(left: Run, right: Run): Generator<undefined, Run> {
  if ((left.at(-1) as DocumentRecord).id < (right[0] as DocumentRecord).id) return left.concat(right);
  const joined: DocumentRecord[] = [];
  let [fromLeft, fromRight] = [0, 0];
  while (fromLeft < left.length && fromRight < right.length) {
    const [a, b] = [left[fromLeft] as DocumentRecord, right[fromRight] as DocumentRecord];
    if (a.id < b.id) fromLeft++;
    else fromRight++;
    if (joined.push(a.id < b.id ? a : b) % RUN === 0) yield;
  }
  return joined.concat(left.slice(fromLeft), right.slice(fromRight));
}

/** A merge sort that can pause. The built-in sort of a large scene would hold up several frames. */
export function* sortById(records: Run): Generator<undefined, Run> {
  if (records.length <= RUN) {
    yield;
    return records.toSorted((a, b) => (a.id < b.id ? -1 : 1));
  }
  const half = records.length >> 1;
  return yield* joinRuns(yield* sortById(records.slice(0, half)), yield* sortById(records.slice(half)));
}
