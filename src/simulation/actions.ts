import type { Manifest } from "../project/index.ts";

export type Actions = Manifest["input"];

/** A key is named by its `KeyboardEvent.code`, so it is the same key on any layout. */
export const MOUSE_CONTROLS = ["MouseLeft", "MouseMiddle", "MouseRight"] as const;

/** In the order of the standard gamepad. */
export const PAD_BUTTONS = [
  "PadA",
  "PadB",
  "PadX",
  "PadY",
  "PadLeftBumper",
  "PadRightBumper",
  "PadLeftTrigger",
  "PadRightTrigger",
  "PadSelect",
  "PadStart",
  "PadLeftStick",
  "PadRightStick",
  "PadUp",
  "PadDown",
  "PadLeft",
  "PadRight",
] as const;

/** For each axis of the standard gamepad, its two directions. */
export const PAD_AXES = [
  ["LeftStickLeft", "LeftStickRight"],
  ["LeftStickUp", "LeftStickDown"],
  ["RightStickLeft", "RightStickRight"],
  ["RightStickUp", "RightStickDown"],
] as const;

/** Every project has these, so the built-in controllers work with no set-up. */
export const DEFAULT_ACTIONS: Actions = {
  forward: ["KeyW", "ArrowUp", "LeftStickUp"],
  back: ["KeyS", "ArrowDown", "LeftStickDown"],
  left: ["KeyA", "ArrowLeft", "LeftStickLeft"],
  right: ["KeyD", "ArrowRight", "LeftStickRight"],
  jump: ["Space", "PadA"],
  run: ["ShiftLeft", "PadLeftStick"],
  use: ["KeyE", "PadX"],
  fire: ["MouseLeft", "PadRightTrigger"],
  lookLeft: ["RightStickLeft"],
  lookRight: ["RightStickRight"],
  lookUp: ["RightStickUp"],
  lookDown: ["RightStickDown"],
};

export function actionsOf({ input }: Manifest): Actions {
  return { ...DEFAULT_ACTIONS, ...input };
}
