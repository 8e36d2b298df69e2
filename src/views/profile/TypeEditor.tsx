import type { ReactNode } from "react";
import type { ColumnProfile } from "../../core/profile/types.ts";
import { describeCentury } from "../../core/values/date-survey.ts";
import { COLUMN_TYPES, type ColumnType, type DateFormat } from "../../core/values/types.ts";
import { useColumnSettings } from "../../state/hooks.ts";
import { changeColumn } from "../../state/recipe/column-edits.ts";
import { DATE_FORMATS, TYPE_LABELS } from "../ui/type-labels.ts";

const CENTURY_STARTS = [1800, 1900, 1910, 1920, 1930, 1950, 1970, 2000];

export function TypeEditor({ place, profile }: { place: number; profile: ColumnProfile | undefined }): ReactNode {
  const { type, dateFormat, centuryStart } = useColumnSettings(place) ?? {};
  const reading = profile?.reading;
  const setType = (chosen: string): void =>
    changeColumn(place, {
      type: (chosen || undefined) as ColumnType | undefined,
      dateFormat: undefined,
      centuryStart: undefined,
    });
  return (
    <>
      <h3>Type</h3>
      <select className="field" aria-label="Type" value={type ?? ""} onChange={({ target }) => setType(target.value)}>
        <option value="">{type || !reading ? "Detect" : `${TYPE_LABELS[reading.type]} (detected)`}</option>
        {COLUMN_TYPES.map((each) => (
          <option key={each} value={each}>
            {TYPE_LABELS[each]}
          </option>
        ))}
      </select>
      {(type === "date" || dateFormat || reading?.type === "date") && (
        <select
          className="field"
          aria-label="Date format"
          value={dateFormat ?? ""}
          onChange={({ target }) =>
            changeColumn(place, { dateFormat: (target.value || undefined) as DateFormat | undefined })
          }
        >
          <option value="">
            {reading?.isOrderGuessed || reading?.isOrderShown
              ? `${reading.isOrderGuessed ? "Guessed" : "Detected"}: ${DATE_FORMATS[reading.dateFormat]}`
              : "Detect the date format"}
          </option>
          {Object.entries(DATE_FORMATS).map(([format, label]) => (
            <option key={format} value={format}>
              {label}
            </option>
          ))}
        </select>
      )}
      {reading?.centuryStart !== undefined && (
        <select
          className="field"
          aria-label="Two-digit years"
          value={centuryStart ?? ""}
          onChange={({ target }) => changeColumn(place, { centuryStart: Number(target.value) || undefined })}
        >
          <option value="">
            {centuryStart
              ? "Detect the century"
              : `${reading.isCenturyGuessed ? "Guessed" : "Detected"}: ${describeCentury(reading.centuryStart)}`}
          </option>
          {[...new Set([...CENTURY_STARTS, centuryStart ?? reading.centuryStart])]
            .toSorted((a, b) => a - b)
            .map((start) => (
              <option key={start} value={start}>
                Years {describeCentury(start)}
              </option>
            ))}
        </select>
      )}
      {reading?.isCenturyGuessed && (
        <p className="hint" role="note">
          The years have two digits, so their century is a guess. Choose it to be sure.
        </p>
      )}
    </>
  );
}
