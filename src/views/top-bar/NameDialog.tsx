import { type ReactNode, useEffect, useRef, useState } from "react";
import { isNameTaken } from "../../core/recipe/edit-contexts.ts";
import { Modal } from "../ui/Modal.tsx";

interface Props {
  title: string;
  initial: string;
  taken: readonly string[];
  onName(name: string): void;
  onClose(): void;
}

function NameForm({ initial, taken, onName, onClose }: Props): ReactNode {
  const [name, setName] = useState(initial);
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    input.current!.focus();
    input.current!.select();
  }, []);
  const isTaken = isNameTaken(taken, name);
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        onName(name.trim());
        onClose();
      }}
    >
      <p className="muted">
        What is the data for? A context is one use of the data, with its own weights and required columns.
      </p>
      <input
        ref={input}
        type="text"
        className="field"
        aria-label="Name"
        placeholder="Demand forecast"
        aria-invalid={isTaken}
        value={name}
        onChange={(event) => setName(event.target.value)}
      />
      <div className="actions">
        <span className="spacer muted">{isTaken && "Another context has this name."}</span>
        <button type="submit" className="button primary" disabled={isTaken || name.trim() === ""}>
          Save
        </button>
      </div>
    </form>
  );
}

export function NameDialog(props: Props): ReactNode {
  return (
    <Modal title={props.title} width={400} onClose={props.onClose}>
      <NameForm {...props} />
    </Modal>
  );
}
