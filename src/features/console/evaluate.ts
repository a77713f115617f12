import { javascriptLanguage } from "@codemirror/lang-javascript";

type Variables = Record<string, unknown>;
type Compiled = (scope: Variables, keep: (declared: Variables) => void) => Promise<unknown>;

const AsyncFunction = (async () => undefined).constructor as new (...source: string[]) => Compiled;

const DECLARATIONS = ["VariableDeclaration", "FunctionDeclaration", "ClassDeclaration"];
const PATTERNS = ["ArrayPattern", "ObjectPattern", "PatternProperty"];

type Syntax = ReturnType<typeof javascriptLanguage.parser.parse>["topNode"];

function childrenOf(node: Syntax): Syntax[] {
  const children: Syntax[] = [];
  for (let child = node.firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}

function namesIn(node: Syntax, code: string): string[] {
  return childrenOf(node).flatMap((child) => {
    const isShorthand = child.name === "PropertyName" && child.nextSibling?.name !== ":";
    if (child.name === "VariableDefinition" || isShorthand) return code.slice(child.from, child.to);
    return PATTERNS.includes(child.name) ? namesIn(child, code) : [];
  });
}

/** Makes the code hand over what it declares, and return the value of its last expression. */
function rewrite(code: string): string {
  const statements = childrenOf(javascriptLanguage.parser.parse(code).topNode).filter(
    ({ name }) => !name.endsWith("Comment") && name !== ";",
  );
  const names = statements.flatMap((node) => (DECLARATIONS.includes(node.name) ? namesIn(node, code) : []));
  const keep = `$keep({${names.join(", ")}});`;
  const last = statements.at(-1);
  if (last?.name !== "ExpressionStatement") return `${code}\n;${keep}`;
  const expression = code.slice(last.from, last.to).replace(/;$/, "");
  return `${code.slice(0, last.from)}\n;${keep} return (${expression}\n);`;
}

/** Runs JavaScript with top-level await. What it declares is added to `variables`, for the next line to use. */
export function evaluate(typed: string, variables: Variables): Promise<unknown> {
  // As in a browser's console, braces around the whole line mean an object and not a block.
  const code = /^\{[^;]*\}$/.test(typed) ? `(${typed})` : typed;
  // Compiled as typed first, so that a syntax error is about the person's text and not about ours.
  new AsyncFunction(code);
  const run = new AsyncFunction("$variables", "$keep", `with ($variables) {${rewrite(code)}\n}`);
  return run(variables, (declared) => void Object.assign(variables, declared));
}
