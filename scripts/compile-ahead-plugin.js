/**
 * Has V8 compile all of the workbench in the background while the page waits for a file. Otherwise it compiles each
 * function on its first call, which delays the first score. Other engines ignore the comment.
 */
export const compileAhead = () => ({
  name: "compile-ahead",
  generateBundle: {
    // The comment must come first, and Vite puts code of its own in front of a banner.
    order: "post",
    handler(_, bundle) {
      const workbench = Object.values(bundle).find(({ type, name }) => type === "chunk" && name === "Workbench");
      workbench.code = `//# allFunctionsCalledOnLoad\n${workbench.code}`;
    },
  },
});
