import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium, type Page } from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "chrome.exe"];

function findChromium(): string {
  const { CHROMIUM, PATH = "" } = process.env;
  const candidates = CHROMIUM ? [CHROMIUM] : NAMES.flatMap((name) => PATH.split(delimiter).map((at) => join(at, name)));
  const found = candidates.find((path) => existsSync(path));
  if (found) return found;
  throw new Error(
    `There is no Chromium ${CHROMIUM ? `at ${CHROMIUM}` : "on PATH"}. Install it, or set CHROMIUM to it.`,
  );
}

/** Starts a headless Chromium that makes no connections of its own. The caller closes it. */
export function launchChromium(): Promise<Browser> {
  return chromium.launch({
    executablePath: findChromium(),
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--no-first-run",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
    ],
  });
}

/** Saves a picture if `SCREENSHOTS` names a folder. */
export async function picture(page: Page, name: string): Promise<void> {
  const { SCREENSHOTS } = process.env;
  if (SCREENSHOTS) await page.screenshot({ path: join(SCREENSHOTS, `${name}.png`) });
}
