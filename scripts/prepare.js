// Builds the package before npm packs it, which it also does to install from a git URL.
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";

const { npm_config_global: isGlobal, npm_config_install_links: copiesLinks } = process.env;
const npm = (line) => execSync(`npm --global=false --prefix . ${line}`, { stdio: "inherit" });

// For a global install from git, npm leaves its clone without the development packages.
if (!existsSync("node_modules/vite")) {
  // It would also report success, and leave a link to that clone after deleting it.
  if (isGlobal === "true" && copiesLinks !== "true") {
    console.error("To install Lacuna globally from its source, add --install-links.");
    process.exit(1);
  }
  npm("ci --include=dev --ignore-scripts --no-audit --no-fund");
}
npm("run --silent build");
