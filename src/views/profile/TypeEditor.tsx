import type { ReactNode } from "react";
import type { ColumnProfile } from "../../core/profile/types.ts";
import { COLUMN_TYPES, type ColumnType, type DateFormat } from "../../core/values/types.ts";
import { useColumnSettings } from "../../state/hooks.ts";
import { changeColumn } from "../../state/recipe/column-edits.ts";
import { DATE_FORMATS, TYPE_LABELS } from "../ui/type-labels.ts";

export function TypeEditor({ place, profile }: { place: number; profile: ColumnProfile | undefined }): ReactNode {
  const { type, dateFormat } = useColumnSettings(place) ?? {};
  const reading = profile?.reading;
  const setType = (chosen: string): void =>
    changeColumn(place, { type: (chosen || undefined) as ColumnType | undefined, dateFormat: undefined });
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
      {(type === "date" || dateFormat || reading?.isOrderGuessed) && (
        <select
          className="field"
          aria-label="Date format"
          value={dateFormat ?? ""}
          onChange={({ target }) =>
            changeColumn(place, { dateFormat: (target.value || undefined) as DateFormat | undefined })
          }
        >
          <option value="">
            {reading?.isOrderGuessed ? `Guessed: ${DATE_FORMATS[reading.dateFormat]}` : "Detect the date format"}
          </option>
          {Object.entries(DATE_FORMATS).map(([format, label]) => (
            <option key={format} value={format}>
              {label}
            </option>
          ))}
        </select>
      )}
    </>
  );
}
