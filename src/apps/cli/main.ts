import { Command } from "commander";
import { serve } from "./serve.ts";

await new Command("plinth")
  .argument("[DIR]", "the project folder", ".")
  .option("--port <N>", "the port", Number)
  .option("--no-open", "don't open a browser")
  .action(serve)
  .parseAsync();
