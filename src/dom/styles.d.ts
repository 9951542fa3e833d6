declare module "*.css?inline" {
  const text: string;
  // biome-ignore lint/style/noDefaultExport: bundlers give it so.
  export default text;
}
