/** Runs one frame for any number of requests, and no callback at all while there are none. */
export class FrameLoop {
  private due: { readonly drawn: Promise<void>; readonly resolve: () => void } | undefined;
  private drawing = false;
  private lastTime = 0;

  /** `draw` gets the seconds since the last frame, and returns true to be called again. */
  constructor(
    private readonly element: HTMLElement,
    private readonly draw: (seconds: number) => boolean,
  ) {}

  get dueFrame(): Promise<void> | undefined {
    return this.due?.drawn;
  }

  request(): void {
    // What an animation changes while a frame is being prepared is part of that frame.
    if (!this.drawing) this.requestNext();
  }

  /** Holds even while a frame is being drawn. */
  requestNext(): void {
    if (this.due) return;
    this.lastTime = performance.now();
    this.schedule();
  }

  /** Draws at once, as a resized canvas must: it is blank until it is drawn again. */
  drawNow(): void {
    this.run(0);
  }

  /** Gives up the frame that is due. A window that has closed would never run it, and `request` would wait for ever. */
  stop(): void {
    this.due?.resolve();
    this.due = undefined;
  }

  private schedule(): void {
    let resolve = (): void => undefined;
    const drawn = new Promise<void>((done) => {
      resolve = done;
    });
    const due = { drawn, resolve };
    this.due = due;
    const frame = (): void => {
      if (this.due !== due) return;
      const now = performance.now();
      const seconds = (now - this.lastTime) / 1000;
      this.lastTime = now;
      this.due = undefined;
      try {
        if (this.run(seconds) && !this.due) this.schedule();
      } finally {
        resolve();
      }
    };
    // A tab in the background gets no animation frames, and a script's idle() would wait for ever.
    const { hidden, defaultView } = this.element.ownerDocument;
    if (hidden || !defaultView) setTimeout(frame, 16);
    else defaultView.requestAnimationFrame(frame);
  }

  private run(seconds: number): boolean {
    this.drawing = true;
    try {
      return this.draw(seconds);
    } finally {
      this.drawing = false;
    }
  }
}
