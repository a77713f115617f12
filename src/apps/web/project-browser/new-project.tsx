import { type FormEvent, type ReactNode, useState } from "react";
import { titleCase } from "../../../document/index.ts";
import { UserError } from "../../../plugin/index.ts";
import { Button } from "../../../ui/index.ts";
import type { BrowserStart } from "../../protocol.ts";
import { FolderPicker, useFolderChoice } from "./folder-picker.tsx";
import { type Attempt, createAndOpen } from "./opening.ts";

const DESCRIPTIONS: Readonly<Record<string, string>> = {
  blank: "One empty scene.",
  sample: "A small level to look around and take apart.",
};

function checkName(name: string): void {
  if (/^\.*$/.test(name)) throw new UserError("Give the project a name.");
  if (/[\\/:*?"<>|]/.test(name))
    throw new UserError(`The name is also a folder's, so it can't hold \\ / : * ? " < > or |.`);
}

interface NewProjectProps {
  readonly start: BrowserStart;
  readonly attempt: Attempt;
}

export function NewProject({ start: { folder, templates, separator }, attempt }: NewProjectProps): ReactNode {
  const choice = useFolderChoice(folder, attempt);
  const [name, setName] = useState("My Game");
  const [template, setTemplate] = useState(templates[0] ?? "");
  const target = `${choice.text.trim().replace(/[\\/]$/, "")}${separator}${name.trim()}`;
  const create = (event: FormEvent): void => {
    event.preventDefault();
    attempt(async () => {
      checkName(name.trim());
      if (choice.text.trim() === "") throw new UserError("Say which folder the project goes in.");
      await createAndOpen(target, template);
    });
  };
  return (
    <form className="project-form" onSubmit={create}>
      <fieldset className="project-templates" aria-label="Template">
        {templates.map((one) => (
          <label key={one}>
            <input
              type="radio"
              name="template"
              checked={one === template}
              onChange={() => setTemplate(one)}
            />
            <strong>{titleCase(one)}</strong>
            <span className="project-note">{DESCRIPTIONS[one]}</span>
          </label>
        ))}
      </fieldset>
      <div className="project-line">
        <label>
          <span>Name</span>
          <input
            className="text-field"
            value={name}
            spellCheck={false}
            onChange={(event) => setName(event.target.value)}
          />
        </label>
      </div>
      <FolderPicker label="Location" choice={choice} />
      <div className="project-line">
        <span className="project-note ellipsis">{`Makes ${target}`}</span>
        <Button type="submit" label="Create Project" tone="primary" />
      </div>
    </form>
  );
}
