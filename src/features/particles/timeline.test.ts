import { describe, expect, test } from "vitest";
import { expectUndoRedoAndReopenToAgree, openEditor } from "../../../test/support/editor-driver.ts";
import { effect, emitter } from "../../../test/support/particles.ts";
import { EffectEditing } from "./effect-editing.ts";
import { rehearsalOf } from "./rehearsal.ts";
import { rehearser } from "./rehearser.ts";
import { selectedEffect } from "./selected-effect.ts";
import {
  addLane,
  addSpan,
  addTracks,
  duplicate,
  moveTrack,
  remove,
  startFrom,
  toggleMute,
} from "./timeline-actions.ts";
import { beginClipDrawing, beginKeyDrag, beginSpanDrag } from "./timeline-drags.ts";

const CLIP = { track: 0, list: "clips", index: 0 };
const BURST = { track: 1, list: "bursts", index: 0 };
const TRACKS = [
  { name: "A", clips: [{ start: 0.5, length: 0.5, rate: 8 }] },
  { name: "B", seed: 1, bursts: [{ start: 1.73, count: 5 }] },
];

/** In a lane of 420 pixels, a second is 200 of them and a tick is 0.1 s. */
const point = (time, more = {}) => ({ time, value: 0, width: 420, snaps: true, ...more });

async function openTimeline() {
  const driver = await openEditor({ nodes: [emitter("a")], resources: [effect(TRACKS)] });
  const { editor, tab } = driver;
  const editing = new EffectEditing(editor, tab.document, "fx", editor.service(rehearser));
  const drag = (begun, ...points) => {
    for (const to of points) begun.move(to);
    begun.release();
  };
  return { driver, editing, drag, before: driver.text(), track: (index) => editing.effect.tracks[index] };
}

describe("clips and bursts", () => {
  test.each([
    ["whole", 0.33, {}, [0.8, 0.5], "to a tick"],
    ["whole", 0.71, {}, [1.23, 0.5], "until its end meets another track's burst"],
    ["whole", 0.33, { snaps: false }, [0.83, 0.5], "freely"],
    ["whole", 9, {}, [1.5, 0.5], "no further than the end"],
    ["start", -0.21, {}, [0.3, 0.7], "and keeps its end"],
    ["start", 9, {}, [0.99, 0.01], "and keeps some length"],
    ["end", 9, {}, [0.5, 1.5], "no further than the end"],
  ])("held by its %s, a clip goes %f s %j to %j: %s", async (grip, by, more, [start, length]) => {
    const { driver, editing, drag, track, before } = await openTimeline();
    drag(beginSpanDrag(editing, CLIP, grip, point(0.7)), point(0.1), point(0.7 + by, more));
    expect([track(0).clips, driver.history]).toEqual([
      [{ start, length, rate: 8 }],
      [grip === "whole" ? "Move Clip" : "Trim Clip"],
    ]);
    expectUndoRedoAndReopenToAgree(driver, before);
  });

  test("a cancelled drag, and one that ends where it began, leave no trace", async () => {
    const { driver, editing, drag, before } = await openTimeline();
    const begun = beginSpanDrag(editing, BURST, "whole", point(1.73));
    begun.move(point(1));
    expect(driver.text()).not.toBe(before);
    begun.cancel();
    drag(beginSpanDrag(editing, CLIP, "whole", point(0.7)), point(1.2), point(0.7));
    expect([driver.text(), driver.history]).toEqual([before, []]);
  });

  test("a burst snaps to the resting playhead, is spread by its end, and is copied by a drag", async () => {
    const { editing, drag, track } = await openTimeline();
    editing.transport.seek(1.37);
    drag(beginSpanDrag(editing, BURST, "whole", point(1.73)), point(1.39));
    drag(beginSpanDrag(editing, BURST, "end", point(1.37)), point(1.61));
    drag(beginSpanDrag(editing, BURST, "whole", point(1.37), true), point(0.1));
    expect(track(1).bursts).toEqual([1.37, 0.1].map((start) => ({ start, length: 0.23, count: 5 })));
  });

  test("a clip is drawn in either direction, at the track's rate", async () => {
    const { editing, drag, track } = await openTimeline();
    drag(beginClipDrawing(editing, 0, point(2.2)), point(1.9), point(1.42));
    expect([track(0).clips[1], editing.choice.value]).toEqual([
      { start: 1.4, length: 0.6, rate: 8 },
      { ...CLIP, index: 1 },
    ]);
  });

  test("a longer duration takes along the clips that ran to the end", async () => {
    const { editing, track } = await openTimeline();
    addSpan(editing, 0, "clips", 2);
    editing.pin({ path: ["duration"], label: "Duration" }).set(() => 3);
    expect(track(0).clips.map(({ start, length }) => [start, length])).toEqual([
      [0.5, 0.5],
      [1.5, 1.5],
    ]);
  });
});

test("a lane's key is added where it is pressed, stays between its neighbours, and the last one takes the lane", async () => {
  const { driver, editing, drag, track } = await openTimeline();
  const lane = { track: 0, list: "lanes", index: 0 };
  const keys = () => track(0).lanes[0].curve.map(({ time, value }) => [time, value]);
  addLane(editing, 0, "rate");
  drag(beginKeyDrag(editing, lane, point(0.61, { value: 1.52 })), point(0.61, { value: 1.52 }));
  drag(beginKeyDrag(editing, { ...lane, key: 0 }, point(0, { value: 1 })), point(1.8, { value: -3 }));
  expect(keys()).toEqual([
    [0.3, 0],
    [0.3, 1.5],
    [1, 1],
  ]);
  expect(driver.history).toEqual(["Automate Rate", "Add Key", "Move Key"]);
  for (let count = 0; count < 3; count++) remove(editing, { ...lane, key: 0 });
  expect(track(0).lanes).toEqual([]);
});

test("tracks are added, copied, moved, muted and deleted as steps, and the choice follows an undo", async () => {
  const { driver, editing, track, before } = await openTimeline();
  duplicate(editing, { track: 0 });
  addTracks(editing, "smoke");
  expect(track(3).clips).toMatchObject([{ start: 0, length: 2 }]);
  moveTrack(editing, 3, 0);
  toggleMute(editing, 1);
  expect(editing.effect.tracks.map(({ name, seed, muted }) => `${name} ${seed} ${muted}`)).toEqual([
    "Smoke 3 false",
    "A 0 true",
    "A 2 2 false",
    "B 1 false",
  ]);
  startFrom(editing, "campfire");
  editing.choose({ track: 4, list: "bursts", index: 1 });
  await driver.run("edit.undo");
  expect(editing.choice.value).toEqual({ track: 3 });
  expectUndoRedoAndReopenToAgree(driver, before);
});

test("a track past the limit is refused with the reason, and changes nothing", async () => {
  const { driver, editing } = await openTimeline();
  for (let count = 0; count < 31; count++) addTracks(editing, "basic");
  expect([editing.effect.tracks.length, driver.tab.document.openTransaction, driver.messages.join()]).toEqual(
    [32, undefined, expect.stringContaining("32")],
  );
});

describe("in the scene", () => {
  const FIRE = "fire.particle-effect.json";
  async function openScene() {
    const driver = await openEditor({
      nodes: [
        { id: "group" },
        emitter("a", { parent: "group" }),
        emitter("b", {}, { effect: { path: FIRE } }),
      ],
      resources: [effect(TRACKS)],
      files: { [FIRE]: JSON.stringify({ plinth: 1, ...effect(TRACKS) }) },
    });
    driver.editor.service(rehearser).start();
    return driver;
  }

  test("effects play on and below the selection, and the view rests with none", async () => {
    const driver = await openScene();
    const { viewport } = driver.editor;
    const playing = rehearsalOf(driver.tab.scene);
    driver.select(["group"]).wait(0.5);
    expect([[...playing.value.nodes].map(({ id }) => id), playing.value.time]).toEqual([
      ["a"],
      expect.closeTo(0.5),
    ]);
    driver.editor.service(rehearser).transport.seek(1);
    expect([viewport.isAnimating, playing.value.time]).toEqual([false, 1]);
    driver.select([]);
    expect([viewport.isAnimating, playing.value]).toEqual([false, undefined]);
  });

  test("a file's effect is saved at each step, even if the selection moves on at once", async () => {
    const driver = await openScene();
    const selected = driver.editor.service(selectedEffect);
    selected.use();
    await driver.select(["b"]).editor.idle();
    toggleMute(selected.current.value.editing, 1);
    await driver.select(["a"]).editor.idle();
    const saved = JSON.parse(new TextDecoder().decode((await driver.disk.read(FIRE)).bytes));
    expect([saved.tracks[1].muted, driver.tab.dirty, selected.current.value.editing.id]).toEqual([
      true,
      false,
      "fx",
    ]);
  });
});
