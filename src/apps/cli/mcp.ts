import type { Command } from "commander";
import type { OpenOptions } from "../node/index.ts";
import { SAFE } from "./options.ts";

export function addMcpCommand(program: Command): void {
  program
    .command("mcp")
    .description("offer the editor's commands as MCP tools, on standard input and output")
    .argument("<DIR>", "the project's folder")
    .option(...SAFE)
    .action(async (folder: string, options: OpenOptions) => {
      // The protocol's library is large, and no other command should wait for it.
      const { serveOnStandardStreams } = await import("../mcp/index.ts");
      await serveOnStandardStreams(folder, options);
    });
}
