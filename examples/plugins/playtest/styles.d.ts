// The editor bundles style sheets, but TypeScript has to be told that they can be imported.
declare module "*.css";
