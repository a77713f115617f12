import type { ComponentProps, ReactNode } from "react";
import { Icon } from "./icon.tsx";

/**
 * Something to press inside a dock tab. A tab is one stop for the keyboard and for screen readers, so its parts
 * take no focus, and what each does must also have a key.
 */
export function TabPart(props: ComponentProps<"span">): ReactNode {
  // biome-ignore lint/a11y/useSemanticElements: a button element would take the focus
  // biome-ignore lint/a11y/useFocusableInteractive: the tab around it has the focus
  return <span role="button" {...props} />;
}

interface TabIconProps extends ComponentProps<"span"> {
  readonly icon: string;
  readonly title: string;
}

export function TabIcon({ icon, title, ...rest }: TabIconProps): ReactNode {
  return (
    <TabPart className="button button-icon button-quiet" aria-label={title} data-tip={title} {...rest}>
      <Icon name={icon} />
    </TabPart>
  );
}
