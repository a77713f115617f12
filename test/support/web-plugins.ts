import { vi } from "vitest";

// The Assets panel loads a picture for its drags as soon as it is imported.
vi.stubGlobal("Image", Object);
export const { webPlugins } = await import("../../src/apps/web/plugins.ts");
