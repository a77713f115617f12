export { serveOnStandardStreams } from "./standard-streams.ts";
