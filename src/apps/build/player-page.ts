import type { Player } from "./bundle-player.ts";

/** The bar's track keeps moving, since a browser tells nothing of how far a script has come. */
const STYLE = `
html, body { height: 100%; margin: 0; overflow: hidden; background: #000; color: #e6e9f0; font: 14px system-ui, sans-serif; }
#game, #loading { position: fixed; inset: 0; outline: none; }
canvas { display: block; }
#loading { display: none; place-content: center; justify-items: center; gap: 16px; background: #101218; }
[data-state="loading"] #loading { display: grid; }
[data-scene] #loading { background: #101218a0; }
h1 { margin: 0 16px; font-size: 22px; font-weight: 600; text-align: center; }
progress { width: min(320px, 70vw); height: 6px; appearance: none; border: 0; background: linear-gradient(90deg, #2a2f3d 35%, #56638a, #2a2f3d 65%) 0 / 300%; }
@media (prefers-reduced-motion: no-preference) { progress { animation: sweep 1.4s linear infinite; } }
@keyframes sweep { from { background-position: 100%; } }
progress::-webkit-progress-bar { background: none; }
progress:indeterminate::-moz-progress-bar { background: none; }
progress::-webkit-progress-value { background: #5b9dff; }
progress::-moz-progress-bar { background: #5b9dff; }
#game[data-wants-lock]:not([data-locked])::after { content: "Click to look around with the mouse. Escape frees it."; }
#game::after, #notice:not(:empty) { position: fixed; bottom: 12px; left: 12px; max-width: calc(100% - 48px); margin: 0; padding: 8px 12px; background: #101218e0; }
#notice:not(:empty) { border-left: 3px solid #ff5d6c; background: #101218; overflow-wrap: anywhere; }
`;

/** Browsers run no module from a file, and would leave the bar standing with no word of why. */
const IF_SCRIPT_FAILS = `addEventListener("error", ({ target }) => {
  if (target.localName !== "script") return;
  document.body.dataset.state = "failed";
  document.getElementById("notice").textContent = location.protocol === "file:"
    ? "This game must come from a web server. Upload its folder, or serve it from this computer."
    : "The game's script could not be fetched. Reload the page.";
}, true);`;

function escapeHtml(text: string): string {
  return text.replace(/[&<>"]/g, (letter) => `&#${letter.charCodeAt(0)};`);
}

/** Every address in it is relative, so it plays from any folder of any host. */
export function playerPage(name: string, { main, imports }: Player): string {
  const title = escapeHtml(name);
  const preloads = imports.map((path) => `<link rel="modulepreload" href="./${path}">\n`);
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<link rel="icon" href="data:,">
<style>${STYLE}</style>
${preloads.join("")}<body data-state="loading">
<div id="game" role="application" aria-label="${title}" tabindex="0"></div>
<div id="loading"><h1>${title}</h1><progress aria-label="Loading"></progress></div>
<p id="notice" role="alert"></p>
<script>${IF_SCRIPT_FAILS}</script>
<script type="module" src="./${main}"></script>
</body>
</html>
`;
}
