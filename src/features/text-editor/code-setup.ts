import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { css } from "@codemirror/lang-css";
import { html } from "@codemirror/lang-html";
import { javascript } from "@codemirror/lang-javascript";
import { json } from "@codemirror/lang-json";
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  StreamLanguage,
  syntaxHighlighting,
} from "@codemirror/language";
import { shader } from "@codemirror/legacy-modes/mode/clike";
import { highlightSelectionMatches, search, searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import {
  drawSelection,
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { tags } from "@lezer/highlight";

const LANGUAGES: readonly (readonly [RegExp, () => Extension])[] = [
  [/\.[cm]?ts$/i, () => javascript({ typescript: true })],
  [/\.(tsx|jsx|[cm]?js)$/i, () => javascript({ typescript: true, jsx: true })],
  [/\.(json|gltf)$/i, json],
  [/\.html?$/i, html],
  [/\.css$/i, css],
  [/\.(glsl|vert|frag|vs|fs|shader)$/i, () => StreamLanguage.define(shader)],
];

const colours = HighlightStyle.define([
  { tag: tags.keyword, color: "var(--prefab)" },
  { tag: [tags.string, tags.regexp], color: "var(--green)" },
  { tag: [tags.number, tags.bool, tags.null, tags.atom], color: "var(--clay)" },
  { tag: [tags.typeName, tags.className, tags.tagName], color: "var(--amber)" },
  { tag: [tags.function(tags.variableName), tags.function(tags.propertyName)], color: "var(--accent)" },
  { tag: [tags.comment, tags.meta], color: "var(--dim)" },
  { tag: tags.invalid, color: "var(--red)" },
]);

/** CodeMirror's are in lower case, unlike any other control's here. */
const SEARCH_LABELS = {
  next: "Next",
  previous: "Previous",
  all: "Select All",
  "match case": "Match Case",
  regexp: "Regex",
  "by word": "Whole Word",
  replace: "Replace",
  "replace all": "Replace All",
  close: "Close",
};

export function extensionsFor(path: string): Extension {
  return [
    lineNumbers(),
    highlightActiveLine(),
    highlightActiveLineGutter(),
    highlightSelectionMatches(),
    drawSelection(),
    history(),
    indentOnInput(),
    bracketMatching(),
    search({ top: true }),
    EditorState.phrases.of(SEARCH_LABELS),
    syntaxHighlighting(colours),
    EditorState.allowMultipleSelections.of(true),
    EditorView.contentAttributes.of({ "aria-label": path, "data-first-focus": "", tabindex: "0" }),
    keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap, indentWithTab]),
    LANGUAGES.find(([pattern]) => pattern.test(path))?.[1]() ?? [],
  ];
}
