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
        Markers and conditions are fixed in a summary. To change them, edit the recipe and count the data again.
      </p>
    </>
  );
}
