/** If any of this were ever run, it would set `window.ran`, make a file named "ran", or break a shader. */
export const MARKUP = `"'></title><img src=x class=planted onerror=ran=1><script>ran=1</script>`;
export const SHELL = "$(touch ran) `touch ran`; touch ran & %PATH% {file} $& --help";
export const GLSL = "*/ #error planted\n}; void main() { discard; } \\";
export const PROTOTYPE_KEYS = ["__proto__", "constructor", "toString"];
export const HOSTILE_TEXTS = [MARKUP, SHELL, GLSL, ...PROTOTYPE_KEYS];
