import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { openInBrowser } from "./support/browser.ts";
import { toGlb, triangle } from "./support/models.ts";
import { CRATE, panelsOf } from "./support/panels.ts";

/** Two seconds: one of silence, and then one of a loud tone. */
function halfSilentWav() {
  const rate = 8000;
  const samples = Int16Array.from({ length: 2 * rate }, (_, index) =>
    index < rate ? 0 : 30_000 * Math.sin(index / 3),
  );
  const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);
  const format = words(16, 0x0001_0001, rate, rate * 2, 0x0010_0002);
  const parts = [
    "RIFF",
    words(36 + samples.byteLength),
    "WAVEfmt ",
    format,
    "data",
    words(samples.byteLength),
    samples.buffer,
  ];
  return Buffer.concat(parts.map((part) => Buffer.from(part)));
}

const inkAt = (canvas, across, down) =>
  canvas.evaluate(
    (element, [x, y]) =>
      element.getContext("2d").getImageData(element.width * x, element.height * y, 1, 1).data[3],
    [across, down],
  );

const greenAt = (canvas, across, down) =>
  canvas.evaluate(
    (element, [x, y]) => {
      const { data } = element
        .getContext("2d")
        .getImageData(element.width * x - 1, element.height * y - 1, 3, 3);
      return Math.max(...data.filter((_, index) => index % 4 === 1));
    },
    [across, down],
  );

it("shows a sound's waveform, plays it, and saves dragged loop points with a history of their own", async () => {
  const { page, folder, errors } = await openInBrowser({ files: { "hum.WAV": halfSilentWav() } });
  const { card, button, pointAt, history } = panelsOf(page);
  await card("hum.WAV").dblclick();
  const waveform = page.getByRole("img", { name: "Waveform" });
  await page.getByText("2.000 s, mono").waitFor();
  await expect
    .poll(async () => [await inkAt(waveform, 0.25, 0.3), await inkAt(waveform, 0.75, 0.3)])
    .toEqual([0, 255]);
  const painted = () => waveform.evaluate((canvas) => canvas.toDataURL());
  const inDark = await painted();
  await panelsOf(page).run("theme.use", { id: "light" });
  await expect.poll(async () => (await painted()) === inDark).toBe(false);

  const dragMarker = async (name, across) => {
    await pointAt(page.getByRole("slider", { name }));
    await page.mouse.down();
    await pointAt(waveform, across);
    await page.mouse.up();
  };
  await dragMarker("Loop Start marker", 0.5);
  await dragMarker("Loop End marker", 0.75);
  await dragMarker("Loop Start marker", 0.1);
  await page.keyboard.press("Control+z");
  await page.keyboard.press("Space");
  const transport = (name) =>
    page.getByRole("application", { name: "Sound" }).getByRole("button", { name, exact: true });
  await transport("Stop").waitFor();
  await page.keyboard.press("Space");
  await transport("Play").waitFor();
  await page.keyboard.press("Control+s");
  await button("saved").waitFor();
  const saved = JSON.parse(readFileSync(join(folder, "hum.WAV.meta.json"), "utf8")).import;
  expect(saved).toEqual({ loop: true, loopStart: expect.closeTo(1, 1), loopEnd: expect.closeTo(1.5, 1) });
  expect([await history(), errors]).toEqual([[], []]);
});

it("shows a model's statistics, wireframe, normals, colliders and UVs", async () => {
  const { page, errors } = await openInBrowser({
    pixels: true,
    files: { "crate.glb": CRATE, "triangle.glb": toGlb(triangle()) },
  });
  const { run, button, panel } = panelsOf(page);
  await run("asset.open", { path: "crate.glb" });
  const preview = page.getByRole("application", { name: "Preview" });
  await panel("Details").getByText("540").waitFor();
  await page.evaluate(() => window.plinth.idle());
  const seen = [];
  const expectNewPicture = async () => {
    const picture = async () => (await preview.screenshot()).toString("base64");
    await expect.poll(async () => seen.includes(await picture())).toBe(false);
    seen.push(await picture());
  };
  await expectNewPicture();
  for (const name of ["Wireframe", "Normals"]) {
    await page.getByRole("checkbox", { name }).click();
    await expectNewPicture();
  }
  await button("Collider").click();
  await page.getByRole("menuitemcheckbox", { name: "Box" }).click();
  await expectNewPicture();
  expect(await panel("Details").textContent()).toContain("Collider triangles12");
  await page.getByRole("tab", { name: "UV Layout" }).click();
  await page.getByText("No texture coordinates").waitFor();

  // This triangle's long side runs through the middle of the unit square.
  await run("tool.close");
  await run("asset.open", { path: "triangle.glb" });
  await page.getByRole("tab", { name: "UV Layout" }).click();
  const layout = page.getByRole("img", { name: "UV layout" });
  await expect.poll(() => greenAt(layout, 0.5, 0.5)).toBeGreaterThan(100);
  expect([await greenAt(layout, 0.6, 0.6), errors]).toEqual([0x27, []]);
});
