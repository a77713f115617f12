/** The files of a plugin whose entries each run `body` in `activate`, with all public names at hand. */
export function pluginFiles(name, entries) {
  const source = (file, body) =>
    [
      'import * as plinth from "plinth-editor";',
      file.startsWith("editor") ? 'import * as ui from "plinth-editor/editor";' : "",
      "export default plinth.definePlugin({ activate(context) {",
      body,
      "} });",
    ].join("\n");
  return Object.fromEntries(
    Object.entries(entries).map(([file, body]) => [`plugins/${name}/${file}`, source(file, body)]),
  );
}

/** Adds a command that gives `answer`, which is source text. */
export const answering = (id, answer) =>
  `context.add(plinth.commands, { id: "${id}", title: "Answer", run: () => ${answer} });`;

/** What a command gives in the page, or its error's message. */
export const outcome = (page, command, args) =>
  page.evaluate(
    ([id, given]) => window.plinth.run(id, given).catch(({ message }) => message),
    [command, args],
  );
