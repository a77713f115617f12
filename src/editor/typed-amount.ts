import { chordOf } from "./chords.ts";
import type { KeyInput } from "./input-events.ts";

const LONGEST = 12;

/** 1 or -1 for the keys that count steps, sides and the like up or down during a gesture. Otherwise 0. */
export function countingStep(input: KeyInput): number {
  const name = chordOf({ ...input, shift: false, mod: false, alt: false });
  return Number(name === "]" || name === "ArrowUp") - Number(name === "[" || name === "ArrowDown");
}

/** A number that is typed in the middle of a drag. */
export class TypedAmount {
  private digits = "";
  private negative = false;

  /** Empty until something is typed. */
  get text(): string {
    return (this.negative ? "-" : "") + this.digits;
  }

  /** Undefined unless what has been typed is a number, or numbers joined by "*" and "/". */
  get value(): number | undefined {
    const terms = `*${this.digits}`.replace(/[*/]$/, "").split(/(?=[*/])/);
    const product = terms.reduce(
      (sum, term) => {
        const number = /\d/.test(term) ? Number(term.slice(1)) : Number.NaN;
        return term.startsWith("/") ? sum / number : sum * number;
      },
      this.negative ? -1 : 1,
    );
    return Number.isFinite(product) ? product + 0 : undefined;
  }

  /** True if the key was for the number. Minus flips the sign at any time. */
  take({ key, code }: KeyInput): boolean {
    // On AZERTY the digit keys say something else unless Shift is held, but the one that says "-" means it.
    const character = !/^[\d.,*/-]$/.test(key) && /^(Digit|Numpad)\d$/.test(code) ? code.slice(-1) : key;
    if (key === "Backspace") {
      this.negative &&= this.digits !== "";
      this.digits = this.digits.slice(0, -1);
    } else if (character === "-") this.negative = !this.negative;
    // Once a number has begun, a stray character shows in it. Skipping it would turn "1+2" into 12.
    else if (/^[\d.,]$/.test(character) || (character.length === 1 && this.digits !== "")) {
      this.digits = (this.digits + character.replace(",", ".")).slice(0, LONGEST);
    } else return false;
    return true;
  }
}
