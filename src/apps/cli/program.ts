import { existsSync } from "node:fs";
import { Command, InvalidArgumentError, Option } from "commander";
import { pluginNameProblem } from "../../features/plugins/commands.ts";
import { packageVersion, TEMPLATES } from "../node/index.ts";
import { addBuildCommands } from "./build.ts";
import { checkProject } from "./check.ts";
import { addExportCommand } from "./export.ts";
import { formatProject } from "./format.ts";
import { importFromDisk } from "./import.ts";
import { addMcpCommand } from "./mcp.ts";
import { mergeFiles, setUpMerging } from "./merge.ts";
import { newPlugin, newProject } from "./new.ts";
import { SAFE } from "./options.ts";
import { runScript } from "./run.ts";
import { writeSchemas } from "./schemas.ts";
import { type ServeOptions, serve } from "./serve.ts";
import { simulateScene } from "./simulate.ts";

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65535) return Number(text);
  throw new InvalidArgumentError("A port is a whole number from 0 to 65535.");
}

function parseSteps(text: string): number {
  if (/^\d{1,9}$/.test(text)) return Number(text);
  throw new InvalidArgumentError("The steps are a whole number, from 0.");
}

function parsePluginName(text: string): string {
  const problem = pluginNameProblem(text);
  if (problem) throw new InvalidArgumentError(problem);
  return text;
}

/** The help of `plinth` itself lists none of a command's options. */
function pointToOwnHelp(command: Command, words: string): void {
  command.showHelpAfterError(`Run "${words} --help" for usage.`);
  for (const inner of command.commands) pointToOwnHelp(inner, `${words} ${inner.name()}`);
}

export function createProgram(): Command {
  // Subcommands inherit the settings that are made before they are added.
  const program = new Command("plinth")
    .description("A level editor for 3D and 2D games. With no command, it serves the editor on a project.")
    .version(packageVersion())
    .exitOverride()
    .enablePositionalOptions()
    .helpCommand(true)
    .usage("[DIR] [options]\n       plinth COMMAND ...");
  addCommands(program);
  addBuildCommands(program);
  addTeamCommands(program);
  addMcpCommand(program);
  pointToOwnHelp(program, "plinth");
  return program
    .argument(
      "[DIR]",
      "the project's folder; left out, this folder if it is a project, or else the project browser",
    )
    .option("--port <N>", "the port to listen on; 0 picks a free one", parsePort)
    .option("--no-open", "only print the URL, without starting a browser")
    .option(...SAFE)
    .allowExcessArguments()
    .action((folder: string | undefined, options: ServeOptions) => {
      if (program.args.length <= 1) return serve(folder, options);
      program.error(
        existsSync(folder ?? "") ? "error: give one project folder." : `error: unknown command '${folder}'`,
      );
    });
}

function addCommands(program: Command): void {
  program
    .command("new")
    .description("make a project")
    .argument("<DIR>", "a folder that is empty or does not exist yet")
    .addOption(new Option("--template <NAME>", "what it starts with").choices(TEMPLATES).default("blank"))
    .action(newProject);
  program
    .command("plugin")
    .description("work with a project's plugins")
    .command("new")
    .description("scaffold a working plugin in plugins/NAME")
    .argument("<DIR>", "the project's folder")
    .argument("<NAME>", "such as spawn-points", parsePluginName)
    .action(newPlugin);
  program
    .command("import")
    .description("copy models, with the files that they refer to, under assets/")
    .argument("<DIR>", "the project's folder")
    .argument("<FILE...>", "files, or folders of them")
    .option("--json", 'print [{"source", "path"}]')
    .option(...SAFE)
    .action(importFromDisk);
  addExportCommand(program);
  program
    .command("simulate")
    .description("step a scene's physics and scripts, and print where its bodies are")
    .argument("<SCENE>", "a scene file inside a project")
    .requiredOption("--steps <N>", "how many sixtieths of a second", parseSteps)
    .option("--keep", "save the bodies' positions and rotations into the scene")
    .option("--json", 'print {id: {"position", "rotation"}}, in world space')
    .option(...SAFE)
    .action(simulateScene);
  program
    .command("check")
    .description("list the problems of every scene and file, and exit with 1 if one is an error")
    .argument("<DIR>", "the project's folder")
    .option("--json", 'print [{"severity", "check", "message", "path", "line", "node"}]')
    .option(...SAFE)
    .action(checkProject);
  program
    .command("run")
    .description("open the entry scene with no browser, and await a script's default export")
    .argument("<DIR>", "the project's folder")
    .argument("<SCRIPT>", "a JavaScript or TypeScript module")
    .option(...SAFE)
    .action(runScript);
}

function addTeamCommands(program: Command): void {
  program
    .command("fmt")
    .description("rewrite the project's files as the editor would, and list those that changed")
    .argument("<DIR>", "the project's folder")
    .option("--check", "write nothing, and exit with 1 if a file would change")
    .option("--json", 'print {"changed", "errors"}')
    .option(...SAFE)
    .action(formatProject);
  program
    .command("schemas")
    .description("write JSON Schemas for the project's files, with its own components and resources")
    .argument("<DIR>", "the project's folder")
    .requiredOption("-o, --output <OUT>", "the folder to write them in")
    .option(...SAFE)
    .action(writeSchemas);
  program
    .command("merge")
    .description("merge three versions of a scene into OURS, and exit with 1 on a conflict")
    .argument("<BASE>", "the version that both began from")
    .argument("<OURS>", "our version, which the result replaces")
    .argument("<THEIRS>", "their version")
    .action(mergeFiles);
  program
    .command("setup-git")
    .description("have git merge the scenes of this clone with plinth merge")
    .argument("<DIR>", "the project's folder")
    .action(setUpMerging);
}
