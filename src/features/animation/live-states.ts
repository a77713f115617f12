import { defineService, type Editor } from "../../editor/index.ts";
import { type Dispose, Signal } from "../../plugin/index.ts";
import { followMessages } from "../simulate/commands.ts";
import { STATE_TOPIC } from "./running-animator.ts";

/** Where each node of the running world is in its graph. It listens all along, as an editor may open in mid-game. */
class LiveStates {
  readonly changed = new Signal();
  readonly byNode = new Map<string, { readonly state: string; readonly transition: string }>();

  constructor(private readonly editor: Editor) {}

  start(): Dispose {
    return followMessages(this.editor, STATE_TOPIC, (data) => {
      if (data)
        this.byNode.set(String(data.node), {
          state: String(data.state),
          transition: String(data.transition),
        });
      else this.byNode.clear();
      this.changed.emit();
    });
  }
}

export const liveStates = defineService((editor) => new LiveStates(editor));
