import { type AssetReference, decodeText, isObject, type JsonObject } from "../../document/index.ts";
import { messageOf, UserError } from "../../plugin/index.ts";
import {
  type Analyser,
  analysers,
  type CookContext,
  type CookedPackage,
  cookers,
  type Dependency,
  type FileContent,
  type FileSystem,
  hasSuffix,
  type Project,
  readJsonObject,
  SIDECAR_SUFFIX,
  spellingIn,
} from "../../project/index.ts";
import { type Findings, nameOf, noFindings, noteMention } from "./findings.ts";
import { packageOf } from "./package-name.ts";
import { cookAsItIs } from "./plain-cooker.ts";
import type { Answer, Oracle, Question } from "./questions.ts";

/** What came of one file. All but the bytes is kept in the cache's index. */
export interface Outcome extends Findings {
  readonly package: CookedPackage;
  readonly sidecar: JsonObject;
  /** True if the package is the file, byte for byte. */
  readonly isCopy: boolean;
  /** Undefined if it is not to be reused. */
  readonly asked: readonly (readonly [Question, Answer])[] | undefined;
}

export interface Cooked {
  readonly outcome: Outcome;
  readonly bytes: Uint8Array<ArrayBuffer>;
}

class NotingContext implements CookContext {
  readonly findings = noFindings();
  readonly asked = new Map<string, [Question, Answer | Promise<Answer>]>();
  readonly filesRead: string[] = [];
  readonly project: Project;
  readonly bytes: Uint8Array<ArrayBuffer>;
  isReusable = true;
  private readonly words = new Set<string>();

  readonly files: FileSystem = {
    list: async () => {
      await this.ask(["listing"]);
      return [...this.project.listing.value.values()];
    },
    read: async (written) => {
      const path = spellingIn(this.project.listing.value, written);
      if (path !== written) this.note(["version", written], null);
      const file = path === this.path ? this.file : await this.project.files.read(path);
      this.note(["version", path], file?.version ?? null);
      if (file && !this.filesRead.includes(path)) this.filesRead.push(path);
      return file;
    },
    write: () => Promise.reject(new UserError("A build can't change the project's files.")),
    move: () => Promise.reject(new UserError("A build can't change the project's files.")),
  };

  constructor(
    readonly path: string,
    private readonly file: FileContent,
    private readonly oracle: Oracle,
  ) {
    this.project = oracle.project;
    this.bytes = file.bytes;
    this.note(["version", path], file.version);
  }

  async need(reference: AssetReference, via: string): Promise<string | undefined> {
    const path = (await this.ask(["resolve", reference])) ?? undefined;
    if (path !== undefined) this.findings.edges.push({ path, via });
    return path;
  }

  async mention(text: string, via: string): Promise<void> {
    noteMention(this.findings, text, (await this.ask(["asset", text])) ?? undefined, via);
  }

  place(path: string, count = 1): void {
    this.findings.placed.push([path, count]);
  }

  use(word: string, via: string): void {
    if (this.words.size < this.words.add(word).size) this.findings.words.push([word, via]);
  }

  scriptText(): string {
    void this.ask(["scripts"]);
    return this.oracle.scriptText;
  }

  warn(message: string): void {
    this.findings.warnings.push(message);
  }

  refuse(message: string): void {
    this.findings.errors.push(message);
  }

  neverReuse(): void {
    this.isReusable = false;
  }

  private ask(question: Question): Promise<Answer> {
    const answer = this.oracle.ask(question);
    this.note(question, answer);
    return answer;
  }

  private note(question: Question, answer: Answer | Promise<Answer>): void {
    this.asked.set(JSON.stringify(question), [question, answer]);
  }
}

/** Brings in what an analyser reports. One that throws fails the build, as the game would lack what it knows of. */
export async function followAnalyser(
  context: CookContext,
  { id }: Analyser,
  place: string,
  analyse: () => Iterable<Dependency> | Promise<Iterable<Dependency>>,
): Promise<void> {
  const via = [place, `the analyser "${id}"`].filter(Boolean).join(", ");
  try {
    for (const found of await analyse()) {
      const reference = typeof found === "string" ? { path: found } : found;
      if (reference && !(await context.need(reference, via)))
        context.refuse(`${via} needs ${nameOf(reference)}, which is missing.`);
    }
  } catch (error) {
    context.refuse(`${via} failed: ${messageOf(error)}`);
  }
}

async function analyseFile(context: CookContext): Promise<void> {
  const { path, bytes } = context;
  const file = {
    path,
    bytes,
    get text(): string {
      return decodeText(bytes, path);
    },
  };
  for (const analyser of context.project.registry.all(analysers)) {
    if ("inFile" in analyser && analyser.suffixes.some((suffix) => hasSuffix(path, suffix)))
      await followAnalyser(context, analyser, "", () => analyser.inFile(file));
  }
}

/** Throws if the file can't be read at all. */
export async function cookFile(path: string, file: FileContent, oracle: Oracle): Promise<Cooked> {
  const context = new NotingContext(path, file, oracle);
  const { project } = oracle;
  const cooker = project.registry.all(cookers).findLast((candidate) => candidate.takes(path, project));
  const { bytes, suffix, sidecar } = await (cooker?.cook(context) ?? cookAsItIs(context));
  await analyseFile(context);
  const settings = (await readJsonObject(context.files, path + SIDECAR_SUFFIX))?.import;
  const asked = await Promise.all(
    Array.from(context.asked.values(), async ([question, answer]) => [question, await answer] as const),
  );
  const outcome = {
    ...context.findings,
    package: await packageOf(bytes, suffix ?? path),
    sidecar: { ...(isObject(settings) && { import: settings }), ...sidecar },
    isCopy: bytes === file.bytes,
    asked: context.isReusable ? asked : undefined,
  };
  return { outcome, bytes };
}
