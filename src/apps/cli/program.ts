import { existsSync } from "node:fs";
import { Command, InvalidArgumentError, Option } from "commander";
import { hasSuffix } from "../../project/index.ts";
import { exportToFile } from "./export.ts";
import { importFromDisk } from "./import.ts";
import { packageVersion } from "./installation.ts";
import { createProject, TEMPLATES } from "./new.ts";
import { runScript } from "./run.ts";
import { type ServeOptions, serve } from "./serve.ts";

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65535) return Number(text);
  throw new InvalidArgumentError("A port is a whole number from 0 to 65535.");
}

/** The output is replaced unasked, so a slip of the hand must not aim it at a scene. */
function parseOutput(text: string): string {
  if (hasSuffix(text, ".glb")) return text;
  throw new InvalidArgumentError("The name must end in .glb.");
}

function parsePreset(text: string): string {
  if (text === "three") return text;
  throw new InvalidArgumentError('The only preset is "three", which writes standard glTF.');
}

export function createProgram(): Command {
  // Subcommands inherit the settings that are made before they are added.
  const program = new Command("plinth")
    .description("A level editor for 3D and 2D games. With no command, it serves the editor on a project.")
    .version(packageVersion())
    .exitOverride()
    .enablePositionalOptions()
    .showHelpAfterError('Run "plinth --help" for usage.')
    .helpCommand(true)
    .usage("[DIR] [options]\n       plinth COMMAND ...");
  addCommands(program);
  return program
    .argument("[DIR]", "the project's folder", ".")
    .option("--port <N>", "the port to listen on; 0 picks a free one", parsePort)
    .option("--no-open", "only print the URL, without starting a browser")
    .option("--safe", "run none of the project's code")
    .allowExcessArguments()
    .action((folder: string, options: ServeOptions) => {
      if (program.args.length <= 1) return serve(folder, options);
      program.error(
        existsSync(folder) ? "error: give one project folder." : `error: unknown command '${folder}'`,
      );
    });
}

function addCommands(program: Command): void {
  program
    .command("new")
    .description("make a project")
    .argument("<DIR>", "a folder that is empty or does not exist yet")
    .addOption(new Option("--template <NAME>", "what it starts with").choices(TEMPLATES).default("blank"))
    .action(createProject);
  program
    .command("import")
    .description("copy models, with the files that they refer to, under assets/")
    .argument("<DIR>", "the project's folder")
    .argument("<FILE...>", "files, or folders of them")
    .option("--json", 'print [{"source", "path"}]')
    .action(importFromDisk);
  program
    .command("export")
    .description("write a scene as glTF, and list whatever that could not carry")
    .argument("<SCENE>", "a scene file inside a project")
    .requiredOption("-o, --output <OUT.glb>", "the file to write", parseOutput)
    .option("--preset <NAME>", "the engine to write for", parsePreset, "three")
    .action(exportToFile);
  program
    .command("run")
    .description("open the entry scene with no browser, and await a script's default export")
    .argument("<DIR>", "the project's folder")
    .argument("<SCRIPT>", "a JavaScript or TypeScript module")
    .action(runScript);
}
