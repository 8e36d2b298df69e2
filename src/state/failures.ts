import { isCancelled, LacunaError, messageOf } from "../core/errors.ts";
import { withRead } from "../core/recipe/edit-columns.ts";
import { CombinedFile } from "./intake/combined-file.ts";
import { enqueue } from "./intake/opening.ts";
import { pickFiles } from "./intake/pick-files.ts";
import { goBack } from "./session/go-back.ts";
import { isFatal, type Session } from "./session/session.ts";
import type { Failure, Message } from "./session/types.ts";
import { getState, showMessage } from "./store.ts";

/** Tells the user why something that they asked for failed. A fatal error shows as its file's failure. */
export function reportError(session: Session, error: unknown): undefined {
  const { id, state } = session;
  if (isFatal(error)) session.update({ failure: { error, stage: "file" } });
  if (isCancelled(error) || (isFatal(error) && id === getState().activeId)) return;
  showMessage({ tone: "error", title: state.source.name, text: messageOf(error) });
}

/** Asks for the folder again, or for the files that changed. They take the places of those of their names. */
function pickParts({ parts, folder }: CombinedFile, onPicked: (file: File) => void): void {
  const take = (files: File[]): void => {
    const fresh = parts.map(({ name, source }) => ({
      name,
      source: files.find((file) => (file.webkitRelativePath.replace(/^[^/]*\//, "") || file.name) === name) ?? source,
    }));
    if (fresh.some(({ source }, at) => source !== parts[at]!.source)) onPicked(new CombinedFile(fresh, folder));
    else
      showMessage({
        tone: "error",
        text: "That is none of this table's files. Choose the ones that changed, or drop them all again.",
      });
  };
  pickFiles(take, "", folder === undefined ? { multiple: true } : { webkitdirectory: true });
}

/** Why a session's figures are out of date, and the ways on from there. */
export function describeFailure(session: Session, { error, stage }: Failure): Message {
  const { source } = session.state;
  const known = error instanceof LacunaError ? error : undefined;
  if (stage === "file") {
    const isBeside = session.id !== getState().activeId;
    const reopen = (file?: File): void => file && enqueue([{ source: file, replaces: session, isBeside }]);
    const pickAgain = (): void =>
      source instanceof CombinedFile ? pickParts(source, reopen) : pickFiles(([file]) => reopen(file));
    const action =
      known?.code === "file-changed"
        ? { label: "Open it again…", run: pickAgain }
        : { label: "Read the file again", run: () => reopen(source) };
    return { tone: "error", title: source.name, text: messageOf(error), actions: [action] };
  }
  const retry = known ? [] : [{ label: "Try again", run: () => session.retry() }];
  const back = (label: string) => ({ label, run: () => goBack(session) });
  if (stage === "steps")
    return {
      tone: "error",
      title: "The steps could not be finished",
      text: messageOf(error),
      actions: [...retry, back("Switch them off")],
    };
  const remedies = [known?.remedy ?? []].flat().map(({ label, read }) => ({
    label,
    run: () => session.edit((request) => ({ ...request, recipe: withRead(request.recipe, read) })),
  }));
  return {
    tone: "error",
    title: "The file cannot be read with these settings",
    text: `${messageOf(error)} The figures on screen are from earlier settings.`,
    actions: [...remedies, ...retry, back("Go back")],
  };
}
