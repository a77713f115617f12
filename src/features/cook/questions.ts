// A file need not be cooked again while all that its cooker asked has the same answer. So every way in which a
// cooker learns of the project is a question here, which can be stored and asked again.
import type { AssetReference } from "../../document/index.ts";
import type { Project } from "../../project/index.ts";
import { assetNamedBy } from "./findings.ts";
import { hashOf } from "./package-name.ts";

export type Question =
  | readonly ["version", path: string]
  | readonly ["resolve", AssetReference]
  | readonly ["asset", text: string]
  | readonly ["listing"]
  | readonly ["scripts"];

/** Null stands for "none", as it survives JSON. */
export type Answer = string | null;

/** Answers for one build. */
export class Oracle {
  private readonly known = new Map<string, Promise<Answer>>();

  constructor(
    readonly project: Project,
    readonly scriptText: string,
  ) {}

  ask(question: Question): Promise<Answer> {
    const key = JSON.stringify(question);
    const answer = this.known.get(key) ?? this.find(question).then((found) => found ?? null);
    this.known.set(key, answer);
    return answer;
  }

  private async find(question: Question): Promise<string | undefined> {
    const { project } = this;
    switch (question[0]) {
      case "version":
        return (await project.files.read(question[1]))?.version;
      case "resolve":
        // A path that leaves the project leads to nothing that a game could hold.
        return project.ids.resolve(question[1]).catch(() => undefined);
      case "asset":
        return assetNamedBy(project, question[1]);
      case "listing":
        return hashOf([...project.listing.value.keys()].join("\n"));
      case "scripts":
        return hashOf(this.scriptText);
    }
  }
}
