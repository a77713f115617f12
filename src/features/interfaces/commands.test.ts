import { expect, test } from "vitest";
import { openEditor } from "../../../test/support/editor-driver.ts";
import { startWorld } from "../../../test/support/worlds.ts";
import { defineComponent } from "../../simulation/index.ts";
import { checkWholeProject } from "../problems/commands.ts";
import { fillIn } from "./bindings.ts";
import { boardEdit, replaceAddresses, usesInHtml } from "./markup.ts";

const board = JSON.stringify({ plinth: 1, id: "res_game", keys: { score: { type: "number" } } });
const META = '<meta name="blackboard" content="../game.blackboard.json">';

async function problemsOf(html, files = {}) {
  const { editor } = await openEditor({
    files: { "game.blackboard.json": board, "ui/hud.ui.html": html, ...files },
  });
  return (await checkWholeProject(editor)).map(
    ({ severity, path, line, message }) => `${severity} ${path}:${line} ${message}`,
  );
}

test("a new document has no problem", async () => {
  const driver = await openEditor();
  expect(await driver.run("asset.create", { type: "InterfaceDocument", path: "menu" })).toBe("menu.ui.html");
  expect(await checkWholeProject(driver.editor)).toEqual([]);
});

test("unknown keys, missing files, the network and script are reported with their lines", async () => {
  const html = [
    META,
    '<link rel="stylesheet" href="look.css">',
    '<p data-show="won">{{score}} {{__proto__}}</p><!-- {{old}} <img src="old.png"> -->',
    '<img alt="a > b" src="gone.png"><img src="https://example.invalid/a.png">',
    '<p onclick="go()" style="background: url(../../up.png)">',
  ].join("\n");
  expect(
    await problemsOf(html, { "ui/look.css": '@import "look.css";\np { background: url(/art/sky.png) }' }),
  ).toEqual([
    "error ui/look.css:2 art/sky.png is missing.",
    "error ui/hud.ui.html:4 ui/gone.png is missing.",
    "error ui/hud.ui.html:4 https://example.invalid/a.png is not in the project, and an interface can't reach the network.",
    'error ui/hud.ui.html:5 "ui/../../up.png" is outside the project folder.',
    "warning ui/hud.ui.html:5 onclick never runs in an interface. Give a button a data-signal for a script to hear.",
    'warning ui/hud.ui.html:3 game.blackboard.json has no key "won". It has score.',
    'warning ui/hud.ui.html:3 game.blackboard.json has no key "__proto__". It has score.',
  ]);
  expect(await problemsOf("{{score}}")).toEqual([expect.stringContaining("names no blackboard")]);
});

test.each([
  ["a mark and CRLF", (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`],
  ["bare carriage returns", (text) => text.replaceAll("\n", "\r")],
  ["UTF-16", (text) => new Uint8Array(Buffer.from(`\uFEFF${text}`, "utf16le"))],
  ["capitals and backslashes", (text) => text.replace("meta name", "META NAME").replaceAll("../", "..\\")],
])("a document with %s reads as a clean one", async (_, saved) => {
  const html = `${META}\n<link rel=stylesheet href="../d%C3%A9cor & more/a.css">\n{{score}} {{lives}}`;
  expect(await problemsOf(saved(html), { "décor & more/a.css": "" })).toEqual([
    'warning ui/hud.ui.html:3 game.blackboard.json has no key "lives". It has score.',
  ]);
});

test("values are filled in once, as text", () => {
  const values = { speed: 1 / 3, name: "{{speed}} $& <b>", goal: [1, 2.5, 0], won: false };
  expect(fillIn("{{speed}} {{ speed:0 }} {{name}} {{goal:1}} {{won}} {{toString}}", values)).toBe(
    "0.33 0 {{speed}} $& <b> 1.0, 2.5, 0.0 false {{toString}}",
  );
});

test("an import is replaced whole, and another address in its place", () => {
  const css = "@import url('a.css'); @import \"b.css\";p{background:url( c.png );color:red}";
  expect(replaceAddresses(css, ({ kind, name }) => `${kind}:${name}`)).toBe(
    'sheet:a.css sheet:b.cssp{background:url("picture:c.png");color:red}',
  );
});

test("choosing a blackboard replaces the one that is named, whatever its file is called", () => {
  const choose = (html, path) => {
    const { from, to, insert } = boardEdit(html, path);
    return html.slice(0, from) + insert + html.slice(to);
  };
  const html = choose(choose("<!doctype html>\n<p>", "a.blackboard.json"), '"><b>.blackboard.json');
  expect(usesInHtml(html)).toEqual([{ kind: "board", name: "/%22%3E%3Cb%3E.blackboard.json", offset: 16 }]);
});

test("a button's signal reaches scripts with its value and its node, unless that has gone", async () => {
  const heard = [];
  const ready = ({ world }) => world.on("buy", (value, sender) => heard.push([value, sender.id]));
  const { simulation } = await startWorld({
    nodes: [{ id: "hud", components: { Shop: {} } }],
    scripts: [defineComponent({ name: "Shop", ready })],
  });
  const signals = ["hud", "gone"].map((node) => ({ signal: "buy", value: "axe", node }));
  simulation.advanceOneStep({ controls: [], look: [0, 0], signals });
  expect(heard).toEqual([["axe", "hud"]]);
});
