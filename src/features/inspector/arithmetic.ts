import { UserError } from "../../plugin/index.ts";

const CONSTANTS = new Map([
  ["pi", Math.PI],
  ["π", Math.PI],
  ["tau", 2 * Math.PI],
]);
const LENGTHS = { m: 1, cm: 0.01, mm: 0.001, km: 1000 };
const ANGLES = { "°": 1, deg: 1, rad: 180 / Math.PI };
const TOKEN = /(?:\d+[.,]?\d*|[.,]\d+)(?:e[+-]?\d+)?|\p{L}+|\S/gu;
export const LONGEST = 200;

type Operation = (left: number, right: number) => number;

const OPERATIONS: Record<string, Operation> = {
  "+": (left, right) => left + right,
  "-": (left, right) => left - right,
  "*": (left, right) => left * right,
  "/": (left, right) => {
    if (right === 0) throw new UserError("That divides by zero.");
    return left / right;
  },
};

/** What each unit that may be typed is worth. A field with no unit of its own takes lengths, as positions do. */
function unitsFor(unit = "m"): Map<string, number> {
  const known = unit === "m" ? LENGTHS : unit === "°" ? ANGLES : { [unit.toLowerCase()]: 1 };
  return new Map(Object.entries(known));
}

/** A recursive descent over sums, products, signs, powers and brackets. */
class Parser {
  private readonly tokens: string[];

  constructor(
    text: string,
    private readonly units: ReadonlyMap<string, number>,
  ) {
    this.tokens = text.toLowerCase().replaceAll("−", "-").replaceAll("×", "*").match(TOKEN) ?? [];
  }

  whole(): number {
    const value = this.sum();
    if (this.tokens.length > 0) throw new UserError(`"${this.tokens[0]}" was not expected there.`);
    return value;
  }

  private take(...wanted: string[]): string | undefined {
    return wanted.includes(this.tokens[0] ?? "") ? this.tokens.shift() : undefined;
  }

  private chain(operators: string[], operand: () => number): number {
    let value = operand();
    for (let operator = this.take(...operators); operator; operator = this.take(...operators)) {
      value = (OPERATIONS[operator] as Operation)(value, operand());
    }
    return value;
  }

  private sum(): number {
    return this.chain(["+", "-"], () => this.chain(["*", "/"], () => this.signed()));
  }

  private signed(): number {
    const sign = this.take("+", "-");
    if (sign) return sign === "-" ? -this.signed() : this.signed();
    const base = this.operand() * (this.units.get(this.take(...this.units.keys()) ?? "") ?? 1);
    return this.take("^") ? base ** this.signed() : base;
  }

  private operand(): number {
    const token = this.tokens.shift();
    if (token === undefined) throw new UserError("A number is missing.");
    if (token === "(") {
      const value = this.sum();
      if (!this.take(")")) throw new UserError("A closing bracket is missing.");
      return value;
    }
    const value = CONSTANTS.get(token) ?? (/\d/.test(token) ? Number(token.replace(",", ".")) : undefined);
    if (value === undefined) throw new UserError(`"${token}" is not a number.`);
    return value;
  }
}

/** Drops the last digits of binary arithmetic, so that 0.1 + 0.2 is 0.3, and refuses what a scene can't store. */
export function tidyNumber(value: number): number {
  if (!Number.isFinite(value)) throw new UserError("The result is not a finite number.");
  return Number(value.toPrecision(15)) + 0;
}

/**
 * Reads what was typed in a number field: "2*3+1", "1,5", "50 cm" or, relative to each value, "+=2".
 * The result turns the old value into the new one. Both throw a UserError that says what is wrong.
 */
export function parseEntry(text: string, unit?: string): (before: number) => number {
  if (text.length > LONGEST) throw new UserError(`That is longer than ${LONGEST} characters.`);
  const [prefix = "", operator = ""] = /^\s*([-+*/])=/.exec(text) ?? [];
  const value = new Parser(text.slice(prefix.length), unitsFor(unit)).whole();
  // A plain number keeps every digit that was typed.
  const result = value === Number(text) && Number.isFinite(value) ? value + 0 : tidyNumber(value);
  const operation = OPERATIONS[operator];
  return (before) => (operation ? tidyNumber(operation(before, result)) : result);
}
