// npm runs this when it packs the package or installs it from git, both of which need dist/.
// It also runs it after `npm ci` in the checkout, where scripts and tests use the source.
import { execSync } from "node:child_process";

const isOwnCi = process.env.npm_command === "ci" && process.env.INIT_CWD === process.cwd();
if (!isOwnCi) execSync("npm run build", { stdio: "inherit" });
