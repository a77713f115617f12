interface TimerExtension {
  readonly TIME_ELAPSED_EXT: number;
  readonly GPU_DISJOINT_EXT: number;
}

interface Waiting {
  readonly query: WebGLQuery;
  /** Gets undefined if the time is lost. */
  deliver(milliseconds: number | undefined): void;
}

/** Times stretches of GPU work. Results come some frames later, and nothing ever waits for one. */
export class GpuTimer {
  private readonly waiting: Waiting[] = [];
  private running = false;

  private constructor(
    private readonly context: WebGL2RenderingContext,
    private readonly extension: TimerExtension,
  ) {}

  /** Undefined where the browser does not offer GPU timers. */
  static create(context: WebGL2RenderingContext): GpuTimer | undefined {
    const extension: TimerExtension | null = context.getExtension("EXT_disjoint_timer_query_webgl2");
    return extension ? new GpuTimer(context, extension) : undefined;
  }

  get isWaiting(): boolean {
    return this.waiting.length > 0;
  }

  /** Stretches can't nest, so the one before must have ended. */
  begin(deliver: Waiting["deliver"]): void {
    const query = this.context.createQuery();
    this.context.beginQuery(this.extension.TIME_ELAPSED_EXT, query);
    this.waiting.push({ query, deliver });
    this.running = true;
  }

  end(): void {
    if (this.running) this.context.endQuery(this.extension.TIME_ELAPSED_EXT);
    this.running = false;
  }

  /** Hands over the results that are ready. */
  collect(): void {
    const { context, waiting } = this;
    if (!this.isWaiting) return;
    // After a change of clock speed or the like, every timer under way holds nonsense.
    if (context.isContextLost() || context.getParameter(this.extension.GPU_DISJOINT_EXT)) this.discard();
    while (waiting[0] && context.getQueryParameter(waiting[0].query, context.QUERY_RESULT_AVAILABLE)) {
      const { query, deliver } = waiting.shift() as Waiting;
      deliver(context.getQueryParameter(query, context.QUERY_RESULT) / 1e6);
      context.deleteQuery(query);
    }
  }

  discard(): void {
    this.end();
    for (const { query, deliver } of this.waiting.splice(0)) {
      deliver(undefined);
      this.context.deleteQuery(query);
    }
  }
}
