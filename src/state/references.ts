import { looseName } from "../core/names.ts";
import type { Session } from "./session/session.ts";
import { activeFile, getState, type OpenFile, type State, useStore } from "./store.ts";

/** The open file that a `reference` rule names. The page knows no folders, so it goes by the end of the path. */
export function referenceFile(path: string, { files }: State = getState()): OpenFile | undefined {
  const name = path.split(/[/\\]/).at(-1)!;
  return (
    files.findLast(({ source }) => source.name === name) ??
    files.findLast(({ source }) => looseName(source.name) === looseName(name))
  );
}

/** The paths that the `reference` rules of the file on screen name. */
export const referencePaths = (state: State): string[] => [
  ...new Set(
    activeFile(state)?.result.request.recipe.rules?.flatMap((rule) => (rule.check === "reference" ? rule.file : [])),
  ),
];

export const unopenedLists = (state: State): string[] =>
  referencePaths(state).filter((path) => !referenceFile(path, state));

interface List {
  file: string;
  key: string;
  from: OpenFile | undefined;
  /** It changes when the list's file is opened again, or read in another way. */
  version: string | undefined;
}

/** The lists that a file's rules, and the rule in its editor, look values up in. */
function listsOf(session: Session, state: State): Map<string, List> {
  // In a comparison, the rules of the file on screen judge the other too.
  const judges = [session, state.tab === "compare" ? activeFile(state)?.session : undefined];
  const rules = [
    ...judges.flatMap((judge) => judge?.draft.request.recipe.rules ?? []),
    state.ruleForms[session.id]?.draft,
  ];
  const lists = new Map<string, List>();
  for (const rule of rules) {
    if (rule?.check !== "reference" || rule.key === "") continue;
    const { file, key } = rule;
    const from = referenceFile(file, state);
    lists.set(JSON.stringify([file, key]), {
      file,
      key,
      from,
      version: from && `${from.id} ${JSON.stringify(from.result.request.recipe.read)}`,
    });
  }
  return lists;
}

/** From now on, hands a session the lists that its rules need from the open files, and takes back those that close. */
export function followReferences(session: Session): void {
  const given = new Map<string, List>();
  let reading = 0;

  async function give(name: string, list: List): Promise<void> {
    const { file, key, from } = list;
    given.set(name, list);
    if (reading++ === 0) session.update({ isReadingLists: true });
    // Without values, the rule reports that it cannot be checked.
    const values = await from?.session
      .query("referenceList", { key, read: from.result.request.recipe.read })
      .catch(() => null);
    if (given.get(name) === list) {
      await session.query("setReference", { file, key, values: values ?? null }).catch(() => undefined);
      // The recipe is the same, but its figures are not.
      session.amend({ request: { ...session.draft.request } });
    }
    if (--reading === 0) session.update({ isReadingLists: false });
  }

  function follow(): void {
    if (session.state.status === "closed") return stop();
    for (const [name, list] of listsOf(session, getState()))
      if (given.get(name)?.version !== list.version) void give(name, list);
  }
  const stop = useStore.subscribe(follow);
  follow();
}
