import { serveJobs } from "../../project/index.ts";
import { decodeImage } from "./decode-image.ts";

serveJobs(decodeImage, ({ pixels }) => [pixels.buffer as ArrayBuffer]);
