import type { ReactNode } from "react";
import { listed, quoted } from "../../core/wording.ts";

/** In a summary, where the cells that would have to be counted again are gone. */
export function FixedMarkers({ markers }: { markers: readonly string[] }): ReactNode {
  return (
    <>
      <p>
        Empty cells were counted as missing
        {markers.length > 0 && `, and so were ${listed(markers.map(quoted), markers.length, 40)}`}.
      </p>
      <p className="muted">
        A summary cannot change what counts as missing or where a column applies. Edit the recipe, and summarize the
        data again.
      </p>
    </>
  );
}
