import { useVirtualizer } from "@tanstack/react-virtual";
import { type KeyboardEvent, type ReactNode, useId, useRef, useState } from "react";
import { equalityKey, TEXT_READING } from "../../core/filter/compare.ts";
import type { ValueOrder } from "../../core/filter/count-values.ts";
import { onlyList } from "../../core/rows/chips.ts";
import { trimBlanks } from "../../core/values/white-space.ts";
import { formatCount, plural } from "../../core/wording.ts";
import { addChip, chipsOf, focusOn, removeChips } from "../../state/focus.ts";
import { type GridColumn, useGridTable } from "../../state/grid-columns.ts";
import { useFile } from "../../state/hooks.ts";
import { useCounted } from "../../state/query/stage.ts";
import { useQuery } from "../../state/query/use-query.ts";
import { useStore } from "../../state/store.ts";
import { within } from "../rows/keys.ts";
import { classes } from "../ui/classes.ts";
import { Segments } from "../ui/Segments.tsx";
import { Waiting } from "../ui/Waiting.tsx";
import { MergeValues } from "./MergeValues.tsx";
import styles from "./values.module.css";
import { ValueText } from "./ValueText.tsx";

const ROW_PX = 26;
const PAGE = 100;
const ORDERS = [
  ["commonest", "Commonest"],
  ["rarest", "Rarest"],
  ["name", "By name"],
] as const;
const MOVES: Record<string, number> = {
  ArrowDown: 1,
  ArrowUp: -1,
  PageDown: 10,
  PageUp: -10,
  Home: -Infinity,
  End: Infinity,
};

function Values({ place: column, firstName: name, name: shownName }: GridColumn): ReactNode {
  const [search, setSearch] = useState("");
  const [order, setOrder] = useState<ValueOrder>("commonest");
  const [page, setPage] = useState(0);
  const [cursor, setCursor] = useState(0);
  const [scroller, id] = [useRef<HTMLDivElement>(null), useId()];
  const counted = useCounted();
  const { data, error, isBusy, progress } = useQuery(
    "columnValues",
    { column, search, order, ...counted.args, start: Math.max(0, page - 1) * PAGE, end: (page + 2) * PAGE },
    { keepsLast: true, showsError: true, delayMs: 60 },
  );
  const total = data?.total ?? 0;
  const list = useVirtualizer({
    count: total,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_PX,
    overscan: 6,
    onChange: ({ range }) => setPage(Math.floor((range?.startIndex ?? 0) / PAGE)),
  });

  const chip = useStore((state) => chipsOf(state).find(({ focus }) => onlyList(focus.condition, name, "in")));
  const ticked = chip?.focus.condition?.in ?? [];
  const keyOf = equalityKey(data?.reading ?? TEXT_READING);
  const tickedKeys = new Set(ticked.map(keyOf));
  const valueAt = (place: number) => data?.values[place - data.start];
  const untickAll = (): void => removeChips((each) => each === chip);

  const toggle = (place: number): void => {
    const text = valueAt(place)?.text;
    if (text === undefined) return;
    const others = ticked.filter((value) => !Object.is(keyOf(value), keyOf(text)));
    const values = others.length < ticked.length ? others : [...ticked, trimBlanks(text)];
    setCursor(place);
    if (values.length === 0) untickAll();
    else addChip({ condition: { column: name, in: values } });
  };
  const moveTo = (place: number): void => {
    const next = within(place, total);
    setCursor(next);
    list.scrollToIndex(next);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === " " || event.key === "Enter") toggle(cursor);
    else if (event.key in MOVES) moveTo(cursor + MOVES[event.key]!);
    else return;
    event.preventDefault();
  };

  // One tick stands for all spellings of a value, such as those with outer spaces.
  const listed = data?.values.map(({ text }) => text).filter((text) => tickedKeys.has(keyOf(text))) ?? [];
  const unlisted = ticked.map(String).filter((value) => !listed.some((text) => keyOf(text) === keyOf(value)));
  const spellings = order === "rarest" ? [...listed.toReversed(), ...unlisted] : [...listed, ...unlisted];

  const items = list.getVirtualItems().filter(({ index }) => valueAt(index));
  return (
    <div className={styles.values}>
      <div className={styles.tools}>
        <input
          type="search"
          className="field small"
          aria-label="Search the values"
          placeholder="Search the values"
          value={search}
          onChange={({ target }) => {
            setSearch(target.value);
            moveTo(0);
          }}
        />
        <Segments
          label="Order of values"
          value={order}
          options={ORDERS}
          onChange={(chosen) => {
            setOrder(chosen);
            moveTo(0);
          }}
        />
      </div>
      {error && <p className="danger-text">{error}</p>}
      {!data && !error && <Waiting />}
      <div
        ref={scroller}
        className={styles.list}
        hidden={total === 0}
        role="listbox"
        tabIndex={0}
        aria-label={`Every value of ${shownName}`}
        aria-multiselectable
        aria-busy={isBusy}
        aria-activedescendant={items.some(({ index }) => index === cursor) ? id + cursor : undefined}
        onKeyDown={onKeyDown}
      >
        <div style={{ height: list.getTotalSize() }}>
          {items.map(({ index, start }) => {
            const { text, count } = valueAt(index)!;
            return (
              <div
                key={index}
                id={id + index}
                className={classes(styles.value, index === cursor && styles.cursor)}
                style={{ top: start, height: ROW_PX }}
                role="option"
                aria-selected={tickedKeys.has(keyOf(text))}
                aria-setsize={total}
                aria-posinset={index + 1}
                onClick={() => toggle(index)}
              >
                <ValueText text={text} /> <span className="muted digits">{formatCount(count)}</span>
              </div>
            );
          })}
        </div>
      </div>
      {data && (
        <div className="inline">
          <span className="muted hint spacer" role="status">
            {progress ? `${progress.task}…` : plural(total, "value")}
            {counted.label && ` · ${counted.label}`}
            {data.unlisted > 0 &&
              `. The list is cut: it leaves out the later values of ${plural(data.unlisted, "cell")}, which a search still finds.`}
          </span>
          {data.missing > 0 && (
            <button
              type="button"
              className="link"
              title="Show these rows"
              onClick={() => focusOn({ condition: { column: name, present: false } })}
            >
              {formatCount(data.missing)} missing
            </button>
          )}
          {chip && (
            <button type="button" className="link" onClick={untickAll}>
              Untick all
            </button>
          )}
        </div>
      )}
      {spellings.length > 1 && <MergeValues column={shownName} texts={spellings} onMerge={untickAll} />}
    </div>
  );
}

/** Every value of a column, with ticks that filter the grid. */
export function ValueList({ column }: { column: number }): ReactNode {
  const [file, shown] = [useFile(({ id }) => id), useGridTable().columns[column]];
  return shown && <Values key={`${file} ${shown.firstName}`} {...shown} />;
}
