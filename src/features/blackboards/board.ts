import { describeValue, type Json, jsonEqual, own } from "../../document/index.ts";
import { UserError } from "../../plugin/index.ts";
import { type Board, toVector, type VectorLike } from "../../simulation/index.ts";
import { type BoardKey, type BoardKeys, initialOf } from "./schema.ts";

const WANTED = { number: "number", boolean: "boolean", trigger: "boolean", text: "string" } as const;

function checked(name: string, key: BoardKey, value: unknown): Json {
  if (key.type === "vector") return toVector(value as VectorLike, `The key "${name}"`).toArray();
  if (typeof value === WANTED[key.type] && (typeof value !== "number" || Number.isFinite(value)))
    return value as Json;
  const given = typeof value === "number" ? String(value) : describeValue(value as Json);
  throw new UserError(`The key "${name}" is a ${key.type}, and can't be set to ${given}.`);
}

/** The values of one blackboard, for the whole game or for one node. */
export class RunningBoard implements Board {
  /** Only those that have been set. */
  readonly values = new Map<string, Json>();
  /** True once a value has changed, until its owner clears it. */
  hasChanged = false;

  /** `keys` is undefined while the file loads. `whole` has the values of the keys that are shared. */
  constructor(
    public keys: () => BoardKeys | undefined,
    private readonly whole?: () => RunningBoard | undefined,
  ) {}

  has(name: string): boolean {
    return own(this.keys(), name) !== undefined;
  }

  get<T = number>(name: string): T {
    const key = this.require(name);
    const value = this.holderOf(key).values.get(name) ?? (key && initialOf(key));
    return (key?.type === "vector" ? toVector(value as number[], name) : value) as T;
  }

  set(name: string, value: unknown): void {
    const key = this.require(name);
    const holder = this.holderOf(key);
    const next = key ? checked(name, key, value) : (value as Json);
    if (jsonEqual(holder.values.get(name), next)) return;
    holder.values.set(name, next);
    holder.hasChanged = true;
  }

  add(name: string, amount = 1): void {
    this.set(name, (this.get<number | undefined>(name) ?? 0) + amount);
  }

  /** For a transition that has been taken. */
  spend(name: string): void {
    if (own(this.keys(), name)?.type === "trigger") this.values.delete(name);
  }

  private holderOf(key: BoardKey | undefined): RunningBoard {
    return (key && key.type !== "trigger" && key.shared && this.whole?.()) || this;
  }

  private require(name: string): BoardKey | undefined {
    const keys = this.keys();
    const key = own(keys, name);
    if (key || !keys) return key;
    const known = Object.keys(keys).join(", ") || "none";
    throw new UserError(`The blackboard has no key "${name}". It has ${known}.`);
  }
}
