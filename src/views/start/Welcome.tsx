import { FileUp, Folder, Globe, Landmark, Lock, ScrollText, ShoppingCart, Users } from "lucide-react";
import type { ReactNode } from "react";
import { withIntake } from "../../state/intake/on-demand.ts";
import { useStore } from "../../state/store.ts";
import { classes } from "../ui/classes.ts";
import { Logo } from "../ui/Logo.tsx";
import { PageMessage } from "../ui/Message.tsx";
import { chooseDataFile } from "./FileIntake.tsx";
import { StoredRecipes } from "./StoredRecipes.tsx";
import { askForLinks } from "./LinkDialog.tsx";
import { LoadingCard } from "./LoadingCard.tsx";
import styles from "./start.module.css";

export function Welcome(): ReactNode {
  const isLoading = useStore((state) => state.loading !== null);
  const waitingRecipe = useStore((state) => state.waitingRecipe?.name);
  return (
    <main className={styles.welcome}>
      <header>
        <h1>
          <Logo size={30} /> Lacuna
        </h1>
        <p>Find missing and wrong values, repair them, and compare deliveries.</p>
      </header>

      {isLoading ? (
        <div className={classes(styles.dropZone, styles.busy)}>
          <LoadingCard />
        </div>
      ) : (
        <button type="button" className={styles.dropZone} onClick={chooseDataFile}>
          <FileUp size={28} strokeWidth={1.5} aria-hidden />
          <strong>Drop a file here, or click to choose one</strong>
          <span className="muted">CSV, TSV, Excel, JSON or Parquet, zipped or not. You can paste cells, too.</span>
        </button>
      )}
      <PageMessage />

      <div className={styles.starters}>
        <button
          type="button"
          className={classes(styles.starter, "card")}
          onClick={() => withIntake((intake) => intake.openCustomersSample())}
        >
          <Users size={18} aria-hidden />
          <strong>Try the messy sample</strong>
          <span className="muted">Made-up customers, with problems to fix</span>
        </button>
        <button
          type="button"
          className={classes(styles.starter, "card")}
          onClick={() => withIntake((intake) => intake.openRetailSample())}
        >
          <ShoppingCart size={18} aria-hidden />
          <strong>Try the retail sample</strong>
          <span className="muted">Made-up sales, with gaps to find</span>
        </button>
        <button
          type="button"
          className={classes(styles.starter, "card")}
          onClick={() => withIntake((intake) => intake.openContractsSample())}
        >
          <Landmark size={18} aria-hidden />
          <strong>Try the contracts sample</strong>
          <span className="muted">Made-up open data, with metadata to score</span>
        </button>
        <button
          type="button"
          className={classes(styles.starter, "card")}
          aria-haspopup="dialog"
          onClick={() => askForLinks()}
        >
          <Globe size={18} aria-hidden />
          <strong>Open from a link</strong>
          <span className="muted">A Socrata open-data portal, or a data file</span>
        </button>
        <button
          type="button"
          className={classes(styles.starter, "card")}
          onClick={() => withIntake((intake) => intake.chooseFolder())}
        >
          <Folder size={18} aria-hidden />
          <strong>Open a folder</strong>
          <span className="muted">Many files as one table, or two compared</span>
        </button>
        <button
          type="button"
          className={classes(styles.starter, "card")}
          onClick={() => withIntake((intake) => intake.chooseRecipeFile())}
        >
          <ScrollText size={18} aria-hidden />
          <strong className="clipped">{waitingRecipe ?? "Open a recipe"}</strong>
          <span className="muted">
            {waitingRecipe ? "Ready: it applies to the file you open next" : "Repeat earlier choices on a new file"}
          </span>
        </button>
      </div>
      <StoredRecipes />

      <p className={classes(styles.promise, "muted")}>
        <Lock size={13} aria-hidden /> Nothing is uploaded. Your file is read in this tab and never leaves it.
      </p>
    </main>
  );
}
