import type { Context } from "hono";
import { UserError } from "../../plugin/index.ts";
import type { NodeFileSystem } from "../node/index.ts";
import { bearerOf, createSecret, isSecret } from "./guards.ts";

/** What one token opens: a project, or with no files the project browser. */
export interface Session {
  readonly token: string;
  readonly files: NodeFileSystem | undefined;
  /** Whether the project's code may run. With "ask", a person has yet to say, and "declined" may change. */
  code: "run" | "ask" | "declined" | "safe";
}

export class Sessions {
  /** The ids of the pages that are connected, once for each socket. */
  readonly pages: string[] = [];
  private readonly all: Session[] = [];

  /** The one whose token was printed. */
  get first(): Session {
    return this.all[0] as Session;
  }

  open(files: NodeFileSystem | undefined, code: Session["code"]): Session {
    // Writes to one file take turns only within one file system.
    const same = this.all.find((other) => files && other.files?.root === files.root)?.files;
    const session = { token: createSecret(), files: same ?? files, code };
    this.all.push(session);
    return session;
  }

  /** Opens to another token what a session opens. */
  alias(session: Session, token: string): void {
    this.all.push({ ...session, token });
  }

  readonly find = (token: string | undefined): Session | undefined =>
    this.all.find((session) => isSecret(token, session.token));

  /** The session of a request that has passed the guard. */
  of(context: Context): Session {
    return this.find(bearerOf(context)) as Session;
  }

  filesOf(context: Context): NodeFileSystem {
    const { files } = this.of(context);
    if (files) return files;
    throw new UserError("No project is open.");
  }
}

export function parameter(context: Context, name: string): string {
  const value = context.req.query(name);
  if (!value) throw new UserError(`The request has no "${name}".`);
  return value;
}
