import { messageOf, UserError } from "../plugin/index.ts";

/** A message, and what it is about. It crosses from a Worker as it is. */
export interface Report {
  readonly message: string;
  readonly node?: string | undefined;
  readonly path?: string | undefined;
  readonly line?: number | undefined;
}

/** With its file and line first, for where those can't be a link. */
export function describeReport({ message, path, line }: Report): string {
  return path === undefined || message.includes(path)
    ? message
    : `${path}${line === undefined ? "" : `:${line}`}: ${message}`;
}

/** Ends a run. */
export class Fault extends UserError {
  constructor(readonly report: Report) {
    super(describeReport(report));
  }
}

export function reportOf(error: unknown): Report {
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
  const where = [nodeName && `on "${nodeName}"`, path && `in ${path}`].filter(Boolean).join(" ");
  const seconds = ENDLESS_MILLISECONDS / 1000;
  return new Fault({
    message: `${title} ${where} ran for over ${seconds} seconds and was ended. It may have an endless loop.`,
    path,
    node,
  });
}
