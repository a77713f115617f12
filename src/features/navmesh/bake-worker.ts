import { serveJobs } from "../../project/index.ts";
import { bake } from "./bake.ts";
import type { BakeJob, BakeResult } from "./bake-job.ts";

serveJobs<BakeJob, BakeResult, never, never>(bake, ({ tiles }) => tiles.map(({ bytes }) => bytes.buffer));
