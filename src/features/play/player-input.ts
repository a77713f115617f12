import type { Dispose } from "../../plugin/index.ts";
import { type InputBatch, MOUSE_CONTROLS, PAD_AXES, PAD_BUTTONS } from "../../simulation/index.ts";

/** A stick at rest is seldom quite in the middle. */
const DEAD_ZONE = 0.15;

const PAD_CONTROLS: readonly string[] = [...PAD_BUTTONS, ...PAD_AXES.flat()];

/** The strength of each control of the connected gamepads. */
function readGamepads(view: Window): Map<string, number> {
  const strengths = new Map<string, number>();
  const note = (control: string, strength: number): unknown =>
    strengths.set(control, Math.max(strengths.get(control) ?? 0, strength));
  for (const pad of view.navigator.getGamepads?.() ?? []) {
    if (!pad) continue;
    for (const [index, control] of PAD_BUTTONS.entries()) note(control, pad.buttons[index]?.value ?? 0);
    for (const [index, directions] of PAD_AXES.entries())
      for (const [side, control] of directions.entries())
        note(control, ((pad.axes[index] ?? 0) * (side * 2 - 1) - DEAD_ZONE) / (1 - DEAD_ZONE));
  }
  return strengths;
}

/** The editor's and the browser's own keys, such as those that stop, save and reload, still work. */
function isReserved({ code, ctrlKey, metaKey }: KeyboardEvent): boolean {
  return /^F\d+$|^Escape$/.test(code) || ((ctrlKey || metaKey) && /^Key[SKZRLI]$/.test(code));
}

/** Gathers what the player does, for as long as the game's picture has the focus. */
export class PlayerInput {
  /** Whether the game wants the mouse to itself. A click then locks it. */
  private wantsLock = false;
  private readonly strengths = new Map<string, number>();
  private changes: [string, number][] = [];
  private look: [number, number] = [0, 0];
  private pointer: [number, number] | undefined;
  private screen: HTMLElement | undefined;

  take(): InputBatch {
    const view = this.screen?.ownerDocument.defaultView;
    const pads = view ? readGamepads(view) : new Map<string, number>();
    for (const control of PAD_CONTROLS) this.set(control, pads.get(control) ?? 0);
    const batch = { controls: this.changes, look: this.look, pointer: this.pointer };
    [this.changes, this.look] = [[], [0, 0]];
    return batch;
  }

  /** The next scene has to ask again. If it does, the mouse was never let go. */
  forgetLock(): void {
    this.wantsLock = false;
    this.screen?.removeAttribute("data-wants-lock");
  }

  setLocked(locked: boolean): void {
    this.wantsLock = locked;
    this.screen?.toggleAttribute("data-wants-lock", locked);
    if (!locked && this.isLocked) this.screen?.ownerDocument.exitPointerLock();
  }

  listenTo(screen: HTMLElement, picture: () => HTMLElement): Dispose {
    const stop = new AbortController();
    const on = <K extends keyof HTMLElementEventMap>(
      type: K,
      listener: (event: HTMLElementEventMap[K]) => void,
    ): void => screen.addEventListener(type, listener, { signal: stop.signal });
    this.screen = screen;
    this.setLocked(this.wantsLock);
    screen.ownerDocument.addEventListener(
      "pointerlockchange",
      () => screen.toggleAttribute("data-locked", this.isLocked),
      { signal: stop.signal },
    );
    on("keydown", (event) => {
      if (isReserved(event)) return;
      event.preventDefault();
      this.set(event.code, 1);
    });
    on("keyup", ({ code }) => this.set(code, 0));
    on("mousedown", ({ button }) => {
      // A browser refuses for a moment after Escape has freed the mouse. The next click then gets it.
      if (this.wantsLock && !this.isLocked)
        Promise.resolve(screen.requestPointerLock()).catch(() => undefined);
      else this.set(MOUSE_CONTROLS[button] ?? "", 1);
    });
    for (const type of ["mouseup", "mouseleave"] as const)
      on(type, ({ buttons }) =>
        MOUSE_CONTROLS.forEach(
          (control, index) => void (buttons & ([1, 4, 2][index] as number) || this.set(control, 0)),
        ),
      );
    on("mousemove", (event) => this.follow(event, picture()));
    on("contextmenu", (event) => event.preventDefault());
    on("blur", () => this.releaseKeysAndMouse());
    return () => {
      stop.abort();
      if (this.isLocked) screen.ownerDocument.exitPointerLock();
      for (const name of ["data-wants-lock", "data-locked"]) screen.removeAttribute(name);
      this.releaseKeysAndMouse();
      this.screen = undefined;
    };
  }

  private get isLocked(): boolean {
    return this.screen !== undefined && this.screen.ownerDocument.pointerLockElement === this.screen;
  }

  private set(control: string, strength: number): void {
    if ((this.strengths.get(control) ?? 0) === strength) return;
    this.strengths.set(control, strength);
    this.changes.push([control, strength]);
  }

  /** A gamepad needs no focus, so a button that is held there would seem to be pressed again. */
  private releaseKeysAndMouse(): void {
    for (const control of this.strengths.keys()) if (!PAD_CONTROLS.includes(control)) this.set(control, 0);
  }

  private follow({ movementX, movementY, clientX, clientY }: MouseEvent, picture: HTMLElement): void {
    // A free cursor on its way to the Inspector must not swing the camera round.
    if (this.isLocked || !this.wantsLock) this.look = [this.look[0] + movementX, this.look[1] + movementY];
    if (this.isLocked) return;
    const { left, top, width, height } = picture.getBoundingClientRect();
    this.pointer = [(clientX - left) / width, (clientY - top) / height];
  }
}
