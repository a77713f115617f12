// What the text of a document asks for, found without a browser, as checks and builds have none. Nothing here keeps
// a document from doing harm: its frame does that.

/** `{{score}}`, or `{{speed:1}}` for one decimal. */
export const BINDING = /\{\{\s*([^{}\s:]{1,200})\s*(?::\s*(\d)\s*)?\}\}/g;

/** In groups: the rule's name if it is an import, and then the address in each way of quoting it. */
const CSS_ADDRESS =
  /(@import\s*)?url\(\s*(?:"([^"\n]{0,999})"|'([^'\n]{0,999})'|([^"'()\s]{1,999}))\s*\)|(@import\s*)(?:"([^"\n]{0,999})"|'([^'\n]{0,999})')/gi;
const TAG = /<([a-z][\w-]*)(?=[\s/>])((?:"[^"]*"|'[^']*'|[^<>"'])*)>/gi;
const ATTRIBUTE = /([^\s=/"']+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S+)))?/g;
const STYLE_ELEMENT = /(<style\b[^<>]*>)(.*?)(?:<\/style\s*>|$)/gis;
const ENTITIES: Readonly<Record<string, string>> = { amp: "&", quot: '"', apos: "'", "#39": "'" };

export interface Use {
  readonly kind: "picture" | "sheet" | "board" | "key" | "script";
  /** An address as it is written, a key, or what would have run. */
  readonly name: string;
  /** Into the text. */
  readonly offset: number;
}

/** Keeps every offset and line as it was. */
const blank = (text: string): string => text.replaceAll(/[^\n]/g, " ");
const withoutCssComments = (css: string): string => css.replaceAll(/\/\*.*?(?:\*\/|$)/gs, blank);

function useOf(match: RegExpMatchArray): Omit<Use, "offset"> {
  const name = match[2] ?? match[3] ?? match[4] ?? match[6] ?? match[7] ?? "";
  return { kind: (match[1] ?? match[5]) ? "sheet" : "picture", name };
}

export function usesInCss(css: string, start = 0): Use[] {
  const matches = withoutCssComments(css).matchAll(CSS_ADDRESS);
  return Array.from(matches, (match) => ({ ...useOf(match), offset: start + match.index }));
}

/** Gives each address to `replace`. An import is replaced whole, by the rules that it stands for. */
export function replaceAddresses(css: string, replace: (use: Omit<Use, "offset">) => string): string {
  const pattern = new RegExp(`(?:${CSS_ADDRESS.source})(\\s*;)?`, "gi");
  return withoutCssComments(css).replaceAll(pattern, (...match: string[]) => {
    const use = useOf(match as RegExpMatchArray);
    return use.kind === "sheet" ? replace(use) : `url("${replace(use)}")${match[8] ?? ""}`;
  });
}

function attributesOf(text: string): Map<string, string> {
  const entries = Array.from(text.matchAll(ATTRIBUTE), ([, name = "", ...values]) => {
    const value = values.find((one) => one !== undefined) ?? "";
    const plain = value.replaceAll(/&(amp|quot|apos|#39);/g, (all, entity) => ENTITIES[entity] ?? all);
    return [name.toLowerCase(), plain] as const;
  });
  return new Map(entries);
}

function usesInTag(tag: string, attributes: ReadonlyMap<string, string>, offset: number): Use[] {
  const uses = usesInCss(attributes.get("style") ?? "").map((use) => ({ ...use, offset }));
  const note = (kind: Use["kind"], name: string | undefined): unknown =>
    name && uses.push({ kind, name: name.trim(), offset });
  const has = (name: string, value: string): boolean => attributes.get(name)?.toLowerCase() === value;
  if (tag === "img") note("picture", attributes.get("src"));
  if (tag === "link" && has("rel", "stylesheet")) note("sheet", attributes.get("href"));
  if (tag === "meta" && has("name", "blackboard")) note("board", attributes.get("content"));
  if (tag === "script") note("script", "<script>");
  for (const name of attributes.keys()) if (/^on[a-z]+$/.test(name)) note("script", name);
  for (const name of ["data-show", "data-hide"]) note("key", attributes.get(name));
  return uses;
}

export function usesInHtml(html: string): Use[] {
  const uses: Use[][] = [];
  const markup = html
    .replaceAll(/<!--.*?(?:-->|$)/gs, blank)
    .replaceAll(STYLE_ELEMENT, (all, opening: string, css: string, offset: number) => {
      uses.push(usesInCss(css, offset + opening.length));
      return blank(all);
    });
  const prose = markup.replaceAll(TAG, (all, tag: string, attributes: string, offset: number) => {
    uses.push(usesInTag(tag.toLowerCase(), attributesOf(attributes), offset));
    return blank(all);
  });
  for (const { 1: name = "", index } of prose.matchAll(BINDING))
    uses.push([{ kind: "key", name, offset: index }]);
  return uses.flat().sort((a, b) => a.offset - b.offset);
}

/** The edit that makes a document name a blackboard, in place of any that it named. */
export function boardEdit(html: string, path: string): { from: number; to: number; insert: string } {
  const address = path.replaceAll(/[%&"<>#?]/g, encodeURIComponent);
  const tag = `<meta name="blackboard" content="/${address}">`;
  const named = /<meta\s[^<>]*name=["']?blackboard\b[^<>]*>/i.exec(html.replaceAll(/<!--.*?-->/gs, blank));
  if (named) return { from: named.index, to: named.index + named[0].length, insert: tag };
  const from = /^\s*<!doctype[^>]*>\n?/i.exec(html)?.[0].length ?? 0;
  return { from, to: from, insert: `${tag}\n` };
}
