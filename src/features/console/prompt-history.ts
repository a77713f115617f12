const KEY = "plinth.console.history";
const MOST_LINES = 200;

function readLines(): string[] {
  try {
    const stored: unknown = JSON.parse(localStorage.getItem(KEY) ?? "[]");
    return Array.isArray(stored) ? stored.filter((line) => typeof line === "string") : [];
  } catch {
    return [];
  }
}

/** The lines that were entered. The browser keeps them and not the project, so that no project can plant one. */
export class PromptHistory {
  /** What is in the prompt. It is here so that it outlasts a move of the panel. */
  text = "";
  private lines = readLines();
  private index = this.lines.length;
  private draft = "";

  add(line: string): void {
    this.lines = [...this.lines.filter((other) => other !== line), line].slice(-MOST_LINES);
    this.index = this.lines.length;
    try {
      localStorage.setItem(KEY, JSON.stringify(this.lines));
    } catch {
      // With storage full or turned off, the history still lasts as long as the page.
    }
  }

  /** Gives the earlier or later line. Past the latest comes what was being typed. */
  step(direction: -1 | 1): string {
    if (this.index === this.lines.length) this.draft = this.text;
    this.index = Math.min(Math.max(this.index + direction, 0), this.lines.length);
    return this.lines[this.index] ?? this.draft;
  }
}
