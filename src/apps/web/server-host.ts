import type {
  Clipboard,
  Dialogs,
  Editor,
  Host,
  PluginBundle,
  ProjectCode,
  ScriptBuild,
  SettingsStore,
} from "../../editor/index.ts";
import { Cell, type Dispose, Signal, takingTurns } from "../../plugin/index.ts";
import {
  EXTERNAL_EDITOR_ROUTE,
  NO_SCRIPTS,
  PLUGINS_ROUTE,
  SCRIPTS_ROUTE,
  SETTING_ROUTE,
  type SessionInfo,
  TRUST_ROUTE,
  type Untrusted,
} from "../protocol.ts";
import { Connection } from "./connection.ts";
import { requestJson } from "./requests.ts";
import { ServerJournals } from "./server-journals.ts";
import { askToTrust } from "./trust-question.ts";
import { workerWorlds } from "./worker-worlds.ts";

function addStyle(css: string): Dispose {
  const style = document.head.appendChild(
    Object.assign(document.createElement("style"), { textContent: css }),
  );
  return () => style.remove();
}

function projectCode(dialogs: Dialogs, declined: boolean): ProjectCode {
  const withheld = new Cell<readonly string[]>([]);
  let asked = declined;
  async function ask(): Promise<boolean> {
    asked = true;
    const trusts = (await askToTrust(dialogs, withheld.value)) === "run";
    if (trusts) await requestJson("POST", TRUST_ROUTE);
    return trusts;
  }
  async function ifTrusted<T extends object>(route: string, nothing: T): Promise<T> {
    const reply = await requestJson<T | Untrusted>("GET", route);
    const untrusted = "untrusted" in reply ? reply.untrusted : [];
    if (untrusted.join() !== withheld.value.join()) withheld.set(untrusted);
    if (!("untrusted" in reply)) return reply;
    // The project had no code when the project browser opened it, and has gained some since.
    return !asked && (await ask()) ? ifTrusted(route, nothing) : nothing;
  }
  const bundles = (): Promise<PluginBundle[]> => ifTrusted(PLUGINS_ROUTE, []);
  const sharedModules = async (): ReturnType<ProjectCode["sharedModules"]> =>
    (await import("./shared-modules.ts")).sharedModules;
  const runtimeBundles = (): Promise<PluginBundle[]> => requestJson("GET", PLUGINS_ROUTE, { runtime: "" });
  const scripts = (): Promise<ScriptBuild> => ifTrusted(SCRIPTS_ROUTE, NO_SCRIPTS);
  return { bundles, runtimeBundles, scripts, addStyle, sharedModules, withheld, askToTrust: ask };
}

export function settingsStore({ settings }: SessionInfo): SettingsStore {
  // In turn, so that the last value set is the last one stored.
  const inTurn = takingTurns();
  return {
    values: settings,
    save: (key, value) => inTurn(() => requestJson("PUT", SETTING_ROUTE, { key }, { value })),
  };
}

/** What the server offers the editor. */
export class ServerHost implements Host {
  readonly settings: SettingsStore;
  readonly code: ProjectCode | undefined;
  readonly externalEditor: NonNullable<Host["externalEditor"]>;
  readonly worlds = workerWorlds;
  readonly filesChanged = new Signal<readonly string[]>();
  readonly journals: ServerJournals;
  readonly outage: Cell<string | undefined>;
  private readonly connection: Connection;

  constructor(
    session: SessionInfo,
    readonly dialogs: Dialogs,
    readonly clipboard: Clipboard,
  ) {
    this.settings = settingsStore(session);
    this.connection = new Connection(session);
    this.outage = this.connection.outage;
    this.journals = new ServerJournals(this.connection, session.projectKey ?? "");
    this.code = session.safe ? undefined : projectCode(dialogs, session.declined);
    this.externalEditor = {
      settingsFile: session.settingsFile,
      open: (path = "", line) => requestJson("POST", EXTERNAL_EDITOR_ROUTE, { path, line: String(line) }),
    };
  }

  /** Reads the project again when its files change. The focus counts too, for disks that report nothing. */
  followChanges({ project, log }: Editor): void {
    const refresh = (paths: readonly string[]): void => {
      project.work
        .run("Reading the project", async () => {
          const earlier = project.listing.value;
          await project.refresh();
          if (paths.length > 0 || project.listing.value !== earlier)
            this.filesChanged.emit(paths.length > 0 ? paths : [""]);
        })
        .catch((error: unknown) => log.failure(error));
    };
    this.connection.changed.subscribe(refresh);
    // What was loading when the server went has failed, and no change of a file will ask for it again.
    this.outage.subscribe(() => this.outage.value ?? project.recheck());
    this.connection.open();
    addEventListener("focus", () => this.outage.value ?? refresh([]));
  }
}
