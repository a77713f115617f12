import { afterEach, expect, it, vi } from "vitest";
import { createTexture, HeldTexture } from "./draw.ts";

afterEach(() => vi.unstubAllGlobals());

const SETTINGS = { colorSpace: "auto", filter: "smooth", mips: true, wrap: "repeat" };
const imageOf = (path) => ({ path, bytes: new Uint8Array(1), mimeType: "image/png", width: 1, height: 1 });

/** Shows an image as a material does: once, and again when the work that it asked for has ended. */
function show(held, image) {
  const waits = [];
  const update = () =>
    held.show(image, "", () => createTexture(SETTINGS, true), {
      updateAfter: (work) => waits.push(work.finally(update)),
    });
  update();
  return Promise.all(waits);
}

it("decodes an image once for all its users, and frees it with the last", async () => {
  const close = vi.fn();
  vi.stubGlobal(
    "createImageBitmap",
    vi.fn(async () => ({ close })),
  );
  const [image, first, second] = [imageOf("a.png"), new HeldTexture(), new HeldTexture()];
  await Promise.all([show(first, image), show(second, image)]);
  expect(createImageBitmap).toHaveBeenCalledOnce();
  expect(first.texture.source).toBe(second.texture.source);
  const disposed = vi.fn();
  first.texture.addEventListener("dispose", disposed);
  first.clear();
  expect([disposed.mock.calls.length, close.mock.calls.length]).toEqual([1, 0]);
  second.clear();
  expect(close).toHaveBeenCalledOnce();
});

it("keeps the old texture until the new one is decoded, and names an image that can't be", async () => {
  vi.stubGlobal("createImageBitmap", async () => ({ close() {} }));
  const held = new HeldTexture();
  await show(held, imageOf("a.png"));
  const old = held.texture;
  const reloading = show(held, imageOf("a.png"));
  expect(held.texture).toBe(old);
  await reloading;
  expect(held.texture).not.toBe(old);
  vi.stubGlobal("createImageBitmap", () => Promise.reject(new Error("Bad data")));
  await expect(show(held, imageOf("b.png"))).rejects.toThrow("b.png is damaged");
  expect(held.hasFailed).toBe(true);
});
