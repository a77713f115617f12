import { expect, test } from "vitest";
import { graphProblems } from "./graph-problems.ts";
import { FIRST_GRAPH } from "./state-rules.ts";

const KEYS = { speed: { type: "number" }, aim: { type: "vector" } };

function problemsOfBlend(key, runsAt) {
  const points = [{ clip: "Walk" }, { clip: "Run", at: runsAt }];
  const [start, first] = FIRST_GRAPH.nodes;
  const nodes = [start, { ...first, type: "blend1d", values: { key, points } }];
  return graphProblems({ ...FIRST_GRAPH, nodes }, KEYS, ["Walk", "Run"]).map(({ message }) => message);
}

test("a blend says when one point covers another, or when its key is no number", () => {
  expect(problemsOfBlend("speed", 4)).toEqual([]);
  expect(problemsOfBlend("speed", 0)).toEqual([expect.stringContaining('never plays "Run"')]);
  expect(problemsOfBlend("aim", 4)).toEqual([expect.stringContaining("a vector and not a number")]);
});
