import type { ReactNode } from "react";
import { defaultsOf, type Field, type Json, own, resourceTable, titleCase } from "../../document/index.ts";
import { UserError } from "../../plugin/index.ts";
import {
  Button,
  Caret,
  DraftInput,
  Dropdown,
  EmptyState,
  fieldEditors,
  MenuOption,
  type ToolWindowProps,
  useCell,
  useContributions,
  useEditor,
  useSignal,
} from "../../ui/index.ts";
import { type AssetSession, AssetToolbar, MAIN_RECORD } from "../asset-editor/editor.tsx";
import { pinRecordField } from "../inspector/editor.tsx";
import "./blackboards.css";
import { liveBoards } from "./live-boards.ts";
import { Blackboard, type BoardKey, type BoardKeys, boardId, initialOf, keysOf } from "./schema.ts";

const VARIANTS = Blackboard.fields.keys.of?.variants ?? {};
const TYPES = Object.keys(VARIANTS);

/** The controllers set these where a character's graph has them. */
const CONTROLLER_KEYS = {
  speed: "number",
  forwardSpeed: "number",
  rightSpeed: "number",
  upwardSpeed: "number",
  onFloor: "boolean",
  jump: "trigger",
};

const newKey = (type: string): BoardKey => ({ type, ...defaultsOf(VARIANTS[type] ?? {}) }) as BoardKey;

function change(
  { document, main }: AssetSession,
  label: string,
  edit: (entries: [string, BoardKey][]) => [string, BoardKey][],
): void {
  const keys = Object.fromEntries(edit(Object.entries(keysOf(main) ?? {})));
  document.transact(label, (transaction) => transaction.put(resourceTable, { ...main, keys }));
}

function checkName(keys: BoardKeys, name: string): void {
  if (!/^[A-Za-z_]\w*$/.test(name) || name in Object.prototype)
    throw new UserError("A key's name is letters, digits and _, and does not start with a digit.");
  if (own(keys, name)) throw new UserError(`There is already a key "${name}".`);
}

interface RowProps {
  readonly session: AssetSession;
  readonly name: string;
  readonly entry: BoardKey;
}

function Cell({
  session: { document },
  name,
  entry,
  member,
}: RowProps & { readonly member: "initial" | "shared" }): ReactNode {
  const { registry } = useEditor();
  const spec: Field | undefined = VARIANTS[entry.type]?.[member];
  const { Body } = useContributions(fieldEditors).find((one) => one.kind === spec?.kind && !one.name) ?? {};
  const label = `${titleCase(member)} ${name}`;
  const pin = () =>
    pinRecordField({ document, registry }, MAIN_RECORD, Blackboard.fields, {
      path: ["keys", name, member],
      label,
      travels: true,
    });
  const value = own<Json>(entry, member) ?? null;
  return (
    <td>
      {spec && Body && (
        <div className="field-control">
          <Body {...{ spec, label, value, pin }} mixed={[false, false, false]} />
        </div>
      )}
    </td>
  );
}

function Row(props: RowProps & { readonly live: Json | undefined }): ReactNode {
  const { session, name, entry, live } = props;
  const replace = (label: string, next: [string, BoardKey][]): void =>
    change(session, label, (all) => all.flatMap((one) => (one[0] === name ? next : [one])));
  const rename = (text: string): void => {
    if (text === name) return;
    checkName(keysOf(session.main) ?? {}, text);
    replace(`Rename ${name}`, [[text, entry]]);
  };
  const types = (): ReactNode =>
    TYPES.map((type) => (
      <MenuOption
        key={type}
        label={titleCase(type)}
        checked={type === entry.type}
        onSelect={() => type === entry.type || replace(`Retype ${name}`, [[name, newKey(type)]])}
      />
    ));
  return (
    <tr>
      <td>
        <DraftInput aria-label={`Name of ${name}`} shown={name} pin={() => rename} />
      </td>
      <td>
        <Dropdown label={titleCase(entry.type)} aria-label={`Type of ${name}`} options={types}>
          <Caret />
        </Dropdown>
      </td>
      <Cell {...props} member="initial" />
      <Cell {...props} member="shared" />
      {live !== undefined && (
        <td className="board-live ellipsis">
          {typeof live === "number" ? Number(live.toFixed(3)) : String(live)}
        </td>
      )}
      <td>
        <Button
          icon="trash"
          tone="quiet"
          title={`Delete ${name}`}
          onClick={() => replace(`Delete ${name}`, [])}
        />
      </td>
    </tr>
  );
}

export function KeyTable({ session }: ToolWindowProps<AssetSession>): ReactNode {
  const editor = useEditor();
  const boards = editor.service(liveBoards);
  useSignal(session.document.changed, boards.changed);
  const isRunning = useCell(editor.running) !== undefined;
  const keys = keysOf(session.main) ?? {};
  const live = boards.byId.get(boardId({ path: session.path }, { ...session.main, id: session.fileId }));
  const add = (type: string): void => {
    let name = "key";
    for (let number = 2; own(keys, name); number++) name = `key${number}`;
    change(session, "Add Key", (all) => [...all, [name, newKey(type)]]);
  };
  const addControllerKeys = (): void =>
    change(session, "Add the Controllers' Keys", (all) => [
      ...all,
      ...Object.entries(CONTROLLER_KEYS).flatMap(([name, type]): [string, BoardKey][] =>
        own(keys, name) ? [] : [[name, newKey(type)]],
      ),
    ]);
  const options = (): ReactNode => (
    <>
      {TYPES.map((type) => (
        <MenuOption key={type} label={titleCase(type)} onSelect={() => add(type)} />
      ))}
      <MenuOption label="Those that Controllers Set" onSelect={addControllerKeys} />
    </>
  );
  return (
    <>
      <AssetToolbar session={session}>
        <Dropdown icon="plus" label="Add Key" options={options} />
      </AssetToolbar>
      {Object.keys(keys).length === 0 ? (
        <EmptyState icon="blackboard" title="It has no keys yet">
          Add a key for each value that scripts, animation graphs and interfaces are to share.
        </EmptyState>
      ) : (
        <div className="board-table">
          <table>
            <thead>
              <tr>
                <th>Name</th>
                <th>Type</th>
                <th>Starts As</th>
                <th data-tip="One value for the whole game. Otherwise each animated node has its own">
                  Shared
                </th>
                {isRunning && <th data-tip="The game-wide value">Now</th>}
                <th aria-label="Delete" />
              </tr>
            </thead>
            <tbody>
              {Object.entries(keys).map(([name, entry]) => (
                <Row
                  key={name}
                  {...{ session, name, entry }}
                  live={isRunning ? (own(live, name) ?? initialOf(entry)) : undefined}
                />
              ))}
            </tbody>
          </table>
        </div>
      )}
    </>
  );
}
