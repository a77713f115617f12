import { Component, type ReactNode, Suspense } from "react";
import { messageOf } from "../plugin/index.ts";
import { Icon } from "./icon.tsx";

export function Notice({ children }: { readonly children: string }): ReactNode {
  return (
    <p className="field-notice markable">
      <Icon name="warning" size={14} />
      {children}
    </p>
  );
}

interface RowBoundaryProps {
  readonly name: string;
  /** It tries again when one of these changes, as when its plugin is reloaded or its value is edited. */
  readonly inputs: readonly unknown[];
  readonly children: ReactNode;
}

/** Shows the error of a control that throws in that control's place, so that the rows around it go on working. */
export class RowBoundary extends Component<RowBoundaryProps, { readonly message: string | undefined }> {
  override state: { readonly message: string | undefined } = { message: undefined };

  static getDerivedStateFromError(error: unknown): { message: string } {
    return { message: messageOf(error) };
  }

  override componentDidUpdate({ inputs }: RowBoundaryProps, earlier: typeof this.state): void {
    const changed = inputs.some((input, index) => input !== this.props.inputs[index]);
    if (changed && earlier.message !== undefined) this.setState({ message: undefined });
  }

  override render(): ReactNode {
    if (this.state.message === undefined) return <Suspense>{this.props.children}</Suspense>;
    const text = `${this.props.name} failed: ${this.state.message}`;
    return (
      <p className="field-notice markable" role="alert" data-tip={text}>
        <Icon name="error" size={14} />
        {text}
      </p>
    );
  }
}
