import { type ComponentType, lazy, type ReactNode } from "react";

/** Each makes a part whose code did not arrive ask for it again. */
const renewals = new Set<() => void>();

/** React's `lazy` keeps a failure for good, so a part that was first shown while the server was away would stay broken. */
export function lazyPart<Props extends object>(
  load: () => Promise<{ default: ComponentType<Props> }>,
): ComponentType<Props> {
  const loadOrNote = (): ReturnType<typeof load> =>
    load().catch((error: unknown) => {
      // Not at once, or React would try again without end.
      renewals.add(() => {
        Part = lazy(loadOrNote);
      });
      throw error;
    });
  let Part: ComponentType<Props> = lazy(loadOrNote);
  return (props): ReactNode => <Part {...props} />;
}

export function forgetFailedParts(): void {
  for (const renew of renewals) renew();
  renewals.clear();
}
