#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import { version } from "../../package.json";
import { InputError } from "../lab/inspect";
import { addCompareCommand } from "./compare";
import { addEvaluateCommand } from "./compare-evaluate";
import { addDistilCommand } from "./distil";
import { addExplainCommand } from "./explain";
import { addInspectCommand } from "./inspect";
import { addPredictCommand } from "./predict";
import { addPretrainedCommand } from "./pretrained";
import { addServeCommand } from "./serve";
import { addSuspectsCommand } from "./suspects";
import { tell } from "./terminal";
import { addTrainCommand } from "./train";

const BAD_INPUT = 2;

/** Commander's complaints, as one sentence that ends with a cure. */
function usageSentence(message: string): string {
  const [, cause = message, cure = "see --help"] =
    /^error: (.*?)(?:(?:\. |\n\()((?:Give|Allowed|Did you mean|Expected) .*?)[.)]?)?\.?\n$/s.exec(message) ?? [];
  const sentence = `${cause[0].toUpperCase()}${cause.slice(1)}: ${cure[0].toLowerCase()}${cure.slice(1)}`;
  return sentence.endsWith("?") ? sentence : `${sentence}.`;
}

/** Tells the user what went wrong, and gives the exit status. */
function report(error: Error): number {
  // Commander has spoken already, and ends --help in this way too.
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : BAD_INPUT;
  if (error instanceof InputError) {
    tell(error.message);
    return BAD_INPUT;
  }
  for (const line of String(error.stack ?? error).split("\n")) tell(line);
  return 1;
}

const program = new Command("sentiment-lab")
  .description("Train, evaluate and explain text classifiers. With no command, it serves the lab's page.")
  .version(version)
  .exitOverride()
  .configureOutput({ outputError: (message) => tell(usageSentence(message)) });

addServeCommand(program);
addInspectCommand(program);
addTrainCommand(program);
addCompareCommand(program);
addEvaluateCommand(program);
addPretrainedCommand(program);
addDistilCommand(program);
addPredictCommand(program);
addExplainCommand(program);
addSuspectsCommand(program);

// A reader such as `head` may close the pipe once it has enough.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") tell(`The results could not be written: ${error.message}.`);
  process.exit(error.code === "EPIPE" ? 0 : 1);
});

const args = process.argv.slice(2);
// Commander's own default command would also swallow a mistyped command's name.
const serving = args.length === 0 || args[0].startsWith("--port");

program.parseAsync(serving ? ["serve", ...args] : args, { from: "user" }).catch((error) => {
  process.exitCode = report(error);
});
