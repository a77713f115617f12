import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { onTestFinished } from "vitest";
import { CLI } from "./serve.mjs";

/** The SDK's own client on the built `plinth mcp`. `faults` collects whatever it could not read as protocol. */
export async function connectMcp(folder, ...flags) {
  const args = [CLI, "mcp", folder, ...flags];
  const transport = new StdioClientTransport({ command: process.execPath, args, stderr: "pipe" });
  const client = new Client({ name: "test", version: "1" });
  const agent = {
    client,
    faults: [],
    stderr: "",
    /** What came with the last answer. */
    notes: "",
    /** Gives the answer, parsed if it is JSON, and rejects with the text of an error. */
    async call(name, given) {
      const { content, isError } = await client.callTool({ name, arguments: given });
      const { text } = content[0];
      agent.notes = content[1]?.text ?? "";
      if (isError) throw new Error(text);
      return /^[[{]/.test(text) ? JSON.parse(text) : text;
    },
    toolNames: async () => (await client.listTools()).tools.map(({ name }) => name),
  };
  client.onerror = (error) => agent.faults.push(error.message);
  transport.stderr.on("data", (chunk) => {
    agent.stderr += chunk;
  });
  onTestFinished(() => client.close());
  await client.connect(transport);
  return agent;
}
