import { type ReactNode, useMemo, useState } from "react";
import type { LogLevel, SceneTab } from "../../editor/index.ts";
import {
  createMatcher,
  EmptyState,
  LevelFilter,
  LevelIcon,
  RowList,
  SearchField,
  useCell,
  useDerived,
  useEditor,
  useSignal,
} from "../../ui/index.ts";
import { liveProblems } from "./live-problems.ts";
import type { Problem } from "./problem.ts";
import { ProblemDetails } from "./problem-details.tsx";
import "./problems.css";

const SEVERITIES = ["error", "warning"] as const;

function subjectOf({ scene }: SceneTab, { node, resource, path }: Problem): string {
  return node === undefined ? (resource ?? path ?? "Project") : (scene.node(node)?.label ?? node);
}

function ProblemRow({ problem }: { readonly problem: Problem }): ReactNode {
  const editor = useEditor();
  const subject = useDerived([editor.sceneChanged], () => subjectOf(editor.tab, problem));
  const fixes = problem.fixes?.length ?? 0;
  return (
    <>
      <LevelIcon level={problem.severity} />
      <strong className="problem-subject ellipsis">{subject}</strong>
      <span className="problem-message ellipsis">{problem.message}</span>
      {fixes > 0 && <span className="problem-fixes">{fixes === 1 ? "1 fix" : `${fixes} fixes`}</span>}
    </>
  );
}

function isSame(a: Problem, b: Problem | undefined): boolean {
  return a.node === b?.node && a.resource === b?.resource && a.message === b?.message;
}

function NothingListed({
  isFiltered,
  scanning,
}: {
  readonly isFiltered: boolean;
  readonly scanning: boolean;
}): ReactNode {
  return isFiltered ? (
    <EmptyState icon="search" title="No problem matches">
      Change the search, or turn a level back on.
    </EmptyState>
  ) : (
    <EmptyState icon={scanning ? "search" : "check"} title={scanning ? "None found so far" : "No problems"}>
      Broken references and values that don't fit appear here as you edit, with their fixes.
    </EmptyState>
  );
}

export default function ProblemsPanel(): ReactNode {
  const editor = useEditor();
  const problems = editor.service(liveProblems);
  useSignal(problems.changed);
  const scanning = useCell(problems.scanning);
  const [search, setSearch] = useState("");
  const [hidden, setHidden] = useState<readonly LogLevel[]>([]);
  const [chosen, setChosen] = useState<Problem>();
  const { all } = problems;
  const shown = useMemo(() => {
    const match = createMatcher(search);
    const fits = (problem: Problem): boolean =>
      search === "" || match(`${subjectOf(editor.tab, problem)} ${problem.message}`) !== undefined;
    return all.filter((problem) => !hidden.includes(problem.severity) && fits(problem));
  }, [editor, all, search, hidden]);
  // With nothing chosen the first row's fixes show, so that a list is worked off from the top.
  const current = Math.max(
    shown.findIndex((problem) => isSame(problem, chosen)),
    0,
  );
  const problem = shown[current];
  const reveal = ({ path, line, node }: Partial<Problem> = {}): void => {
    if (node ?? path) void editor.invoke("place.reveal", { path, line, node });
  };
  const choose = (index: number): void => {
    setChosen(shown[index]);
    // Opening a file would take the focus out of the list, so that waits for Enter or a double click.
    if (shown[index]?.node) reveal(shown[index]);
  };
  return (
    <>
      <div className="panel-toolbar problems-toolbar">
        <LevelFilter
          counts={SEVERITIES.map((severity) => [severity, problems.countOf(severity)])}
          hidden={hidden}
          onChange={setHidden}
        />
        <SearchField label="Search problems" value={search} onChange={setSearch} />
        <span className="ellipsis" role="status">
          {scanning ? `Checking ${editor.tab.title}…` : `${editor.tab.title} and the project`}
        </span>
      </div>
      {problem ? (
        <div className="problems">
          <div>
            <RowList
              label="Findings"
              count={shown.length}
              current={current}
              onChoose={choose}
              onOpen={() => reveal(problem)}
            >
              {(index) => <ProblemRow problem={shown[index] as Problem} />}
            </RowList>
            <ProblemDetails problem={problem} all={all} />
          </div>
        </div>
      ) : (
        <NothingListed isFiltered={all.length > 0} scanning={scanning} />
      )}
    </>
  );
}
