import { expect, it, onTestFinished } from "vitest";
import { openEditor } from "../../../test/support/editor-driver.ts";
import { shaderFile } from "../../../test/support/shaders.ts";
import { createSceneDocument, resourceTable } from "../../document/index.ts";
import { loadLibrary, OpenShader } from "./open-shader.ts";
import { SHADER } from "./schema.ts";
import { TextMirror } from "./text-mirror.ts";

const PATH = "a.shader.json";

async function open(start) {
  const { editor, disk } = await openEditor({ files: { [PATH]: shaderFile(start) } });
  const main = { ...JSON.parse(shaderFile(start)), id: "_" };
  const document = createSceneDocument(editor.registry, new Map([[resourceTable, new Map([["_", main]])]]));
  const shader = new OpenShader(
    editor,
    { document, path: PATH },
    "shader",
    await loadLibrary(editor.project, main),
  );
  onTestFinished(shader.dispose);
  const enter = (text) => {
    shader.text.type(text);
    shader.text.apply();
  };
  return { shader, document, disk, enter, drawn: () => editor.project.assets.load(SHADER, PATH) };
}

it("stands in for its file with the last graph that compiled, until it is closed", async () => {
  const { shader, enter, drawn } = await open("surface()");
  enter("surface(color: time)");
  enter("surface(color: uv)");
  expect([shader.problems[0].node, (await drawn()).program.usesTime]).toEqual(["surface", true]);
  shader.dispose();
  expect((await drawn()).program.usesTime).toBe(false);
});

it("keeps text as it was typed, readable or not, until the graph changes in another way", async () => {
  const { shader, document, enter } = await open("surface()");
  enter("surface(  color:#f00 )");
  enter("surface(  color:#f00 ");
  expect(shader.text).toMatchObject({ value: "surface(  color:#f00 ", isDraft: true, error: { line: 1 } });
  expect(document.history.labels).toEqual(["Edit Text"]);
  document.undo();
  expect(shader.text).toMatchObject({
    value: expect.stringMatching(/^surface\(\)/),
    isDraft: false,
    error: undefined,
  });
});

it("takes in what an external editor saves, in any encoding, and never writes over that unread", async () => {
  const { shader, disk } = await open("surface()");
  const mirror = new TextMirror(disk, PATH, shader.text);
  const save = (bytes) => disk.write(mirror.path, new Uint8Array(bytes), "any");
  const ids = () => shader.graph.graph.nodes.map(({ id }) => id);
  await mirror.start();
  await save(Buffer.from("\ufeffa = 1\r\nsurface(color: a)\r\n", "utf16le"));
  await mirror.exchange();
  expect(ids()).toEqual(["a", "surface"]);

  await save([]);
  await mirror.exchange();
  await save(Buffer.from("b = (\n"));
  await mirror.start();
  expect([ids(), shader.text.error.line]).toEqual([["a", "surface"], 1]);
  expect(new TextDecoder().decode((await disk.read(mirror.path)).bytes)).toBe("b = (\n");
});
