import { expect, test } from "vitest";
import { PlayerInput } from "./player-input.ts";

test("losing the focus lets go of the keys, but not of a gamepad's button", () => {
  const pad = { buttons: [{ value: 1 }], axes: [] };
  const defaultView = { navigator: { getGamepads: () => [pad] } };
  const screen = Object.assign(new EventTarget(), {
    ownerDocument: Object.assign(new EventTarget(), { defaultView }),
    toggleAttribute: () => undefined,
  });
  const input = new PlayerInput();
  input.listenTo(screen, () => screen);
  screen.dispatchEvent(Object.assign(new Event("keydown"), { code: "KeyW" }));
  expect(input.take().controls).toEqual([
    ["KeyW", 1],
    ["PadA", 1],
  ]);
  screen.dispatchEvent(new Event("blur"));
  expect(input.take().controls).toEqual([["KeyW", 0]]);
});
