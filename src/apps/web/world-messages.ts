import type { FileContent, FileEntry } from "../../project/index.ts";
import type { Activity, Frame, Report, WorldMethods } from "../../simulation/index.ts";

export type ToWorld =
  | { readonly method: keyof WorldMethods; readonly request: unknown }
  | {
      readonly answer: number;
      readonly value?: FileContent | FileEntry[] | undefined;
      readonly error?: string;
    }
  | { readonly ping: true };

export type FromWorld =
  | { readonly result: unknown }
  | { readonly fault: Report }
  /** With no path, it asks for the list of files. */
  | { readonly question: number; readonly path?: string }
  | { readonly doing: Activity }
  /** "engine" is our own work, which may take as long as it needs. "waiting" is for a message or a timer. */
  | { readonly state: "engine" | "waiting" };

/** The same nodes move at frame after frame, and copying their ids costs more than their poses do. One for each end. */
export class MovedIds {
  private last: readonly string[] = [];

  /** Leaves out a list that is the last one again. */
  pack(result: unknown): unknown {
    const { moved } = (result ?? {}) as Partial<Frame>;
    if (!moved) return result;
    const isSame = moved.length === this.last.length && moved.every((id, at) => id === this.last[at]);
    this.last = moved;
    return isSame ? { ...(result as Frame), moved: null } : result;
  }

  unpack(result: unknown): unknown {
    const { moved } = (result ?? {}) as Partial<Frame>;
    if (moved === undefined) return result;
    this.last = moved ?? this.last;
    return { ...(result as Frame), moved: this.last };
  }
}
