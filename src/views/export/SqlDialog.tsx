import { type ReactNode, useDeferredValue, useState } from "react";
import { saveSql, type SqlRequest } from "../../state/export/documents.ts";
import { baseName } from "../../state/export/rows.ts";
import { useFile, useIsSummary } from "../../state/hooks.ts";
import { useQuery } from "../../state/query/use-query.ts";
import { closeDialog } from "../../state/store.ts";
import { Modal } from "../ui/Modal.tsx";
import { Segments } from "../ui/Segments.tsx";
import styles from "./export.module.css";

export function SqlDialog(): ReactNode {
  const source = useFile((file) => file.source);
  const isSummary = useIsSummary();
  const [request, setRequest] = useState<SqlRequest>({
    job: "clean",
    input: isSummary ? "data" : source.name,
    output: `${baseName(source)}-clean`,
  });
  const { data: sql, error } = useQuery("sparkSql", useDeferredValue(request), { isLive: true, showsError: true });
  const [copied, setCopied] = useState<string>();
  const place = (key: "input" | "output", label: string): ReactNode => (
    <label className="labelled spacer">
      {label}
      <input
        className="field"
        type="text"
        spellCheck={false}
        value={request[key]}
        onChange={({ target }) => setRequest({ ...request, [key]: target.value })}
      />
    </label>
  );
  return (
    <Modal title="Spark SQL" width={780} onClose={closeDialog}>
      <div>
        <Segments<SqlRequest["job"]>
          label="What the SQL does"
          value={request.job}
          options={[
            ["clean", "Run the steps"],
            ["score", "Count missing-value patterns"],
          ]}
          onChange={(job) => setRequest({ ...request, job })}
        />
      </div>
      <div className="inline">
        {place("input", "Input: a file, folder or URI that Spark can read")}
        {request.job === "clean" && place("output", "Output: a folder that does not exist yet")}
      </div>
      <div className={styles.sqlText}>
        {error ? (
          <p className="pane-note" role="alert">
            {error}
          </p>
        ) : (
          <textarea className="field" aria-label="SQL" readOnly wrap="off" value={sql ?? ""} />
        )}
      </div>
      <div className="actions">
        <span className="muted hint spacer">
          For spark-sql -f. The input must have this file's columns, saved the same way.
        </span>
        <button
          type="button"
          className="button"
          disabled={!sql || !navigator.clipboard}
          onClick={() => void navigator.clipboard.writeText(sql!).then(() => setCopied(sql))}
        >
          {sql && copied === sql ? "Copied" : "Copy"}
        </button>
        <button type="button" className="button primary" disabled={!sql} onClick={() => saveSql(request, sql!)}>
          Download
        </button>
      </div>
    </Modal>
  );
}
