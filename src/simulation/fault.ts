import { messageOf, UserError } from "../plugin/index.ts";

/** A message, and what it is about. It crosses from a Worker as it is. */
export interface Report {
  readonly message: string;
  readonly node?: string | undefined;
  readonly path?: string | undefined;
  readonly line?: number | undefined;
}

export interface LogLine extends Report {
  readonly level: "info" | "warning" | "error";
}

export interface FaultReport extends Report {
  /** What scripts logged in the frame that the fault cut short. */
  readonly output?: readonly LogLine[];
}

/** With its file and line first, for where those can't be a link. */
export function describeReport({ message, path, line }: Report): string {
  return path === undefined || message.includes(path)
    ? message
    : `${path}${line === undefined ? "" : `:${line}`}: ${message}`;
}

/** Ends a run. */
export class Fault extends UserError {
  constructor(readonly report: FaultReport) {
    super(describeReport(report));
  }
}

export function reportOf(error: unknown): FaultReport {
  return error instanceof Fault ? error.report : { message: messageOf(error) };
}

/** The piece of a project's code that is about to run. Whoever hosts the world names it if it never returns. */
export interface Activity {
  /** Such as `Guard.process`, or "The top level". */
  readonly title: string;
  readonly path?: string | undefined;
  readonly node?: string | undefined;
  readonly nodeName?: string | undefined;
}

/** Code that takes longer than this without a pause is taken to be in an endless loop. */
export const ENDLESS_MILLISECONDS = 2000;

export function endlessLoopIn({ title, path, node, nodeName }: Activity): Fault {
  const what = [title, nodeName && `on "${nodeName}"`, path && `in ${path}`].filter(Boolean).join(" ");
  const seconds = ENDLESS_MILLISECONDS / 1000;
  return new Fault({
    message: `${what} ran for over ${seconds} seconds and was ended. It may have an endless loop.`,
    path,
    node,
  });
}
