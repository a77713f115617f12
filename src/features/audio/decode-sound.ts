import { UserError } from "../../plugin/index.ts";
import type { AudioFile } from "./schema.ts";

export interface Loop {
  readonly loop: boolean;
  /** In seconds. An end of 0 is the sound's own. */
  readonly loopStart: number;
  readonly loopEnd: number;
}

export const ONCE: Loop = { loop: false, loopStart: 0, loopEnd: 0 };

/** Only for decoding, which resamples. The speakers have their own rate. */
const SAMPLE_RATE = 48_000;

export async function decodeSound({ path, bytes }: AudioFile): Promise<AudioBuffer> {
  try {
    // Decoding takes the bytes away from whoever holds them.
    return await new OfflineAudioContext(1, 1, SAMPLE_RATE).decodeAudioData(bytes.slice().buffer);
  } catch (error) {
    throw new UserError(`This browser can't decode ${path}.`, { cause: error });
  }
}

/** Where the loop begins and ends within a sound of this length. Points that make no loop give the whole sound. */
export function loopRange({ loopStart, loopEnd }: Loop, duration: number): [number, number] {
  const end = loopEnd > 0 ? Math.min(loopEnd, duration) : duration;
  return loopStart < end ? [loopStart, end] : [0, duration];
}
