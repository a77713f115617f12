const SLICE_MILLISECONDS = 8;

/** Resolves once every promise that can go on has done so. A timer would be held back, by a second in a hidden tab. */
export function nextTask(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.addEventListener("message", () => {
      port1.close();
      resolve();
    });
    port1.start();
    port2.postMessage(undefined);
  });
}

/** Runs long work a few milliseconds at a time, with input and frames between. It yields wherever it may pause. */
export async function inSlices<R>(work: Generator<unknown, R>): Promise<R> {
  for (let began = performance.now(); ; ) {
    const { done, value } = work.next();
    if (done) return value;
    if (performance.now() - began < SLICE_MILLISECONDS) continue;
    await nextTask();
    began = performance.now();
  }
}
