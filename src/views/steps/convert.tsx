import type { ReactNode } from "react";
import type { Convert } from "../../core/steps/convert.ts";
import type { DateFormat } from "../../core/values/types.ts";
import { formatCount, quoted } from "../../core/wording.ts";
import { useQuery } from "../../state/query/use-query.ts";
import { Choice } from "../ui/fields.tsx";
import { changesCells, ColumnField, Columns, lacksColumn, Where, WhereField } from "./parts.tsx";
import type { EditorProps, StepView } from "./step-view.ts";
import styles from "./steps.module.css";

const TARGETS = [
  ["number", "numbers, as 1234.5"],
  ["date", "dates, as 2024-03-31"],
  ["boolean", "true and false"],
] as const;

const FORMAT_LABELS: Record<DateFormat, string> = {
  "day-first": "day first",
  "month-first": "month first",
  "year-first": "year first",
  "epoch-seconds": "seconds since 1970",
  "epoch-millis": "milliseconds since 1970",
  "excel-serial": "spreadsheet day numbers",
};

const FORMATS = [["", "as the column shows"], ...Object.entries(FORMAT_LABELS)] as [DateFormat | "", string][];

const LONG_DATE = new Intl.DateTimeFormat("en-GB", { dateStyle: "long", timeZone: "UTC" });

/** Asks which way is meant, when the dates can be read in several. */
function DateChoice({
  form: { draft },
  before,
  setKeys,
  children,
}: EditorProps<Convert> & { children: ReactNode }): ReactNode {
  const isOpen = draft.to === "date" && !draft.dateFormat;
  const { data, isBusy } = useQuery("ambiguousDate", isOpen ? { steps: before, column: draft.column } : undefined, {
    showsError: true,
  });
  if (!data) return isBusy ? <p className="muted">Reading dates…</p> : children;
  return (
    <>
      <p role="status">These dates can be read in more than one way. Which day is {quoted(data.text)}?</p>
      <div className={styles.choices}>
        {data.readings.map(({ dateFormat, date }) => (
          <button
            key={dateFormat}
            type="button"
            className="button"
            onClick={({ currentTarget }) => {
              // This button goes away, and the keyboard must not lose its place.
              currentTarget.form!.querySelector<HTMLElement>("[type=submit]")!.focus();
              setKeys({ dateFormat });
            }}
          >
            {LONG_DATE.format(new Date(date.slice(0, 10)))} <span className="muted">{FORMAT_LABELS[dateFormat]}</span>
          </button>
        ))}
      </div>
    </>
  );
}

export const convertView: StepView<Convert> = {
  label: "Convert numbers or dates",
  describeEffect: (effect) =>
    changesCells(effect) + (effect.skipped?.count ? `, cannot read ${formatCount(effect.skipped.count)}` : ""),
  Title: ({ step: { column, to, dateFormat, where } }) => (
    <>
      Convert <Columns names={[column]} /> to {to === "boolean" ? "true and false" : `${to}s`}
      {dateFormat && `, read as ${FORMAT_LABELS[dateFormat]}`}
      <Where filter={where} />
    </>
  ),
  editor: {
    help: "Every value gets one plain spelling. A cell that cannot be read stays as it is.",
    unfinished: lacksColumn,
    Remedy: DateChoice,
    Form: (props) => {
      const [{ draft }, { setKeys }] = [props.form, props];
      return (
        <div className="form-grid">
          <ColumnField {...props} />
          <Choice
            label="Convert to"
            value={draft.to}
            options={TARGETS}
            onChange={(to) => setKeys({ to, dateFormat: undefined })}
          />
          {draft.to === "date" && (
            <Choice
              label="Read dates"
              value={draft.dateFormat ?? ""}
              options={FORMATS}
              onChange={(format) => setKeys({ dateFormat: format || undefined })}
            />
          )}
          <WhereField {...props} />
        </div>
      );
    },
  },
};
