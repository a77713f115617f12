import { Component, type ReactNode } from "react";
import { messageOf } from "../plugin/index.ts";
import { Button } from "./button.tsx";

interface Props {
  readonly name: string;
  readonly children: ReactNode;
}

/** Keeps one broken panel from taking the whole editor, and its unsaved work, with it. */
export class FailureBoundary extends Component<Props, { readonly message?: string | undefined }> {
  override state: { readonly message?: string | undefined } = {};

  static getDerivedStateFromError(error: unknown): { message: string } {
    return { message: messageOf(error) };
  }

  override render(): ReactNode {
    if (this.state.message === undefined) return this.props.children;
    return (
      <div className="empty-state" role="alert">
        <strong>{this.props.name} stopped working</strong>
        <span className="markable">{this.state.message}</span>
        <Button label="Try Again" onClick={() => this.setState({ message: undefined })} />
      </div>
    );
  }
}
