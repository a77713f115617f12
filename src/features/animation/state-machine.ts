import type { RunningBoard } from "../blackboards/step.ts";
import { blendWeights } from "./blend-weights.ts";
import { type Mix, Motion, type Motions } from "./motions.ts";
import type { PlayableClip } from "./playable-clips.ts";
import type { Condition, Machine, State, Transition } from "./states.ts";

function holds(board: RunningBoard, { key, is, value }: Condition): boolean {
  // Problems reports a key that the blackboard lacks. The game goes on without that transition.
  if (!board.has(key)) return false;
  const held = board.get<unknown>(key);
  if (is === "on" || is === "off") return Boolean(held) === (is === "on");
  if (is === "above" || is === "below")
    return is === "above" ? Number(held) > Number(value) : Number(held) < Number(value);
  return (typeof held === "number" ? held === Number(value) : String(held) === value) === (is === "equals");
}

/** Where one node is in its graph. It takes at most one transition in a frame, so a ring of them can't hang. */
export class StateMachine {
  private state: State | undefined;

  constructor(
    private readonly motions: Motions,
    private readonly board: RunningBoard,
    private readonly clipNamed: (name: string) => PlayableClip | undefined,
  ) {}

  /** Gives the transition that it has taken, if any. */
  decide({ states, transitions }: Machine): Transition | undefined {
    const now = this.state && states.get(this.state.id);
    // The graph was edited while the game runs.
    if (now && now !== this.state) this.enter(now, 0, this.motions.current?.phase);
    const taken = transitions.find((transition) => {
      const { kind, from, to } = transition;
      const leadsOut = now ? (kind === "any" ? to !== now.id : from === now.id) : kind === "start";
      return leadsOut && this.isDue(transition, now !== undefined);
    });
    if (!taken) return undefined;
    for (const { key } of taken.conditions) this.board.spend(key);
    this.enter(states.get(taken.to) as State, now ? taken.fade : 0);
    return taken;
  }

  /** Goes back to its state after a script's clip. */
  resume(fade: number): void {
    if (this.state) this.enter(this.state, fade);
  }

  /** One with no conditions waits for the end, or its state would never be seen. */
  private isDue({ conditions, afterEnd }: Transition, isInState: boolean): boolean {
    const { current } = this.motions;
    const hasPlayed = !current || current.hasEnded || (current.loop && Math.abs(current.phase) >= 1);
    if (isInState && (afterEnd || conditions.length === 0) && !hasPlayed) return false;
    return conditions.every((condition) => holds(this.board, condition));
  }

  private enter(state: State, fade: number, phase?: number): void {
    const motion = new Motion(state.id, this.mixerOf(state), state.loop, state.speed);
    motion.phase = phase ?? motion.phase;
    this.state = state;
    this.motions.start(motion, fade);
  }

  private mixerOf({ keys, points, smoothing }: State): (seconds: number) => Mix {
    const places = points.map(({ at }) => at);
    const read = (axis: number): number => {
      const key = keys[axis];
      return (key !== undefined && this.board.has(key) && Number(this.board.get(key))) || 0;
    };
    let [x, y] = [read(0), read(1)];
    return (seconds) => {
      const share = smoothing > 0 ? 1 - Math.exp((-2 * seconds) / smoothing) : 1;
      // It lands on its goal, or every clip that it had left would be sampled for ever.
      const follow = (now: number, goal: number): number =>
        Math.abs(goal - now) < 1e-3 ? goal : now + (goal - now) * share;
      [x, y] = [follow(x, read(0)), follow(y, read(1))];
      return { clips: points.map(({ clip }) => this.clipNamed(clip)), weights: blendWeights(places, [x, y]) };
    };
  }
}
