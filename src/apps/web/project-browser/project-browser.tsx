import { type ReactNode, useCallback, useState } from "react";
import type { Dialogs } from "../../../editor/index.ts";
import { messageOf } from "../../../plugin/index.ts";
import { Button, Icon, Segmented, useEditor } from "../../../ui/index.ts";
import { BROWSER_ROUTES, type BrowserStart } from "../../protocol.ts";
import { requestJson } from "../requests.ts";
import { NewProject } from "./new-project.tsx";
import { OpenProject } from "./open-project.tsx";
import { type Attempt, openFolder } from "./opening.ts";
import { RecentProjects } from "./recent-projects.tsx";

const PAGES = { Recent: "history", Open: "folder-open", New: "plus" } as const;
type Page = keyof typeof PAGES;

interface ProjectBrowserProps {
  readonly start: BrowserStart;
  readonly safe: boolean;
}

export function ProjectBrowser({ start, safe }: ProjectBrowserProps): ReactNode {
  const dialogs = useEditor().dialogs as Dialogs;
  const [recent, setRecent] = useState(start.recent);
  const [page, setPage] = useState<Page>(recent.length > 0 ? "Recent" : "New");
  const [problem, setProblem] = useState<string>();
  const attempt = useCallback<Attempt>((work) => {
    setProblem(undefined);
    work().catch((error: unknown) => setProblem(messageOf(error)));
  }, []);
  const open = (folder: string): void => attempt(() => openFolder(dialogs, folder));
  const forget = (folder: string): void =>
    attempt(async () => {
      await requestJson("POST", BROWSER_ROUTES.forget, { folder });
      setRecent((all) => all.filter((project) => project.folder !== folder));
    });
  const show = (next: Page): void => {
    setProblem(undefined);
    setPage(next);
  };
  return (
    <section className="project-browser" aria-label="Projects">
      <header>
        <h1>Projects</h1>
        {safe && <span className="project-note">Safe mode: no project's code will run</span>}
        <Segmented label="Projects">
          {(Object.keys(PAGES) as Page[]).map((name) => (
            <Button
              key={name}
              icon={PAGES[name]}
              label={name}
              aria-pressed={name === page}
              onClick={() => show(name)}
            />
          ))}
        </Segmented>
      </header>
      {page === "Recent" && <RecentProjects projects={recent} open={open} forget={forget} />}
      {page === "Open" && <OpenProject initial={start.folder} open={open} attempt={attempt} />}
      {page === "New" && <NewProject start={start} attempt={attempt} />}
      {problem && (
        <p className="project-problem markable" role="alert">
          <Icon name="error" />
          {problem}
        </p>
      )}
    </section>
  );
}
