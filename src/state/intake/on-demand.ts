import { showMessage } from "../store.ts";
import type * as Intake from "./open-input.ts";

export { prepareClient } from "../../worker/client.ts";

// The start page is painted without the code that opens files, which brings the sessions and the steps with it.
const intake = import("./open-input.ts").catch(reportUnloaded);

export function reportUnloaded(): undefined {
  showMessage({ tone: "error", text: "Part of the page could not be loaded. Check the connection, and reload." });
}

/** Calls `use` once that code is there. When it already is, `use` may still do what needs a click. */
export const withIntake = (use: (module: typeof Intake) => unknown): void =>
  void intake.then((module) => (module ? use(module) : reportUnloaded()));
