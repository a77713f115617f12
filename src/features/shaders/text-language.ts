// How the code editor colours a shader's text, and marks the lines that have problems.
import { StreamLanguage } from "@codemirror/language";
import { type Extension, StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";
import { NODE_KINDS } from "./node-kinds.ts";
import { TOKEN_PATTERNS } from "./text-tokens.ts";

const STYLES = { remark: "comment", number: "number", color: "atom", string: "string" } as const;
const atStart = (pattern: RegExp): RegExp => new RegExp(`^(?:${pattern.source})`);
const STYLED = Object.entries(STYLES).map(
  ([kind, style]) => [atStart(TOKEN_PATTERNS[kind as keyof typeof STYLES]), style] as const,
);
const NAME = atStart(TOKEN_PATTERNS.name);

const language = StreamLanguage.define({
  languageData: { commentTokens: { line: "//" } },
  token(stream) {
    const [, style] = STYLED.find(([pattern]) => stream.match(pattern)) ?? [];
    if (style) return style;
    if (stream.match(/^(layout(?=\s*\{)|comment(?= +\w))/)) return "keyword";
    if (!stream.match(NAME)) stream.next();
    if (stream.peek() === "(" && (NODE_KINDS.has(stream.current()) || stream.current() === "file"))
      return "variableName.function";
    return stream.peek() === ":" ? "typeName" : null;
  },
});

export const markLines = StateEffect.define<ReadonlyMap<number, string>>();

function marksOf(text: Text, messages: ReadonlyMap<number, string>): DecorationSet {
  const marks = [...messages].map(([line, message]) =>
    Decoration.line({ class: "shader-bad-line", attributes: { "data-message": message } }).range(
      text.line(Math.min(line, text.lines)).from,
    ),
  );
  return Decoration.set(marks, true);
}

const badLines = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marks, { effects, changes, newDoc }) {
    const given = effects.find((effect) => effect.is(markLines));
    return given ? marksOf(newDoc, given.value as ReadonlyMap<number, string>) : marks.map(changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});

export const shaderLanguage: Extension = [language, badLines];
