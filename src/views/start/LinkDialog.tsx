import { type FormEvent, type ReactNode, useState } from "react";
import { withIntake } from "../../state/intake/on-demand.ts";
import { setState } from "../../state/store.ts";
import { Modal } from "../ui/Modal.tsx";

const close = (): void => setState({ linkText: null });

export const askForLinks = (linkText = ""): void => setState({ linkText });

export function LinkDialog({ firstText }: { firstText: string }): ReactNode {
  const [text, setText] = useState(firstText);
  const [token, setToken] = useState("");
  const [fault, setFault] = useState<string>();
  const submit = (event: FormEvent): void => {
    event.preventDefault();
    withIntake(({ openLinks }) => {
      const found = openLinks(text, token);
      if (found) setFault(found);
      else close();
    });
  };
  return (
    <Modal title="Open from a link" width={560} onClose={close}>
      <form className="stack" onSubmit={submit}>
        <label className="labelled">
          Links, one on each line
          <textarea
            className="field"
            rows={4}
            autoFocus
            required
            spellCheck={false}
            placeholder="https://www.datos.gov.co/d/jbjy-vk9h"
            value={text}
            aria-invalid={fault !== undefined}
            onChange={({ target }) => setText(target.value)}
          />
          <small>Any page of a data set on a Socrata portal, or the address of a data file.</small>
        </label>
        <label className="labelled">
          App token (optional)
          <input
            className="field"
            type="password"
            autoComplete="off"
            value={token}
            onChange={({ target }) => setToken(target.value)}
          />
          <small>Raises a portal's limit on requests. It goes to the first portal above alone, and is not saved.</small>
        </label>
        {fault && (
          <p className="danger-text" role="alert">
            {fault}
          </p>
        )}
        <div className="actions">
          <span className="muted hint spacer">The data comes straight from its host to this tab.</span>
          <button type="submit" className="button primary">
            Fetch
          </button>
        </div>
      </form>
    </Modal>
  );
}
