import { UserError } from "../plugin/index.ts";

/** Names something that a system offers to scripts and to other systems, and gives it a type. */
export interface Ability<T> {
  /** It is found by this, since a script and a plugin may each have a copy of the module that declares it. */
  readonly name: string;
  /** Never set. It only carries the type. */
  readonly type?: T;
}

export function defineAbility<T>(name: string): Ability<T> {
  return { name };
}

/** What the systems of one running world offer. */
export class Abilities {
  private readonly offered = new Map<string, unknown>();

  offer<T>({ name }: Ability<T>, value: NoInfer<T> | undefined): void {
    this.offered.set(name, value);
  }

  find<T>({ name }: Ability<T>): T | undefined {
    return this.offered.get(name) as T | undefined;
  }

  require<T>(ability: Ability<T>, otherwise = `No system here offers "${ability.name}".`): T {
    const found = this.find(ability);
    if (found === undefined) throw new UserError(otherwise);
    return found;
  }
}
