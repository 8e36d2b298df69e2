import type { Message } from "../session/types.ts";
import { getState, showMessage } from "../store.ts";

/** Each failure of one drop stays in view, and a button that several offer serves them all. */
export function reportUnopened(name: string, text: string, actions: Message["actions"] = []): void {
  const earlier = getState().message;
  const title = `${name} could not be opened`;
  if (earlier?.tone !== "error") return showMessage({ tone: "error", title, text, actions });
  const all = [...(earlier.actions ?? []), ...actions];
  showMessage({
    tone: "error",
    text: `${earlier.title ? `${earlier.title}. ` : ""}${earlier.text}\n${title}. ${text}`,
    actions: [...new Set(all.map(({ label }) => label))].map((label) => ({
      label,
      run: () => all.filter((each) => each.label === label).forEach(({ run }) => run()),
    })),
  });
}
