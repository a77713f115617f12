import { expect, onTestFinished, test } from "vitest";
import { openProbedPage } from "../bench/probe.mjs";
import { launchChromium } from "./support/chromium.mjs";

test("the benchmark's probe counts draws without issuing them, and sees a Worker's memory", async () => {
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const probe = await openProbedPage(browser, { width: 200, height: 200 });
  await probe.page.goto("data:text/html,");
  const drawn = await probe.page.evaluate(async () => {
    const source = "self.held = new Uint8Array(20e6); postMessage(0)";
    window.worker = new Worker(URL.createObjectURL(new Blob([source])));
    await new Promise((resolve) => window.worker.addEventListener("message", resolve));
    const gl = document.createElement("canvas").getContext("webgl2");
    // With no program bound, a draw that was really issued would be an error.
    gl.drawArraysInstanced(gl.TRIANGLES, 0, 6, 10);
    return { ...window.drawn, error: gl.getError() };
  });
  expect(drawn).toEqual({ calls: 1, triangles: 20, instances: [10], error: 0 });
  const { count, bytes } = await probe.workers();
  expect([count, bytes > 20e6]).toEqual([1, true]);
});
