/** A chart that fills its figure. Ours bring their own keyboard control and names, so Recharts' are off. */
export const FILL_FIGURE = { responsive: true, width: "100%", height: "100%", accessibilityLayer: false } as const;
