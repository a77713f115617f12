export const PROBLEM = 1;
export const WRONG_USAGE = 2;

/** Ends the process once all output has left it, whatever timers or sockets a user's code has left open. */
export async function exitNow(status: number | string | undefined): Promise<never> {
  const flush = (stream: NodeJS.WriteStream): Promise<unknown> =>
    new Promise((done) => stream.write("", done));
  await Promise.all([flush(process.stdout), flush(process.stderr)]);
  process.exit(status);
}
