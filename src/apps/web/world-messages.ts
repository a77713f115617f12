import type { FileContent, FileEntry } from "../../project/index.ts";
import type { Activity, Report, WorldMethods } from "../../simulation/index.ts";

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
