import { messageOf } from "../../plugin/index.ts";

/** The bar starts here, as the player's own script has come by then, and ends short, as decoding follows. */
const [FIRST_SHARE, LAST_SHARE] = [0.25, 0.9];

/** Drives the bar and the notice that the page's own HTML has. The body's `data-state` says which shows. */
export class LoadingScreen {
  private readonly bar = document.querySelector("progress") as HTMLProgressElement;
  private readonly notice = document.getElementById("notice") as HTMLElement;
  private readonly data = document.body.dataset;
  private isLoaded = false;

  constructor() {
    this.bar.value = FIRST_SHARE;
  }

  showProgress(loaded: number, total: number): void {
    this.isLoaded = false;
    this.data.state = "loading";
    this.bar.value = FIRST_SHARE + (LAST_SHARE - FIRST_SHARE) * Math.min(loaded / total, 1);
  }

  finish(): void {
    this.isLoaded = true;
    this.bar.value = 1;
  }

  /** The bar stays until there is a picture behind it. */
  showDrawn(scene: string): void {
    if (!this.isLoaded) return;
    this.isLoaded = false;
    this.data.state = "playing";
    this.data.scene = scene;
  }

  showError(error: unknown): void {
    const message = messageOf(error);
    console.error(error);
    this.data.state = "failed";
    this.notice.textContent = /WebGL context/.test(message)
      ? "This game needs WebGL 2, which this browser lacks or has turned off."
      : message;
  }
}
