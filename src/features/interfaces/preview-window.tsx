import { type ReactNode, useEffect, useMemo, useRef, useState } from "react";
import { type Field, type Fields, field, type JsonObject, type Vec3 } from "../../document/index.ts";
import { fileNameOf, hasSuffix } from "../../project/index.ts";
import {
  Button,
  Caret,
  Dropdown,
  Icon,
  MenuOption,
  PropertyGrid,
  type ToolWindowProps,
  useCell,
  useEditor,
} from "../../ui/index.ts";
import { BLACKBOARD_SUFFIX, type BoardKey, keysOf } from "../blackboards/schema.ts";
import { valuesOf } from "./bindings.ts";
import { type Press, workButtons } from "./button-pointer.ts";
import { DocumentFrame } from "./document-frame.ts";
import type { InterfaceSession } from "./interface-session.ts";
import "./interfaces.css";
import { boardEdit } from "./markup.ts";
import type { InterfaceDocument } from "./read-document.ts";

type Props = ToolWindowProps<InterfaceSession>;

const MOST_PROBLEMS = 20;

function fieldFor(label: string, key: BoardKey): Field {
  if (key.type === "number") return field.number({ label, default: key.initial });
  if (key.type === "text") return field.string({ label, default: key.initial });
  if (key.type === "vector") return field.vec3({ label, default: key.initial as Vec3 });
  return field.boolean({ label, default: key.type === "boolean" && key.initial });
}

function BoardChooser({ session }: Props): ReactNode {
  const { project } = useEditor();
  const chosen = useCell(session.content).board?.path;
  const options = (): ReactNode => {
    const paths = [...project.listing.value.keys()]
      .filter((path) => hasSuffix(path, BLACKBOARD_SUFFIX))
      .sort();
    if (paths.length === 0)
      return <p className="interface-note">Make a Blackboard first, from New in Assets.</p>;
    return paths.map((path) => (
      <MenuOption
        key={path}
        label={path}
        checked={path === chosen}
        onSelect={() => session.change(boardEdit(session.text, path))}
      />
    ));
  };
  return (
    <Dropdown icon="blackboard" label={chosen ? fileNameOf(chosen) : "Choose a Blackboard"} options={options}>
      <Caret />
    </Dropdown>
  );
}

function Stage(props: {
  content: InterfaceDocument;
  values: JsonObject;
  onPress(press: Press): void;
}): ReactNode {
  const { content, values, onPress } = props;
  const holder = useRef<HTMLDivElement>(null);
  const [frame, setFrame] = useState<DocumentFrame>();
  useEffect(() => {
    const made = new DocumentFrame();
    const surface = holder.current as HTMLElement;
    surface.append(made.element);
    setFrame(made);
    const stop = workButtons(surface, (event) => {
      const button = made.buttonAt(event);
      return button && { button, press: onPress };
    });
    return () => {
      stop();
      made.dispose();
    };
  }, [onPress]);
  useEffect(() => frame?.showValues(values), [frame, values]);
  useEffect(() => frame?.show(content), [frame, content]);
  return <div ref={holder} className="interface-stage" />;
}

function ProblemList({ session }: Props): ReactNode {
  const editor = useEditor();
  const { problems } = useCell(session.content);
  return (
    <div className="interface-problems">
      {problems.slice(0, MOST_PROBLEMS).map(({ severity, path, line, message }, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: two may be alike, and they hold no state
        <button type="button" key={index} onClick={() => editor.invoke("asset.open", { path, line })}>
          <Icon name="warning" tint={severity === "error" ? "red" : "amber"} />
          <span>{`${path === session.path ? "Line " : `${path}:`}${line}: ${message}`}</span>
        </button>
      ))}
    </div>
  );
}

export function PreviewWindow({ session }: Props): ReactNode {
  const content = useCell(session.content);
  const tried = useCell(session.tried);
  const [dragged, setDragged] = useState<JsonObject>();
  const [press, setPress] = useState<Press>();
  const keys = keysOf(content.board?.record);
  const values = useMemo(() => valuesOf(keys, dragged ?? tried), [keys, dragged, tried]);
  const fields: Fields = Object.fromEntries(
    Object.entries(keys ?? {}).map(([name, key]) => [name, fieldFor(name, key)]),
  );
  return (
    <>
      <div className="panel-toolbar interface-bar">
        <BoardChooser session={session} />
        <span className="ellipsis" role="status">
          {press && `Signal "${press.signal}"${press.value === undefined ? "" : ` with "${press.value}"`}`}
        </span>
        {Object.keys(tried).length > 0 && (
          <Button
            label="Reset Values"
            title="Goes back to the values that the game starts with"
            onClick={() => session.tried.set({})}
          />
        )}
      </div>
      <Stage content={content} values={values} onPress={setPress} />
      <ProblemList session={session} />
      {Object.keys(fields).length > 0 && (
        <section className="interface-values" aria-label="Values to try out">
          <p className="interface-note">Try values out. The blackboard is not changed.</p>
          <PropertyGrid
            fields={fields}
            value={tried}
            onChange={(next) => session.tried.set(next)}
            onPreview={setDragged}
          />
        </section>
      )}
    </>
  );
}
