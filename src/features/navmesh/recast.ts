export type Recast = typeof import("@recast-navigation/core");

let started: Promise<Recast> | undefined;

async function start(): Promise<Recast> {
  const recast = await import("@recast-navigation/core");
  await recast.init();
  return recast;
}

/** The engine is large, so nothing else imports it. A load that failed is tried again. */
export function loadRecast(): Promise<Recast> {
  started ??= start().catch((error: unknown) => {
    started = undefined;
    throw error;
  });
  return started;
}
