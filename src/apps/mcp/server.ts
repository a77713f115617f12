// The SDK's plain server and not its `McpServer`, since the tools follow the registry, which checks arguments itself.
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import {
  CallToolRequestSchema,
  type CallToolResult,
  ErrorCode,
  ListToolsRequestSchema,
  McpError,
} from "@modelcontextprotocol/sdk/types.js";
import { commands } from "../../editor/index.ts";
import { messageOf } from "../../plugin/index.ts";
import { packageVersion } from "../node/index.ts";
import { INSTRUCTIONS } from "./instructions.ts";
import { listTools } from "./tools.ts";
import type { Workspace } from "./workspace.ts";

const MOST_CHARACTERS = 60_000;

function textOf(result: unknown): string {
  const text = typeof result === "string" ? result : (JSON.stringify(result) ?? "Done.");
  const rest = text.length - MOST_CHARACTERS;
  return rest > 0 ? `${text.slice(0, MOST_CHARACTERS)}\n… ${rest} more characters are left out.` : text;
}

async function call(
  workspace: Workspace,
  name: string,
  args: Record<string, unknown>,
): Promise<CallToolResult> {
  // Errors name commands by their ids, so those are understood too.
  const tool = listTools(workspace.editor).find(({ definition, commandId }) =>
    [definition.name, commandId].includes(name),
  );
  if (!tool) throw new McpError(ErrorCode.InvalidParams, `There is no tool "${name}".`);
  const { text, isError } = await workspace
    .perform(() => tool.run(args))
    .then((result) => ({ text: textOf(result), isError: false }))
    .catch((error: unknown) => ({ text: textOf(messageOf(error)), isError: true }));
  const texts = [text, workspace.takeNotes().join("\n")].filter((part, index) => index === 0 || part !== "");
  return { isError, content: texts.map((part) => ({ type: "text", text: part })) };
}

export function createServer(workspace: Workspace): Server {
  const { editor } = workspace;
  const server = new Server(
    { name: "plinth", title: "Plinth", version: packageVersion() },
    {
      capabilities: { tools: { listChanged: true } },
      instructions: INSTRUCTIONS,
      debouncedNotificationMethods: ["notifications/tools/list_changed"],
    },
  );
  server.setRequestHandler(ListToolsRequestSchema, (_request, { signal }) =>
    workspace.inTurn(signal, () => ({ tools: listTools(editor).map(({ definition }) => definition) })),
  );
  server.setRequestHandler(CallToolRequestSchema, ({ params }, { signal }) =>
    workspace.inTurn(signal, () => call(workspace, params.name, params.arguments ?? {})),
  );
  // It fails only when the client has gone.
  editor.registry.onChange(commands, () => void server.sendToolListChanged().catch(() => undefined));
  return server;
}
