import { type Node, type NodeProps, NodeResizer, useViewportStore } from "@xyflow/react";
import { type CSSProperties, type KeyboardEvent, type ReactNode, useEffect, useRef } from "react";
import { useCell, windowOf } from "../../ui/index.ts";
import { changeComment } from "./graph.ts";
import { useGraphView } from "./view-context.ts";

export type CommentData = { readonly text: string };

function CommentInput({ id, text }: CommentData & { readonly id: string }): ReactNode {
  const { graph, typing, focus } = useGraphView();
  const input = useRef<HTMLTextAreaElement>(null);
  useEffect(() => input.current?.select(), []);
  useEffect(() => {
    // A new comment is hidden until it has been measured, and can't take the focus before that.
    const view = windowOf(input.current as HTMLElement);
    input.current?.focus({ preventScroll: true });
    const frame = view.requestAnimationFrame(() => input.current?.focus({ preventScroll: true }));
    return () => view.cancelAnimationFrame(frame);
  }, []);
  const finish = (typed: string): void => {
    typing.set(undefined);
    graph.change("Edit Comment", (before) => changeComment(before, id, { text: typed }));
  };
  const onKeyDown = (event: KeyboardEvent<HTMLTextAreaElement>): void => {
    if (event.key === "Escape") event.currentTarget.value = text;
    else if (event.key !== "Enter" || event.shiftKey) return;
    event.preventDefault();
    focus();
  };
  return (
    <textarea
      ref={input}
      className="nodrag"
      aria-label="Comment"
      defaultValue={text}
      onKeyDown={onKeyDown}
      onBlur={(event) => finish(event.target.value)}
    />
  );
}

export function CommentBox({ id, data: { text }, selected }: NodeProps<Node<CommentData>>): ReactNode {
  const { typing, drag } = useGraphView();
  const isTyping = useCell(typing) === id;
  // Its title stays readable from afar, where it is all that tells the parts of a graph apart.
  const growth = useViewportStore(({ transform: [, , zoom] }) => Math.min(Math.max(0.7 / zoom, 1), 3));
  return (
    <div className="graph-comment" style={{ "--growth": growth } as CSSProperties}>
      <NodeResizer
        isVisible={selected}
        minWidth={120}
        minHeight={50}
        onResizeStart={() => drag.begin("Resize Comment")}
        onResizeEnd={drag.end}
      />
      {/* biome-ignore lint/a11y/noStaticElementInteractions: the node's details edit the text by keyboard */}
      <div className="graph-comment-text" onDoubleClick={() => typing.set(id)}>
        {isTyping ? <CommentInput id={id} text={text} /> : text}
      </div>
    </div>
  );
}
