import type { KeyInput } from "./input-events.ts";

const LONGEST = 12;

/** A number that is typed in the middle of a drag. */
export class TypedAmount {
  private digits = "";
  private negative = false;

  /** Empty until something is typed. */
  get text(): string {
    return (this.negative ? "-" : "") + this.digits;
  }

  /** Undefined until there is a digit. */
  get value(): number | undefined {
    return /\d/.test(this.digits) ? Number(this.text) + 0 : undefined;
  }

  /** True if the key was for the number. Minus flips the sign at any time. */
  take({ key, code }: KeyInput): boolean {
    // On AZERTY the digit keys say something else unless Shift is held, but the one that says "-" means it.
    const character = /^[\d.,-]$/.test(key)
      ? key
      : /^(Digit|Numpad)\d$/.test(code)
        ? code.slice(-1)
        : undefined;
    if (key === "Backspace") {
      this.negative &&= this.digits !== "";
      this.digits = this.digits.slice(0, -1);
    } else if (character === undefined) return false;
    else if (character === "-") this.negative = !this.negative;
    else if (/\d/.test(character)) this.digits = (this.digits + character).slice(0, LONGEST);
    else if (!this.digits.includes(".")) this.digits += ".";
    return true;
  }
}
