import { waitForEditor } from "./browser.ts";

/** What a test of docking asks of a page, or of a pop-out. */
export function dockOf(page) {
  const tab = (name) => page.getByRole("tab", { name, exact: true });
  const choose = async (...labels) => {
    for (const name of labels) {
      const role = (kind) => page.getByRole(kind, { name, exact: true });
      await role("menuitem").or(role("menuitemcheckbox")).click();
    }
  };
  return {
    tab,
    choose,
    async fromTabMenu(name, label) {
      await tab(name).click({ button: "right", position: { x: 14, y: 14 } });
      await choose(label);
    },
    /** Each stack that can be seen, as its tabs' names and its box, to compare layouts by. */
    stacks: () =>
      page.locator(".dv-groupview").evaluateAll(async (groups) => {
        // A floating window is measured in one frame, and what it holds is laid out in the next.
        for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
        return Object.fromEntries(
          groups.flatMap((group) => {
            const names = [...group.querySelectorAll(".dv-tab")].map((one) => one.ariaLabel);
            const { x, y, width, height } = group.getBoundingClientRect();
            const seen = names.length > 0 && width > 4 && height > 4;
            return seen ? [[names.join(" + "), [x, y, width, height].map(Math.round)]] : [];
          }),
        );
      }),
    async reload() {
      await waitForEditor(page);
      await page.reload();
      await waitForEditor(page);
    },
  };
}
