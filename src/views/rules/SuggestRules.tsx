import { Sparkles } from "lucide-react";
import { type ReactNode, useState } from "react";
import { SuggestRulesDialog } from "./SuggestRulesDialog.tsx";

export function SuggestRules(): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button type="button" className="button small" onClick={() => setOpen(true)}>
        <Sparkles size={13} aria-hidden />
        Suggest rules from this file
      </button>
      {isOpen && <SuggestRulesDialog onClose={() => setOpen(false)} />}
    </>
  );
}
