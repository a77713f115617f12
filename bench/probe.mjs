/** Runs in the page before its own scripts. Software drawing would swamp all else, so draws are counted and dropped. */
function countDrawCalls() {
  const drawn = { calls: 0, triangles: 0, instances: [] };
  window.drawn = drawn;
  const count = (mode, vertices, instances = 1) => {
    drawn.calls++;
    if (drawn.instances.length < 64) drawn.instances.push(instances);
    if (mode === WebGL2RenderingContext.TRIANGLES) drawn.triangles += (vertices / 3) * instances;
  };
  Object.assign(WebGL2RenderingContext.prototype, {
    drawArrays: (mode, _first, vertices) => count(mode, vertices),
    drawElements: (mode, vertices) => count(mode, vertices),
    drawArraysInstanced: (mode, _first, vertices, instances) => count(mode, vertices, instances),
    drawElementsInstanced: (mode, vertices, _type, _offset, instances) => count(mode, vertices, instances),
  });
}

async function memoryOf(send) {
  await send("HeapProfiler.collectGarbage");
  await send("HeapProfiler.collectGarbage");
  const { usedSize, backingStorageSize } = await send("Runtime.getHeapUsage");
  return usedSize + backingStorageSize;
}

/** Playwright has no protocol session for a Worker, so its messages go through the page's. */
function channelTo(session, sessionId) {
  let lastId = 0;
  return (method) =>
    new Promise((resolve, reject) => {
      const id = ++lastId;
      const listen = (event) => {
        const reply = event.sessionId === sessionId ? JSON.parse(event.message) : undefined;
        if (reply?.id !== id) return;
        session.off("Target.receivedMessageFromTarget", listen);
        resolve(reply.result);
      };
      session.on("Target.receivedMessageFromTarget", listen);
      session
        .send("Target.sendMessageToTarget", { sessionId, message: JSON.stringify({ id, method }) })
        .catch(reject);
    });
}

function busyMilliseconds({ nodes, samples, timeDeltas }) {
  const idle = nodes.find((node) => node.callFrame.functionName === "(idle)")?.id;
  return samples.reduce((sum, node, index) => (node === idle ? sum : sum + timeDeltas[index] / 1000), 0);
}

/** A new page, with instruments for its main thread and its Workers. */
export async function openProbedPage(browser, viewport) {
  const context = await browser.newContext({ viewport });
  const page = await context.newPage();
  page.setDefaultTimeout(300_000);
  await page.addInitScript(countDrawCalls);
  const session = await context.newCDPSession(page);
  await session.send("Performance.enable");

  const workers = new Map();
  session.on("Target.attachedToTarget", ({ sessionId, targetInfo }) => {
    if (targetInfo.type !== "worker") return;
    const send = channelTo(session, sessionId);
    workers.set(
      sessionId,
      send("Profiler.enable")
        .then(() => send("Profiler.start"))
        .then(() => send),
    );
  });
  session.on("Target.detachedFromTarget", ({ sessionId }) => workers.delete(sessionId));
  await session.send("Target.setAutoAttach", {
    autoAttach: true,
    waitForDebuggerOnStart: false,
    flatten: false,
  });

  return {
    page,
    session,
    close: () => context.close(),
    /** The CPU time of the page's main thread since it began, in milliseconds. Waiting is not in it. */
    async cpu() {
      const { metrics } = await session.send("Performance.getMetrics");
      return metrics.find(({ name }) => name === "ThreadTime").value * 1000;
    },
    /** Heap plus array buffers, in bytes, after collecting garbage. */
    memory: () => memoryOf((method) => session.send(method)),
    /** The Workers that are still running: their sampled busy time since they began, and their memory. */
    async workers() {
      const total = { count: workers.size, milliseconds: 0, bytes: 0 };
      for (const send of await Promise.all(workers.values())) {
        total.milliseconds += busyMilliseconds((await send("Profiler.stop")).profile);
        total.bytes += await memoryOf(send);
      }
      return total;
    },
  };
}
