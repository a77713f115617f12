import axe from "axe-core";
import { expect, test } from "vitest";
import { openInBrowser } from "./support/browser.ts";
import { panelsOf } from "./support/panels.ts";

const MODES = ["blockout", "terrain", "foliage", "paint", "navmesh"];

/** Runs in the page, with every rule that axe has on by default. */
async function seriousFaults(within) {
  const { violations } = await window.axe.run(within, { resultTypes: ["violations"] });
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`));
}

/** The names that the browser itself gives a screen reader, which axe only estimates. */
async function buttonNames(page) {
  const session = await page.context().newCDPSession(page);
  const { nodes } = await session.send("Accessibility.getFullAXTree");
  await session.detach();
  return nodes.filter(({ role }) => role?.value === "button").map(({ name }) => name.value);
}

test("the shell has no serious fault of accessibility, in either theme", async () => {
  const { page, errors } = await openInBrowser({ template: "sample" });
  const { run } = panelsOf(page);
  await page.evaluate(axe.source);
  const check = async (state, within = "html") =>
    expect.soft(await page.evaluate(seriousFaults, within), state).toEqual([]);
  const checkPopup = async (state, role) => {
    await page.getByRole(role).waitFor();
    await check(state, `[role=${role}]`);
    await page.keyboard.press("Escape");
    await page.getByRole(role).waitFor({ state: "detached" });
  };
  await run("selection.set", { ids: ["crate-01"] });

  for (const theme of ["dark", "light"]) {
    await run("theme.use", { id: theme });
    await check(`${theme}, a selection`);
    for (const mode of MODES) {
      await run(`mode.${mode}`);
      await check(`${theme}, ${mode} mode`, [
        ".mode-bar",
        ".status-bar",
        ".dv-groupview:has([data-tab-panel-id=inspector])",
      ]);
    }
    await run("mode.select");
    await page.getByRole("menuitem", { name: "File" }).click();
    await checkPopup(`${theme}, a menu`, "menu");
    await page.keyboard.press("ControlOrMeta+Shift+s");
    await checkPopup(`${theme}, a dialog`, "dialog");
    await page.keyboard.press("ControlOrMeta+k");
    await checkPopup(`${theme}, the palette`, "dialog");
  }
  await page.getByRole("tab", { name: "Console" }).click();
  await page.getByText("No messages").waitFor();
  expect(await buttonNames(page)).toEqual(expect.arrayContaining(["Type", "Errors"]));
  await run("tool.open", { id: "project-settings" });
  await page.getByRole("button", { name: "Add Scene" }).waitFor();
  await check("the Console and a floating tool");
  expect(errors).toEqual([]);
});
