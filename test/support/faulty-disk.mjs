// Loaded into a server before its own code. While the file that PLINTH_TEST_FAULT names holds `{code, after}`, the
// server's writes fail with that code once `after` more have gone through. A full disk takes half of a file first.
import { readFileSync } from "node:fs";
import promises from "node:fs/promises";
import { syncBuiltinESMExports } from "node:module";

let [order, passed] = ["", 0];

function faultNow() {
  const text = readFileSync(process.env.PLINTH_TEST_FAULT, "utf8");
  if (text !== order) [order, passed] = [text, 0];
  const { code, after = 0 } = JSON.parse(text);
  return code && passed++ >= after ? Object.assign(new Error(code), { code }) : undefined;
}

const { open } = promises;
promises.open = async (path, flags, mode) => {
  const fault = flags === "r" ? undefined : faultNow();
  if (fault && fault.code !== "ENOSPC") throw fault;
  const file = await open(path, flags, mode);
  if (!fault) return file;
  const write = file.write.bind(file);
  file.writeFile = async (bytes) => {
    await write(bytes, 0, bytes.length >> 1);
    throw fault;
  };
  file.write = async (bytes, from, length, position) => {
    await write(bytes, from, length >> 1, position);
    throw fault;
  };
  return file;
};
syncBuiltinESMExports();
