import { chmodSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { temporaryFolder } from "./cli.ts";

/** A folder with a program that writes its arguments, as JSON, to `calls.json` beside itself. */
export function recorder(name) {
  const source = `#!${process.execPath}
    const fs = require("fs");
    fs.writeFileSync(__dirname + "/part", JSON.stringify(process.argv.slice(2)));
    fs.renameSync(__dirname + "/part", __dirname + "/calls.json");`;
  const folder = temporaryFolder({ [name]: source });
  chmodSync(join(folder, name), 0o755);
  const file = join(folder, "calls.json");
  return { folder, called: () => existsSync(file) && JSON.parse(readFileSync(file, "utf8")) };
}
