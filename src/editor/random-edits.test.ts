import fc from "fast-check";
import { expect, it } from "vitest";
import { expectUndoRedoAndReopenToAgree, MAIN_SCENE, openEditor } from "../../test/support/editor-driver.ts";
import {
  applyEdit,
  expectIndexesToEqualARebuild,
  randomEdits,
  startingScene,
} from "../../test/support/random-edits.ts";
import { CHEST, toyModels } from "../../test/support/toy-models.ts";

const seeded = {
  seed: Number(process.env.PLINTH_SEED ?? 20261),
  numRuns: Number(process.env.PLINTH_RUNS ?? 60),
};

it("keeps every index equal to a rebuild, undoes to the same bytes, and reopens as it saved", {
  timeout: 0,
}, async () => {
  const property = fc.asyncProperty(randomEdits, async (edits) => {
    const editor = await openEditor({
      ...startingScene(),
      files: { "chest.toy": CHEST },
      plugins: [toyModels],
    });
    const start = editor.text();
    for (const edit of edits) {
      await applyEdit(editor, edit);
      expectIndexesToEqualARebuild(editor);
    }
    expectUndoRedoAndReopenToAgree(editor, start);
    expectIndexesToEqualARebuild(editor);

    const text = editor.text();
    await editor.run("scene.save");
    await editor.run("scene.reload");
    expect([editor.disk.text(MAIN_SCENE), editor.text(), editor.api.dirty]).toEqual([text, text, false]);
  });
  await fc.assert(property, seeded);
});
