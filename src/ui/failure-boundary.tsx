import { Component, type ReactNode } from "react";
import { messageOf } from "../plugin/index.ts";
import { Button } from "./button.tsx";
import { forgetFailedParts } from "./lazy-part.tsx";

interface Props {
  readonly name: string;
  /** Shown in place of the message, where there is no room for one. The error still reaches the log. */
  readonly fallback?: ReactNode;
  /** When this changes, as when a plugin is reloaded, the children get another try. */
  readonly resetKey?: unknown;
  readonly children: ReactNode;
}

interface State {
  readonly message?: string | undefined;
  readonly resetKey?: unknown;
}

/** Keeps one broken panel from taking the whole editor, and its unsaved work, with it. */
export class FailureBoundary extends Component<Props, State> {
  override state: State = {};

  static getDerivedStateFromError(error: unknown): State {
    return { message: messageOf(error) };
  }

  static getDerivedStateFromProps({ resetKey }: Props, state: State): State | null {
    return resetKey === state.resetKey ? null : { message: undefined, resetKey };
  }

  private readonly tryAgain = (): void => {
    forgetFailedParts();
    this.setState({ message: undefined });
  };

  override render(): ReactNode {
    if (this.state.message === undefined) return this.props.children;
    return (
      this.props.fallback ?? (
        <div className="empty-state" role="alert">
          <strong>{this.props.name} stopped working</strong>
          <span className="markable">{this.state.message}</span>
          <Button label="Try Again" onClick={this.tryAgain} />
        </div>
      )
    );
  }
}
