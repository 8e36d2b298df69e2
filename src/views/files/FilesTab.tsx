import type { ReactNode } from "react";
import { useQuery } from "../../state/query/use-query.ts";
import { classes } from "../ui/classes.ts";
import { ColumnLineUp } from "./ColumnLineUp.tsx";
import { FileList } from "./FileList.tsx";
import styles from "./files.module.css";

export default function FilesTab(): ReactNode {
  const lineUp = useQuery("lineUp", {}, { isLive: true, keepsLast: true }).data;
  return (
    <div className={classes("panes", styles.files)}>
      {lineUp && (
        <>
          <FileList files={lineUp.files} columns={lineUp.columns} />
          <ColumnLineUp {...lineUp} />
        </>
      )}
    </div>
  );
}
