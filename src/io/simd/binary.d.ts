declare module "*.assembly.ts?binary" {
  const base64: string;
  export default base64;
}
