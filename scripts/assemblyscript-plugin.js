const SUFFIX = ".assembly.ts";
const FLAGS = ["--optimizeLevel", "3", "--enable", "simd", "--runtime", "stub", "--noAssert", "--importMemory"];

/** Compiles a module of that suffix to WebAssembly. Its default export is then the binary, in base64. */
export const assemblyScript = () => ({
  name: "assemblyscript",
  enforce: "pre",
  async transform(source, id) {
    if (!id.endsWith(`${SUFFIX}?binary`)) return null;
    const { default: compiler } = await import("assemblyscript/asc");
    let binary;
    const { error, stderr } = await compiler.main(["module.ts", "--outFile", "module.wasm", ...FLAGS], {
      readFile: (name) => (name === "module.ts" ? source : null),
      writeFile: (_, bytes) => void (binary = bytes),
    });
    if (error) throw new Error(`${id}: ${stderr}`);
    return { code: `export default "${Buffer.from(binary).toString("base64")}";`, map: null };
  },
});
