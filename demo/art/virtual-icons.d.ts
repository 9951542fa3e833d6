declare module "virtual:icons" {
  /** SVG markup on a square of 512, by the `icon` of a definition. The sample server makes this module. */
  export const drawings: Readonly<Record<string, string>>;
}
