import { describeCondition } from "../core/filter/wording.ts";
import type { Chip } from "../core/rows/chips.ts";
import { listed } from "../core/wording.ts";
import type { Description, RowOrder } from "../engine/types.ts";
import { CombinedFile } from "./intake/combined-file.ts";
import type { Session } from "./session/session.ts";
import { ALL_ROWS, fileById, getState, type OpenFile, setState, type State } from "./store.ts";

const fileOf = (session: Session): OpenFile => ({
  ...session.state,
  id: session.id,
  session,
  result: session.state.result!,
});

/** What a change of the shown file resets. Each file keeps its own filters, search and sort. */
function showing(id: number | null): Partial<State> {
  const { activeId, rowOrder, otherOrders, tab } = getState();
  const orders = activeId === null ? otherOrders : { ...otherOrders, [activeId]: rowOrder };
  return {
    activeId: id,
    shownColumn: null,
    soughtRow: null,
    rowOrder: (id !== null && orders[id]) || ALL_ROWS,
    otherOrders: orders,
    previewSteps: undefined,
    ...(tab === "files" && !(fileById(id)?.source instanceof CombinedFile) && { tab: "overview" }),
  };
}

/** A table that is read anew may have other columns in the same places. A condition names its column, and can follow it. Only limits need its type to stay. */
function outlastsReading({ focus }: Chip, before: Description | undefined, after: Description): boolean {
  const typeIn = (table?: Description) => table?.columns.find(({ name }) => name === focus.condition?.column)?.type;
  const hasLimits = (focus.condition?.min ?? focus.condition?.max) !== undefined;
  return focus.bin !== undefined || (typeIn(after) !== undefined && (!hasLimits || typeIn(after) === typeIn(before)));
}

/** What is left of the grid's order once its table has been read anew. */
function orderAfterReading(order: RowOrder, before: Description | undefined, after: Description): RowOrder {
  const stays = (column?: number): boolean =>
    column === undefined || before?.columns[column]?.name === after.columns[column]?.name;
  const chips = order.chips?.filter((chip) => outlastsReading(chip, before, after));
  const search = stays(order.search?.column) ? order.search : undefined;
  const sort = stays(order.sort?.column) ? order.sort : undefined;
  return chips || search !== order.search || sort !== order.sort ? { ...order, chips, search, sort } : order;
}

function tellOfRemoved(session: Session, chips: readonly Chip[]): void {
  const labels = chips.map(({ focus, label }) => `“${focus.condition ? describeCondition(focus.condition) : label}”`);
  const removed = chips.length > 1 ? `the filters ${listed(labels)} were` : `the filter ${labels[0]} was`;
  session.addToNotice(`The file is now read in another way, so ${removed} removed.`);
}

function copyToStore(session: Session): void {
  const { files, activeId, rowOrder, otherOrders } = getState();
  const [old, file] = [fileById(session.id), fileOf(session)];
  const [before, after] = [old?.result.description, file.result.description];
  const order = activeId === file.id ? rowOrder : (otherOrders[file.id] ?? ALL_ROWS);
  const left = before === after ? order : orderAfterReading(order, before, after);
  setState({
    files: files.map((each) => (each === old ? file : each)),
    ...(left !== order &&
      (activeId === file.id ? { rowOrder: left } : { otherOrders: { ...otherOrders, [file.id]: left } })),
  });
  const removed = order.chips?.filter((chip) => !left.chips!.includes(chip)) ?? [];
  if (removed.length > 0) tellOfRemoved(session, removed);
}

/** Shows a session that has loaded, in the place of `replaced` if that is given. */
export function addFile(session: Session, replaced: Session | undefined, view: Partial<State>): void {
  replaced?.close();
  const { files } = getState();
  const place = files.findIndex((file) => file.session === replaced);
  const file = fileOf(session);
  setState({ files: place < 0 ? [...files, file] : files.with(place, file), ...showing(file.id), ...view });
  session.subscribe(() => copyToStore(session));
}

export const showFile = (id: number): void => setState({ ...showing(id), message: null });

export function closeFile(id: number): void {
  fileById(id)?.session.close();
  const { files, activeId, stepForms, ruleForms, timelines, tab } = getState();
  const left = files.filter((file) => file.id !== id);
  setState({
    files: left,
    tab: tab === "compare" && left.length < 2 ? "overview" : tab,
    stepForms: { ...stepForms, [id]: undefined },
    ruleForms: { ...ruleForms, [id]: undefined },
    timelines: { ...timelines, [id]: undefined },
    ...(activeId === id && { ...showing(left.at(-1)?.id ?? null), message: null }),
  });
}
