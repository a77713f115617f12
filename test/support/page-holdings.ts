/** Runs in the page. From here on, `gpuObjects` is how many more have been made than deleted, by kind. */
function countGpuObjects() {
  const { prototype } = WebGL2RenderingContext;
  window.gpuObjects = {};
  for (const kind of [
    "Buffer",
    "Texture",
    "Framebuffer",
    "Renderbuffer",
    "Program",
    "VertexArray",
    "Query",
  ]) {
    window.gpuObjects[kind] = 0;
    for (const [verb, change] of Object.entries({ create: 1, delete: -1 })) {
      const original = prototype[verb + kind];
      prototype[verb + kind] = function (...given) {
        window.gpuObjects[kind] += change;
        return original.apply(this, given);
      };
    }
  }
}

/**
 * The bytes that the page's own values take. The heap's total is of no use here, as it grows for many rounds with
 * the code and the type information that the engine compiles.
 */
async function bytesOfValues(session) {
  const chunks = [];
  const keep = ({ chunk }) => chunks.push(chunk);
  session.on("HeapProfiler.addHeapSnapshotChunk", keep);
  await session.send("HeapProfiler.takeHeapSnapshot");
  session.off("HeapProfiler.addHeapSnapshotChunk", keep);
  const { snapshot, nodes, strings } = JSON.parse(chunks.join(""));
  const {
    node_fields: fields,
    node_types: [types],
  } = snapshot.meta;
  const [name, size] = [fields.indexOf("name"), fields.indexOf("self_size")];
  let bytes = 0;
  for (let at = 0; at < nodes.length; at += fields.length) {
    const type = types[nodes[at]];
    const isOfBrowser = type === "native" && !strings[nodes[at + name]].includes("ArrayBufferData");
    if (!isOfBrowser && !["code", "hidden", "object shape"].includes(type)) bytes += nodes[at + size];
  }
  return bytes;
}

/** Gives a function that collects the garbage, and says what the page holds: `{bytes, counts}`. */
export async function watchHoldings(page) {
  const session = await page.context().newCDPSession(page);
  await page.evaluate(countGpuObjects);
  return async () => {
    for (let pass = 0; pass < 2; pass++) await session.send("HeapProfiler.collectGarbage");
    const { nodes, jsEventListeners } = await session.send("Memory.getDOMCounters");
    const gpuObjects = await page.evaluate(() => window.gpuObjects);
    return { bytes: await bytesOfValues(session), counts: { nodes, jsEventListeners, ...gpuObjects } };
  };
}
