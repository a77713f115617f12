/** Made by the plugin in `plinth-editor/vite`. */
declare module "virtual:plinth" {
  const source: { readonly url: string; onChange(listener: () => void): () => void };
  export default source;
}
