import type { ScriptBuild } from "../editor/index.ts";
import type { BuildProgress, BuildReport } from "../features/cook/commands.ts";
import type { Expectation } from "../project/index.ts";

// What the server and the page agree on. Both ship in one package, so none of it is public.

/** The query parameter of the printed URL. */
export const TOKEN_PARAMETER = "token";

/** The query parameter of a page that only plays, with the path of its scene. */
export const PLAY_PARAMETER = "play";

export const LISTING_ROUTE = "/api/files";
/** Takes `path`, and `expect` for a write. A missing file is 204, which browsers don't log as an error. */
export const FILE_ROUTE = "/api/file";
/** Takes a list of paths as its body, and gives a zip of those that it could read, named by their places in the list. */
export const MANY_FILES_ROUTE = "/api/many-files";
export const VERSION_HEADER = "Plinth-Version";
/** Takes `from` and `to`. */
export const MOVE_ROUTE = "/api/move";
/** A WebSocket, with the token and the page's id as its protocols. Each message is a JSON list of paths. */
export const CHANGES_ROUTE = "/api/changes";

/**
 * GET lists the journals of pages that are not connected, and of the one that `closed` names.
 * PUT takes `name` and `offset`: zero
 * replaces the file, and 409 says that it is shorter than that. DELETE takes `name`, and `trash` to keep the file there.
 */
export const JOURNAL_ROUTE = "/api/journal";
export const JOURNAL_FOLDER = ".plinth/journal";
/** A page's id and a serial number. */
export const JOURNAL_NAME = /^([0-9a-f]{12})-\d{1,9}\.journal$/;
/** Takes `challenge`, and an answer to it in place of a token. See `resuming.ts`. */
export const RESUME_ROUTE = "/resume";

export const SESSION_ROUTE = "/api/session";
/** Takes `key`, and `{value}` as its body. */
export const SETTING_ROUTE = "/api/setting";
/** With `runtime`, it gives only those entries. */
export const PLUGINS_ROUTE = "/api/plugins";
export const SCRIPTS_ROUTE = "/api/scripts";
/** Takes `output`. Each line of its reply is a `BuildMessage`. */
export const BUILD_ROUTE = "/api/build";
export const TRUST_ROUTE = "/api/trust";
/** Takes `path` and `line`. */
export const EXTERNAL_EDITOR_ROUTE = "/api/external-editor";

/** These answer only the project browser's page. All but the first take `folder`. */
export const BROWSER_ROUTES = {
  start: "/api/browser",
  list: "/api/browser/folder",
  open: "/api/browser/open",
  create: "/api/browser/create",
  forget: "/api/browser/forget",
} as const;

export interface SessionInfo {
  /** False for the project browser. */
  readonly hasProject: boolean;
  readonly safe: boolean;
  /** True if a person chose to open it without its code. */
  readonly declined: boolean;
  readonly settings: Readonly<Record<string, unknown>>;
  readonly settingsFile: string;
  /** Stands for the project's folder, in what the browser stores. */
  readonly projectKey?: string;
  /** Lets the page join a later server of the same project. */
  readonly resumeSecret?: string | undefined;
  /** Why the settings could not be read. */
  readonly settingsProblem?: string;
}

export interface JournalInfo {
  readonly name: string;
  /** Milliseconds since 1970. */
  readonly modified: number;
}

/** The plugins of a folder that nobody has trusted yet, by name. None of their code has been built. */
export interface Untrusted {
  readonly untrusted: readonly string[];
}

/** `site` is where the server now shows what it built. */
export type BuildMessage =
  | { readonly progress: BuildProgress }
  | { readonly report: BuildReport; readonly site: string | undefined }
  | { readonly error: string };

export interface RecentProject {
  readonly folder: string;
  readonly name: string;
  /** Milliseconds since 1970. */
  readonly opened: number;
  readonly missing: boolean;
}

export interface BrowserStart {
  readonly recent: readonly RecentProject[];
  readonly templates: readonly string[];
  /** Where the command was run. */
  readonly folder: string;
  readonly separator: string;
}

export interface FolderListing {
  readonly folder: string;
  readonly parent: string | undefined;
  readonly isProject: boolean;
  readonly children: readonly {
    readonly name: string;
    readonly folder: string;
    readonly isProject: boolean;
  }[];
}

export function expectationToText(expect: Expectation): string {
  return typeof expect === "string" ? expect : expect.version;
}

export function expectationFromText(text: string): Expectation {
  return text === "any" || text === "absent" ? text : { version: text };
}

export const NO_SCRIPTS: ScriptBuild = { bundle: undefined, errors: {}, inputs: [] };
