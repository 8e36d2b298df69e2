import { type ReactNode, useEffect, useState } from "react";
import { Group, Panel, Separator, usePanelRef } from "react-resizable-panels";
import type { PanelState } from "../../state/layout.ts";
import styles from "./split.module.css";

interface Props {
  id: string;
  /** Names the handle between the two. */
  label: string;
  orientation: "horizontal" | "vertical";
  /** That of the first panel, which is not rendered while it is collapsed. */
  state: PanelState;
  /** Pixels, or a percentage such as "50%". */
  defaultSize: number | string;
  minSizes: readonly [first: number, second: number];
  isDisabled?: boolean;
  onChange(change: Partial<PanelState>): void;
  children: readonly [first: ReactNode, second: ReactNode];
}

/** Two panels with a handle between them. A double click on it goes back to the default size. */
export function Split(props: Props): ReactNode {
  const { id, label, orientation, state, defaultSize, minSizes, isDisabled = false, onChange, children } = props;
  const panel = usePanelRef();
  const size = state.isCollapsed ? 0 : state.size === undefined ? defaultSize : `${state.size}%`;
  const [firstSize] = useState(size);
  useEffect(() => panel.current?.resize(size), [panel, size]);
  return (
    <Group
      orientation={orientation}
      disabled={isDisabled}
      className={styles.split}
      onLayoutChanged={(layout, { isUserInteraction }) => {
        if (isUserInteraction) onChange(layout[id] ? { size: layout[id], isCollapsed: false } : { isCollapsed: true });
      }}
    >
      <Panel
        id={id}
        panelRef={panel}
        className={styles.panel}
        collapsible
        defaultSize={firstSize}
        minSize={minSizes[0]}
      >
        {!state.isCollapsed && children[0]}
      </Panel>
      {!isDisabled && (
        <Separator
          className={styles.handle}
          aria-label={label}
          disableDoubleClick
          onDoubleClick={() => onChange({ size: undefined, isCollapsed: false })}
        />
      )}
      <Panel className={styles.panel} minSize={minSizes[1]}>
        {children[1]}
      </Panel>
    </Group>
  );
}
