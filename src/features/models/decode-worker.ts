import { serveJobs } from "../../project/index.ts";
import { decodeModel } from "./decode-model.ts";

serveJobs(decodeModel, ({ plain }) => Object.values(plain?.resources ?? {}).map(({ buffer }) => buffer));
