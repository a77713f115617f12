// A project's files as people and their tools save them.

/** With a space, and an accent as macOS stores it. */
const FOLDER = "Mes données".normalize("NFD");
const TEXT = /\.(json|gltf|obj|mtl|html|css|ts|tsx)$/;

export const ENCODINGS = {
  "UTF-8 with a mark": (text) => Buffer.from(`\ufeff${text}`),
  "UTF-16": (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
  "UTF-16, big-endian": (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
};

/** With tabs, the keys backwards, and comments and trailing commas unless it is to be `strict`. */
export function untidyJson(text, { strict = false } = {}) {
  const backwards = (_, value) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value;
  const spread = JSON.stringify(JSON.parse(text, backwards), null, "\t");
  return strict ? spread : `// By hand\n${spread.replace(/\n\t*[\]}]/g, ", /* last */$&")}`;
}

/** The assets move to another folder, and all but the settings and plugins get extensions in capitals. */
export function untidyPath(path) {
  if (!/^(assets|prefabs|scenes|scripts)\//.test(path)) return path;
  return path.replace(/^assets/, FOLDER).replace(/\.[^/]*$/, (extensions) => extensions.toUpperCase());
}

/** References are typed as on Windows, and so differ from the files' names in all three ways. */
function untidyReferences(text) {
  return text.replace(
    /"(assets|prefabs|scenes)\//g,
    (_, folder) => `"${folder === "assets" ? FOLDER.normalize("NFC") : folder}\\\\`,
  );
}

export function untidyProject(files, encode, options) {
  const entries = Object.entries(files).map(([path, bytes]) => {
    if (!TEXT.test(path)) return [untidyPath(path), bytes];
    const text = untidyReferences(bytes.toString());
    const laidOut = /\.(json|gltf)$/.test(path) ? untidyJson(text, options) : text;
    return [untidyPath(path), encode(laidOut.replaceAll("\n", "\r\n"))];
  });
  return Object.fromEntries(entries);
}
