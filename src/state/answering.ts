import { isCancelled, LacunaError } from "../core/errors.ts";
import { withFillsOff } from "../core/steps/edit-steps.ts";
import { indexKey } from "../engine/tables/read-key.ts";
import type { Request } from "../engine/types.ts";
import { splitDraft } from "./choose-draft.ts";
import { amendRecipe, takeBackTo } from "./editing.ts";
import { analyse } from "./insight.ts";
import { columnsKeyOf, keptRecipes } from "./kept-recipes.ts";
import { newestWins } from "./newest-wins.ts";
import { reportFailure } from "./opening.ts";
import { foreseenSummary } from "./sliding.ts";
import {
  activeFile,
  type Answer,
  changeRowOrder,
  draftOf,
  fileById,
  getState,
  type OpenFile,
  showMessage,
  updateFile,
  useStore,
} from "./store.ts";

/** What has been asked of one file's worker, and stored for it. */
interface Requests {
  summaries: ReturnType<typeof newestWins>;
  details: ReturnType<typeof newestWins>;
  asked: Request;
  detailed?: Answer;
  /** The hurried question whose fills have been asked for since. */
  completed?: Request | undefined;
  /** Opening a file stores nothing: only an edit does. */
  kept: Request;
}

/** If a move waited for the reply to the one before, one late reply would make every later one a frame late. */
const OVERLAPPING_MOVES = 2;

const requestsByClient = new WeakMap<OpenFile["client"], Requests>();
let toldOfStorage = false;

/** The parts of a recipe that take a pass over the file, and so can be slow or fail. */
const passesKey = ({ recipe }: Request): string =>
  indexKey(recipe) + JSON.stringify(recipe.steps?.filter(({ op }) => op === "fill") ?? []);

function show(id: number, answer: Omit<Answer, "hurried">, sent: Request): void {
  const file = fileById(id);
  if (!file || answer.revision < file.answer.revision) return;
  // A focus names columns by place, and a table that is read anew may have others there.
  if (answer.description !== file.answer.description && getState().activeId === id && getState().rowOrder.focus)
    changeRowOrder({ focus: undefined });
  const hurried = answer.summary.steps.some(({ isStale }) => isStale) ? sent : undefined;
  updateFile(id, {
    answer: { ...answer, hurried },
    settled: hurried ? file.settled : answer.question,
    rereading: undefined,
  });
}

async function summarize({ id, client }: OpenFile, question: Request, revision: number): Promise<void> {
  const { answer: known, settled } = fileById(id) ?? {};
  if (!known || !settled || revision < known.revision) return;
  const sent = { ...question, isHurried: getState().dragging };
  try {
    const { summary, description = known.description } = await client.call((service) =>
      service.summarize(sent, known.description.key),
    );
    show(id, { question, revision, description, summary }, sent);
  } catch (error) {
    updateFile(id, { rereading: undefined });
    if (isCancelled(error) || reportFailure(id, error)) return;
    if (getState().activeId === id)
      recover(question, settled, error instanceof LacunaError && error.code === "bad-step");
  }
}

/** After settings or steps have failed on the active file: its work goes back to what it was. */
function recover(failed: Request, settled: Request, isStepFault: boolean): void {
  const { files, message } = getState();
  const file = activeFile()!;
  if (
    files.some(
      (other) => other.draftId === file.draftId && passesKey(other.settled) === passesKey(failed) && other !== file,
    )
  ) {
    // They work on another file, which must not lose them.
    splitDraft(settled);
    if (message)
      showMessage({
        ...message,
        text: `${message.text} This file keeps its earlier recipe, and no longer shares one.`,
      });
  } else if (isStepFault && indexKey(failed.recipe) !== indexKey(settled.recipe)) {
    // How the file is read comes first, or a fill would bar the way to correcting it.
    amendRecipe(withFillsOff);
    if (message) showMessage({ ...message, text: `${message.text} The fills are switched off.` });
  } else if (draftOf(file).past.some(({ recipe }) => recipe === settled.recipe)) takeBackTo(settled);
}

async function detail({ id, client, answer: { question, revision } }: OpenFile): Promise<void> {
  try {
    updateFile(id, { details: { revision, values: await client.call((service) => service.details(question)) } });
  } catch (error) {
    reportFailure(id, error);
  }
}

function keep({ source, detectedNames }: OpenFile, question: Request): void {
  const isEmpty = Object.keys(question.recipe).length === 1;
  if (
    keptRecipes.keep({ fileName: source.name, columnsKey: columnsKeyOf(detectedNames) }, isEmpty ? null : question) ||
    toldOfStorage
  )
    return;
  toldOfStorage = true;
  showMessage({
    tone: "error",
    text: "This browser's storage is full or blocked, so a reload would lose the recipe. Save it from Export.",
  });
}

function follow(): void {
  const { edits, dragging } = getState();
  const file = activeFile();
  if (!file) return;
  const { question } = draftOf(file);
  const requests = requestsByClient.get(file.client) ?? {
    summaries: newestWins(),
    details: newestWins(),
    asked: file.answer.question,
    kept: file.answer.question,
  };
  requestsByClient.set(file.client, requests);

  const owesFills = !dragging && file.answer.hurried !== undefined && file.answer.hurried !== requests.completed;
  if ((question !== requests.asked || owesFills) && !file.broken) {
    const outdatesReading = passesKey(question) !== passesKey(requests.asked) || file.rereading !== undefined;
    if (owesFills) requests.completed = file.answer.hurried;
    requests.asked = question;
    if (outdatesReading) file.client.call((service) => service.cancelReading(question.recipe)).catch(() => undefined);
    const isMove = dragging && !outdatesReading;
    const summary = isMove && foreseenSummary(file, question);
    if (summary) {
      const { description } = file.answer;
      return show(file.id, { question, revision: edits, description, summary }, { ...question, isHurried: true });
    }
    requests.summaries(() => summarize(file, question, edits), isMove ? OVERLAPPING_MOVES : 1);
  }
  const isAnswered = question === file.answer.question && !file.answer.hurried;
  if (!dragging && isAnswered && requests.detailed !== file.answer && !file.broken) {
    requests.detailed = file.answer;
    requests.details(() => detail(file));
  }
  if (
    file.details &&
    file.insight?.key !== file.answer.description.key &&
    !file.isStopped &&
    !file.broken &&
    !file.answer.description.countedUnder
  )
    void analyse(file);
  // Only a recipe that the file can be read under is kept, or the file would fail each time it is opened.
  const isSound = (): boolean => isAnswered || passesKey(question) === passesKey(file.settled);
  if (!dragging && requests.kept !== question && isSound()) {
    requests.kept = question;
    keep(file, question);
  }
}

/** From now on, the active file's figures and its kept recipe follow every edit. */
export const startAnswering = (): (() => void) => useStore.subscribe(follow);

export function cancelRereading(): void {
  const file = activeFile();
  if (!file) return;
  takeBackTo(file.settled);
  // After a drag the steps may be the same ones, which an edit would not stop.
  file.client.call((service) => service.cancelReading()).catch(() => undefined);
}
