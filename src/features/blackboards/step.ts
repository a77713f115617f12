import { type ResourceReference, resourceKey } from "../../document/index.ts";
import { definePlugin, UserError } from "../../plugin/index.ts";
import { hasSuffix, normalisePath, type Project } from "../../project/index.ts";
import {
  BLACKBOARDS,
  type Blackboards,
  type Simulation,
  type System,
  systems,
} from "../../simulation/index.ts";
import { RunningBoard } from "./board.ts";
import { BLACKBOARD_SUFFIX, BOARD_TOPIC, blackboardSchema, boardId, keysOf } from "./schema.ts";

export { RunningBoard };

/** A file's values last for the whole game, whatever scene it goes on to. Each run has a project of its own. */
const boardsOfFiles = new WeakMap<Project, Map<string, RunningBoard>>();

class BoardSystem implements System, Blackboards {
  private readonly ofFiles: Map<string, RunningBoard>;
  private readonly inline = new Map<string, RunningBoard>();

  constructor(private readonly simulation: Simulation) {
    this.ofFiles = boardsOfFiles.get(simulation.project) ?? new Map();
    boardsOfFiles.set(simulation.project, this.ofFiles);
    for (const board of this.ofFiles.values()) board.hasChanged = true;
    // Scripts name them by path, and need them at once.
    for (const path of simulation.project.listing.value.keys())
      if (hasSuffix(path, BLACKBOARD_SUFFIX)) simulation.scene.resources.stateOf({ path });
  }

  open(source: string | ResourceReference | null): RunningBoard {
    const reference = typeof source === "string" ? { path: normalisePath(source) } : source;
    if (!reference) throw new UserError("No blackboard is set.");
    const { resources } = this.simulation.scene;
    // One that is known by its id may have been loaded by its path alone.
    const byPath = "path" in reference && reference.path ? { path: reference.path } : reference;
    const loaded = resources.stateOf(reference).status === "loading" ? byPath : reference;
    const record = resources.get(loaded);
    if (!record || !keysOf(record))
      throw new UserError(
        `There is no blackboard ${"path" in reference ? reference.path : resourceKey(reference)}.`,
      );
    const boards = "res" in reference ? this.inline : this.ofFiles;
    const id = boardId(reference, record);
    const board = boards.get(id) ?? new RunningBoard(() => undefined);
    board.keys = () => keysOf(resources.get(loaded));
    boards.set(id, board);
    return board;
  }

  report(): void {
    for (const boards of [this.ofFiles, this.inline]) {
      for (const [id, board] of boards) {
        if (!board.hasChanged) continue;
        board.hasChanged = false;
        this.simulation.tell(BOARD_TOPIC, { board: id, values: Object.fromEntries(board.values) });
      }
    }
  }
}

export const blackboardStep = definePlugin({
  id: "blackboards/step",
  requires: [blackboardSchema.id],
  activate: (context) =>
    context.add(systems, {
      id: "blackboards",
      start(simulation) {
        const system = new BoardSystem(simulation);
        simulation.abilities.offer(BLACKBOARDS, system);
        return system;
      },
    }),
});
