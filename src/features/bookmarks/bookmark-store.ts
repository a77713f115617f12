import { Vector3 } from "three";
import { z } from "zod";
import { decodeText, isObject, type JsonObject, parseJsonText } from "../../document/index.ts";
import { defineService, type Editor, type SceneTab, type ViewPose } from "../../editor/index.ts";
import { messageOf, takingTurns } from "../../plugin/index.ts";
import { writeLocalFile } from "../../project/index.ts";

const FILE = ".plinth/bookmarks.json";

const storedPose = z.object({
  target: z.tuple([z.number(), z.number(), z.number()]),
  yaw: z.number(),
  pitch: z.number(),
  distance: z.number().positive(),
  projection: z.enum(["perspective", "orthographic", "axis"]),
});

/** By its id where it has one, so that a renamed scene keeps its bookmarks. */
function keyOf({ sceneId, path }: SceneTab): string {
  return sceneId ?? path ?? "";
}

/** Views are one person's, so they are kept beside the layout and never in the scene. */
class BookmarkStore {
  /** Also what a tab stored under an earlier name, or could not write. */
  private readonly byTab = new WeakMap<SceneTab, Map<number, ViewPose>>();
  private readonly inTurn = takingTurns();

  constructor(private readonly editor: Editor) {}

  async get(tab: SceneTab, slot: number): Promise<ViewPose | undefined> {
    const known = this.byTab.get(tab)?.get(slot);
    if (known) return known;
    const slots = (await this.read())[keyOf(tab)];
    const pose = storedPose.safeParse(isObject(slots) ? slots[slot] : undefined).data;
    return pose && { ...pose, target: new Vector3(...pose.target) };
  }

  set(tab: SceneTab, slot: number, pose: ViewPose): Promise<void> {
    this.byTab.set(
      tab,
      (this.byTab.get(tab) ?? new Map()).set(slot, { ...pose, target: pose.target.clone() }),
    );
    return this.inTurn(async () => {
      const all = await this.read();
      const slots = all[keyOf(tab)];
      const stored = { ...(isObject(slots) && slots), [slot]: { ...pose, target: pose.target.toArray() } };
      await writeLocalFile(this.editor.project.files, FILE, JSON.stringify({ ...all, [keyOf(tab)]: stored }));
    });
  }

  private async read(): Promise<JsonObject> {
    const file = await this.editor.project.files.read(FILE);
    try {
      const content = file && parseJsonText(decodeText(file.bytes, FILE), FILE);
      return isObject(content) ? content : {};
    } catch (error) {
      this.editor.log.warn(`${messageOf(error)} The view bookmarks in it are not used.`);
      return {};
    }
  }
}

export const bookmarkStore = defineService((editor) => new BookmarkStore(editor));
