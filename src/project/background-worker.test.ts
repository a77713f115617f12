import { expect, test, vi } from "vitest";
import { BackgroundWorker } from "./background-worker.ts";

/** Each port that is started answers a job with its double, unless the job is zero. */
function doubler() {
  const ports = [];
  const worker = new BackgroundWorker(() => {
    const port = {
      terminate: vi.fn(),
      postMessage: ({ job }) => job && port.onmessage({ data: { value: job * 2 } }),
    };
    ports.push(port);
    return port;
  });
  return { worker, ports };
}

test("cancelling ends the Worker in the middle of a job, and the next job gets a new one", async () => {
  const { worker, ports } = doubler();
  const abort = new AbortController();
  const [stuck, next] = [worker.run(0, { signal: abort.signal }), worker.run(4)];
  await expect.poll(() => ports).toHaveLength(1);
  abort.abort();
  await expect(stuck).rejects.toThrow("cancelled");
  expect(await next).toBe(8);
  expect(ports.map(({ terminate }) => terminate.mock.calls.length)).toEqual([1, 0]);
});

test("a Worker that crashes fails only its own job", async () => {
  const { worker, ports } = doubler();
  const [stuck, next] = [worker.run(0), worker.run(1)];
  await expect.poll(() => ports).toHaveLength(1);
  ports[0].onerror({ message: "out of memory" });
  await expect(stuck).rejects.toThrow("The decoder stopped: out of memory.");
  expect(await next).toBe(2);
});
