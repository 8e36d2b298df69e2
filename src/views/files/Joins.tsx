import { X } from "lucide-react";
import { type FormEvent, type ReactNode, useState } from "react";
import { withAlias, withoutAlias } from "../../core/combine/edit-recipe.ts";
import type { Rename } from "../../core/combine/renames.ts";
import type { Recipe } from "../../core/recipe/schema.ts";
import { plural } from "../../core/wording.ts";
import type { LineUp } from "../../engine/queries/parts.ts";
import { useRecipe } from "../../state/hooks.ts";
import { editRecipe } from "../../state/recipe/edits.ts";
import { activeSession } from "../../state/store.ts";
import { IconButton } from "../ui/IconButton.tsx";
import { Modal } from "../ui/Modal.tsx";
import styles from "./files.module.css";

function editAliases(change: (recipe: Recipe) => Recipe): void {
  editRecipe(change);
  // The columns that a later change of read settings starts from are others now.
  activeSession().amend({ header: undefined });
}

/** The later name stays, since the next delivery will have it. */
const join = (pairs: readonly Pick<Rename, "from" | "to">[]): void =>
  editAliases((recipe) => pairs.reduce((joined, { from, to }) => withAlias(joined, to, from), recipe));

export function Renames({ renames }: { renames: readonly Rename[] }): ReactNode {
  if (renames.length === 0) return null;
  return (
    <div className={styles.renames}>
      <p className="inline">
        <strong className="spacer">
          {plural(renames.length, "column seems", "columns seem")} to have been renamed
        </strong>
        {renames.length > 1 && (
          <button type="button" className="button small primary" onClick={() => join(renames)}>
            Join all
          </button>
        )}
      </p>
      <ul aria-label="Likely renames">
        {renames.map(({ from, to }) => (
          <li key={from} className="inline">
            <span className="spacer">
              {from} <span className="muted">→</span> {to}
            </span>
            <button
              type="button"
              className="button small"
              aria-label={`Join ${from} and ${to}`}
              onClick={() => join([{ from, to }])}
            >
              Join
            </button>
          </li>
        ))}
      </ul>
    </div>
  );
}

export function Aliases(): ReactNode {
  const columns = useRecipe((recipe) => recipe.columns);
  const pairs = columns?.flatMap(({ name, aliases = [] }) => aliases.map((alias) => ({ name, alias }))) ?? [];
  if (pairs.length === 0) return null;
  return (
    <>
      <h3>Joined</h3>
      <ul className={styles.aliases} aria-label="Joined columns">
        {pairs.map(({ name, alias }) => (
          <li key={`${alias}\n${name}`} className="chip">
            <span className="clipped">
              {alias} → {name}
            </span>
            <IconButton
              icon={X}
              label={`Separate ${alias} from ${name}`}
              small
              onClick={() => editAliases((recipe) => withoutAlias(recipe, name, alias))}
            />
          </li>
        ))}
      </ul>
    </>
  );
}

type Props = Pick<LineUp, "columns" | "files">;

function JoinDialog({ columns, files, partial, onClose }: Props & { partial: number[]; onClose(): void }): ReactNode {
  const [from, setFrom] = useState(partial[0]!);
  const [wanted, setWanted] = useState<number>();
  // A file that has both would have two cells for one column.
  const partners = partial.filter((other) => files.every(({ headers }) => !headers[from] || !headers[other]));
  const to = partners.find((each) => each === wanted) ?? partners[0];
  const submit = (event: FormEvent): void => {
    event.preventDefault();
    join([{ from: columns[from]!, to: columns[to!]! }]);
    onClose();
  };
  const select = (value: number | undefined, options: number[], onChange: (column: number) => void): ReactNode => (
    <select className="field" value={value} onChange={({ target }) => onChange(Number(target.value))}>
      {options.map((column) => (
        <option key={column} value={column}>
          {columns[column]}
        </option>
      ))}
    </select>
  );
  return (
    <Modal title="Join two columns" width={420} onClose={onClose}>
      <form className="stack" onSubmit={submit}>
        <label className="labelled">The column {select(from, partial, setFrom)}</label>
        <label className="labelled">
          is another name for {select(to, partners, setWanted)}
          <small>
            {to === undefined
              ? "Every other column shares a file with it, so none can be joined to it."
              : "This name stays. Only columns that share no file can be joined."}
          </small>
        </label>
        <div className="actions">
          <button type="submit" className="button primary" disabled={to === undefined}>
            Join
          </button>
        </div>
      </form>
    </Modal>
  );
}

export function JoinByHand({ columns, files }: Props): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const partial = [...columns.keys()].filter((column) => files.some(({ headers }) => headers[column] === null));
  if (partial.length < 2) return null;
  return (
    <>
      <button type="button" className="link" aria-haspopup="dialog" onClick={() => setOpen(true)}>
        Join two columns…
      </button>
      {isOpen && <JoinDialog columns={columns} files={files} partial={partial} onClose={() => setOpen(false)} />}
    </>
  );
}
