import type { ManifoldToplevel } from "manifold-3d";
import { defineCodeType } from "../../scene/index.ts";

export type Engine = ManifoldToplevel;

let started: Promise<Engine> | undefined;

/** The module finds its WebAssembly beside itself, where both builds put it. */
async function start(): Promise<Engine> {
  const { default: create } = await import("manifold-3d");
  const engine = await create();
  engine.setup();
  return engine;
}

export const ENGINE = defineCodeType("booleans", () => {
  started ??= start();
  return started;
});
