export const NEW_DOCUMENT = `<!doctype html>
<style>
  body { font: 600 20px system-ui, sans-serif; color: #fff; }
  .panel {
    position: absolute;
    top: 16px;
    left: 16px;
    padding: 8px 16px;
    border-radius: 8px;
    background: #000a;
  }
  button {
    position: absolute;
    right: 16px;
    bottom: 16px;
    padding: 8px 20px;
    border: 0;
    border-radius: 8px;
    background: #2f6fed;
    color: inherit;
    font: inherit;
  }
  button:hover { background: #5b8ff5; }
</style>

<!-- Choose a blackboard above the preview.
     Then {{score}} shows its key "score",
     and data-show="won" shows an element
     only while the key "won" is true. -->
<div class="panel">Ready?</div>

<!-- A script hears it by world.on("start", …). -->
<button data-signal="start">Start</button>
`;
