import {
  type Document,
  isAssetReference,
  isInlineReference,
  type Json,
  type ResourceRecord,
  type ResourceReference,
  resourceTypeOfPath,
  splitResourceId,
  type Transaction,
  titleCase,
} from "../../document/index.ts";
import type { Editor } from "../../editor/index.ts";
import { fileNameOf } from "../../project/index.ts";
import { SceneResources } from "../../scene/index.ts";
import type { FieldWriter } from "../../ui/index.ts";
import {
  addCopy,
  addResource,
  findOrAddResource,
  findResourceMaker,
  inlineIdsIn,
  saveAsFile,
  slotCount,
} from "../resources/commands.ts";

type Action = "saveAs" | "makeUnique" | "makeUniqueDeep" | "open";

/** What a resource row shows, and what its buttons do. */
export class ResourceSlot {
  readonly reference: ResourceReference | undefined;
  /** Undefined while it loads, and if it is missing. */
  readonly resource: ResourceRecord | undefined;
  readonly problem: string | undefined;
  /** The file that it lives in. Undefined for one of the document's own. */
  readonly path: string | undefined;
  /** For one of the document's own, how many slots hold it. */
  readonly users: number;
  private readonly resources: SceneResources;

  constructor(
    private readonly editor: Editor,
    readonly document: Document,
    readonly type: string,
    value: Json,
    private readonly mixed: boolean,
  ) {
    this.resources = new SceneResources(document, editor.project.assets);
    const reference = !mixed && (isInlineReference(value) || isAssetReference(value)) ? value : undefined;
    const state = reference && this.resources.stateOf(reference);
    this.reference = reference;
    this.resource = state?.status === "ready" ? state.content : undefined;
    this.problem = state?.status === "failed" ? state.message : undefined;
    this.path = isInlineReference(reference)
      ? splitResourceId(reference.res).path
      : (reference?.path ?? reference?.asset);
    this.users = this.resource && this.path === undefined ? slotCount(document, this.resource.id) : 0;
  }

  /** Says where the value lives. */
  get caption(): string {
    if (!this.reference) return this.mixed ? "Mixed" : "None";
    if (this.path !== undefined) return fileNameOf(this.path);
    if (!this.resource) return "Missing";
    return this.users > 1 ? `inline ×${this.users}` : "inline";
  }

  /** Why an action can't apply, or undefined if it can. */
  whyNot(action: Action): string | undefined {
    const { reference, resource, path } = this;
    if (!reference) return this.mixed ? "The selected nodes hold different values" : "The slot is empty";
    if (action === "open")
      return path === undefined ? (this.problem ?? "It is inline, so it has no file") : undefined;
    if (!resource) return this.problem ?? "It is still loading";
    if (action === "saveAs") {
      if (path === undefined) return undefined;
      return isInlineReference(reference)
        ? `It is a part of ${fileNameOf(path)}. Make it unique first`
        : "It is a file already";
    }
    if (path === undefined && this.users <= 1) return "No other slot holds it";
    const isFlat = action === "makeUniqueDeep" && inlineIdsIn(resource).length === 0;
    return isFlat ? "It holds no inline resources, so Make Unique copies all of it" : undefined;
  }

  get files(): string[] {
    const { project, registry } = this.editor;
    return [...project.listing.value.keys()]
      .filter((path) => resourceTypeOfPath(registry, path)?.name === this.type)
      .sort();
  }

  /** True for a file of the slot's type, and for one that such a resource can be made from. */
  takes(path: string): boolean {
    const { registry } = this.editor;
    return (
      resourceTypeOfPath(registry, path)?.name === this.type ||
      findResourceMaker(registry, this.type, path) !== undefined
    );
  }

  create(writer: FieldWriter): void {
    let res: string | undefined;
    this.assign(writer, `New ${titleCase(this.type)}`, (transaction) => {
      res ??= addResource(transaction, { type: this.type });
      return { res };
    });
  }

  /** Of several selected nodes, each gets a copy of its own. */
  makeUnique(writer: FieldWriter, deep: boolean): void {
    this.assign(writer, `Make ${titleCase(this.type)} Unique`, (transaction) =>
      addCopy(transaction, this.resources, this.reference as ResourceReference, deep),
    );
  }

  load(writer: FieldWriter, path: string): void {
    const { project, registry, log } = this.editor;
    const label = `Load ${fileNameOf(path)}`;
    const work = async (): Promise<void> => {
      const values = await findResourceMaker(registry, this.type, path)?.make(project, path);
      if (values)
        return this.assign(writer, label, (transaction) =>
          findOrAddResource(transaction, this.document, values),
        );
      const reference = await project.ids.referTo(path);
      writer.set(() => reference);
      await project.ids.writeSidecars();
    };
    project.work.run(label, work).catch((error: unknown) => log.failure(error));
  }

  saveAs(): void {
    const { editor, document } = this;
    const id = this.resource?.id ?? "";
    if (document === editor.tab.document) void editor.invoke("resource.saveAs", { id });
    else
      saveAsFile({ editor, dialogs: editor.dialogs, document, id }).catch((error: unknown) =>
        editor.log.failure(error),
      );
  }

  /** Runs a command on the file, wherever it has moved since the reference was written. */
  async runOnFile(command: "asset.open" | "asset.reveal"): Promise<void> {
    const { editor, reference } = this;
    const found = isAssetReference(reference) ? await editor.project.ids.resolve(reference) : undefined;
    await editor.invoke(command, { path: found ?? this.path });
  }

  /** Values that are in no document still keep their resources in one, which then gets a step of its own. */
  private assign(writer: FieldWriter, label: string, make: (transaction: Transaction) => Json): void {
    const edit = writer.begin();
    const transaction = edit.transaction ?? this.document.begin(label);
    transaction.label = label;
    edit.update(() => (edit.transaction ? make(transaction) : transaction.update(make)));
    transaction.commit();
    edit.commit();
  }
}
