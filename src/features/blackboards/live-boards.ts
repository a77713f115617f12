import { isObject, type JsonObject } from "../../document/index.ts";
import { defineService, type Editor } from "../../editor/index.ts";
import { type Dispose, Signal } from "../../plugin/index.ts";
import { followMessages } from "../simulate/commands.ts";
import { BOARD_TOPIC } from "./schema.ts";

/** The game-wide values that the running world has set, by `boardId`. */
class LiveBoards {
  readonly changed = new Signal();
  readonly byId = new Map<string, JsonObject>();

  constructor(private readonly editor: Editor) {}

  start(): Dispose {
    return followMessages(this.editor, BOARD_TOPIC, (data) => {
      if (!data) this.byId.clear();
      else if (isObject(data.values)) this.byId.set(String(data.board), data.values);
      this.changed.emit();
    });
  }
}

export const liveBoards = defineService((editor) => new LiveBoards(editor));
