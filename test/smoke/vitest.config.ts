import { defineConfig } from "vitest/config";

export default defineConfig({
  cacheDir: "../../node_modules/.cache/smoke",
  test: { include: ["walk.ts"], testTimeout: 600_000, expect: { poll: { timeout: 90_000 } } },
});
