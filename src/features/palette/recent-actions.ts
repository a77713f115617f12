import { type Action, defineService } from "../../editor/index.ts";

const MOST = 8;

/** What was last run from the palette comes first in it. */
class RecentActions {
  private keys: readonly string[] = [];

  note({ key }: Action): void {
    this.keys = [key, ...this.keys.filter((other) => other !== key)].slice(0, MOST);
  }

  first(actions: readonly Action[]): Action[] {
    const place = ({ key }: Action): number => (this.keys.includes(key) ? this.keys.indexOf(key) : MOST);
    return actions.toSorted((a, b) => place(a) - place(b));
  }
}

export const recentActions = defineService(() => new RecentActions());
