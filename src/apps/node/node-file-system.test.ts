import {
  chmodSync,
  existsSync,
  lstatSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { open } from "node:fs/promises";
import { join } from "node:path";
import { afterEach, describe, expect, test, vi } from "vitest";
import { filesIn, temporaryFolder } from "../../../test/support/cli.ts";
import { FileConflictError } from "../../project/index.ts";
import { writeAtomically } from "./atomic-write.ts";
import { NodeFileSystem } from "./node-file-system.ts";

const bytes = (text) => new TextEncoder().encode(text);
const onWindows = process.platform === "win32";

/** A project, and beside it a folder whose name starts alike, which must stay out of reach. */
async function setUp() {
  const top = temporaryFolder({
    "game/a.txt": "old",
    "game/.git/config": "git",
    "game-2/secret.txt": "secret",
  });
  const root = join(top, "game");
  const link = (target, path) => symlinkSync(target, join(root, path));
  const text = (path) => readFileSync(join(root, path), "utf8");
  return { top, root, link, text, files: await NodeFileSystem.open(root) };
}

/** Runs `instead` in place of the next flush of a file to disk. */
async function onNextFlush(root, instead) {
  const handle = await open(join(root, "a.txt"));
  await handle.close();
  vi.spyOn(Object.getPrototypeOf(handle), "sync").mockImplementationOnce(instead);
}

afterEach(() => vi.restoreAllMocks());

describe("writing", () => {
  test("a version follows the content, so touching a file is no conflict", async () => {
    const { root, files, text } = await setUp();
    const before = await files.read("a.txt");
    utimesSync(join(root, "a.txt"), 1, 1);
    const version = await files.write("a.txt", bytes("new"), before);
    expect(text("a.txt")).toBe("new");
    expect(await files.read("a.txt")).toEqual({ bytes: bytes("new"), version });
    await expect(files.write("a.txt", bytes("stale"), before)).rejects.toThrow(FileConflictError);
    await expect(files.write("a.txt", bytes("stale"), "absent")).rejects.toThrow("already exists");
    expect(text("a.txt")).toBe("new");
  });

  test.each(["a.txt", "new/b.txt"])("of many writes to %s that expect the same, one wins", async (path) => {
    const { files, text } = await setUp();
    const expected = (await files.read(path)) ?? "absent";
    const results = await Promise.allSettled(
      [..."01234567"].map((digit) => files.write(path, bytes(digit), expected)),
    );
    expect(results.filter(({ reason }) => reason instanceof FileConflictError)).toHaveLength(7);
    expect(text(path)).toBe(String(results.findIndex(({ status }) => status === "fulfilled")));
  });

  test("a full disk leaves the old bytes and no temporary file, and the next write works", async () => {
    const { root, files, text } = await setUp();
    await onNextFlush(root, () => Promise.reject(Object.assign(new Error("ENOSPC"), { code: "ENOSPC" })));
    await expect(files.write("a.txt", bytes("new"), "any")).rejects.toThrow("a.txt: the disk is full");
    expect([text("a.txt"), filesIn(root)]).toEqual(["old", [".git/config", "a.txt"]]);
    await files.write("a.txt", bytes("new"), "any");
    expect(text("a.txt")).toBe("new");
  });

  test("a change by another program during the flush is not overwritten", async () => {
    const { root, files, text } = await setUp();
    const before = await files.read("a.txt");
    await onNextFlush(root, async () => writeFileSync(join(root, "a.txt"), "theirs"));
    await expect(files.write("a.txt", bytes("ours"), before)).rejects.toThrow(FileConflictError);
    expect(text("a.txt")).toBe("theirs");
  });

  test("an exclusive write loses to a file that appears after the last check", async () => {
    const { root, text } = await setUp();
    const beforeCommit = async () => writeFileSync(join(root, "b.txt"), "theirs");
    const write = writeAtomically(join(root, "b.txt"), bytes("ours"), {
      name: "b.txt",
      exclusive: true,
      beforeCommit,
    });
    await expect(write).rejects.toMatchObject({ code: "EEXIST" });
    expect(text("b.txt")).toBe("theirs");
  });

  test.skipIf(onWindows)("a file keeps its mode, and a read-only one is refused", async () => {
    const { root, files, text } = await setUp();
    chmodSync(join(root, "a.txt"), 0o762);
    await files.write("a.txt", bytes("new"), "any");
    expect(statSync(join(root, "a.txt")).mode & 0o777).toBe(0o762);
    chmodSync(join(root, "a.txt"), 0o444);
    await expect(files.write("a.txt", bytes("newer"), "any")).rejects.toThrow("a.txt: it is read-only");
    expect(text("a.txt")).toBe("new");
  });

  test("a folder or a file in the way is named", async () => {
    const { files } = await setUp();
    await files.write("folder/b.txt", bytes("b"), "absent");
    for (const expected of ["any", "absent"]) {
      await expect(files.write("folder", bytes("x"), expected)).rejects.toThrow("folder: it is a folder");
      await expect(files.write("a.txt/b", bytes("x"), expected)).rejects.toThrow("is a file, not a folder");
    }
  });

  test("a project folder that is gone is not made again", async () => {
    const { root, files } = await setUp();
    rmSync(root, { recursive: true });
    await expect(files.write("scenes/a.json", bytes("x"), "any")).rejects.toThrow("is gone");
    await expect(files.list()).rejects.toThrow("is gone");
    expect(existsSync(root)).toBe(false);
  });
});

describe.skipIf(onWindows)("confinement", () => {
  test("no path or link reaches outside, or into git's folder", async () => {
    const { top, files, link, text } = await setUp();
    link("../game-2", "out");
    link("../game-2/secret.txt", "secret.txt");
    link(".git", "git");
    const before = filesIn(top);
    const outside = [
      "../game-2/secret.txt",
      "..\\game-2\\secret.txt",
      join(top, "game-2/secret.txt"),
      "secret.txt",
    ];
    for (const path of [
      ...outside,
      "out/secret.txt",
      "out/new/b.txt",
      ".git/config",
      ".GIT/x",
      "git/hooks/x",
    ]) {
      await expect(files.read(path), path).rejects.toThrow(/outside the project|belongs to git/);
      await expect(files.write(path, bytes("x"), "any"), path).rejects.toThrow(
        /outside the project|belongs to git/,
      );
    }
    expect((await files.list()).map(({ path }) => path)).toEqual(["a.txt"]);
    expect([filesIn(top), text("secret.txt")]).toEqual([before, "secret"]);
  });

  test("dangling links and loops are harmless", async () => {
    const { top, files, link } = await setUp();
    link("../game-2/new", "dangling");
    link("loop", "loop");
    link(".", "self");
    expect(await files.read("dangling")).toBeUndefined();
    await expect(files.write("dangling", bytes("x"), "any")).rejects.toThrow("leads to nothing");
    await expect(files.write("dangling/b.txt", bytes("x"), "any")).rejects.toThrow("leads to nothing");
    await expect(files.read("loop")).rejects.toThrow("form a loop");
    expect((await files.list()).map(({ path }) => path)).toEqual(["a.txt"]);
    expect(existsSync(join(top, "game-2/new"))).toBe(false);
  });

  test("a folder that another write makes meanwhile is not taken for a dangling link", async () => {
    const { files } = await setUp();
    for (let folder = 0; folder < 20; folder++) {
      const writes = [];
      for (let file = 0; file < 16; file++) {
        writes.push(files.write(`new-${folder}/${file}.txt`, bytes("x"), "absent"));
        await new Promise(setImmediate);
      }
      await Promise.all(writes);
    }
    expect(await files.list()).toHaveLength(20 * 16 + 1);
  });

  test("links that stay inside work, and stay links", async () => {
    const { root, files, link, text } = await setUp();
    await files.write("kit/b.txt", bytes("b"), "absent");
    link("kit", "alias");
    link("a.txt", "same.txt");
    await files.write("same.txt", bytes("new"), await files.read("same.txt"));
    expect([text("a.txt"), lstatSync(join(root, "same.txt")).isSymbolicLink()]).toEqual(["new", true]);
    expect((await files.list()).map(({ path }) => path)).toEqual([
      "a.txt",
      "alias/b.txt",
      "kit/b.txt",
      "same.txt",
    ]);
  });
});
