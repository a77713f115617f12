import { AnimationMixer } from "three";
import { FBXLoader } from "three/addons/loaders/FBXLoader.js";
import { expect } from "vitest";
import { corpusFile, corpusTest } from "../../../test/support/corpus.ts";
import { openEditor } from "../../../test/support/editor-driver.ts";
import { loadWithThree, measure } from "../../../test/support/gltf-checks.ts";

function boundsAt(root, clip, share) {
  const mixer = new AnimationMixer(root);
  mixer.clipAction(clip).play();
  mixer.update(clip.duration * share);
  const { min, max } = measure(root);
  mixer.stopAllAction();
  return [...min, ...max];
}

corpusTest("an exported FBX character moves as three plays the file itself, but in metres", async () => {
  const bytes = corpusFile("fbx/ufbx/maya_kenney_character_7700_binary.fbx");
  const driver = await openEditor({ files: { "a.fbx": bytes } });
  await driver.run("asset.place", { path: "a.fbx", at: [0, 0, 0] });
  await driver.run("scene.export", { path: "out.glb" });
  const exported = await loadWithThree((await driver.disk.read("out.glb")).bytes);
  const original = new FBXLoader().parse(bytes.buffer, "");
  const metres = original.userData.unitScaleFactor / 100;
  for (const share of [0, 0.3, 0.7]) {
    expect(boundsAt(exported.scene, exported.animations[0], share)).toEqual(
      boundsAt(original, original.animations[0], share).map((value) => expect.closeTo(value * metres, 4)),
    );
  }
});
