import type { Registry } from "../plugin/index.ts";
import { depthPass } from "./depth-pass.ts";
import { type Frame, type PassRunner, type RenderPass, renderPasses } from "./passes.ts";

/** One renderer's passes. */
export class PassRunners {
  private readonly runners = new Map<RenderPass, PassRunner>();

  constructor(private readonly registry: Registry) {}

  /** The passes that a view may run. Any other gives its buffers back. */
  available(requested: ReadonlySet<string> | undefined): RenderPass[] {
    const offered = this.registry
      .all(renderPasses)
      .filter((pass) => !pass.onRequest || requested?.has(pass.id));
    const all = [depthPass, ...offered];
    for (const [pass, runner] of this.runners) {
      if (!all.includes(pass) && this.runners.delete(pass)) runner.dispose();
    }
    return all;
  }

  /** Those of these stages that are wanted, and the inputs that they or the caller read. */
  plan(
    all: readonly RenderPass[],
    frame: Frame,
    stages: readonly RenderPass["stage"][],
    alsoRead: readonly RenderPass[] = [],
  ): RenderPass[] {
    const wanted = all.filter(
      (pass) => stages.includes(pass.stage) && this.of(pass).wanted?.(frame) !== false,
    );
    const needed = new Set([...wanted, ...alsoRead]);
    for (const pass of needed) for (const input of all) if (pass.reads?.includes(input.id)) needed.add(input);
    return all.filter((pass) => needed.has(pass));
  }

  of(pass: RenderPass): PassRunner {
    const runner = this.runners.get(pass) ?? pass.create();
    this.runners.set(pass, runner);
    return runner;
  }

  dispose(): void {
    for (const runner of this.runners.values()) runner.dispose();
    this.runners.clear();
  }
}
