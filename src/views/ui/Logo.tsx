import type { ReactNode } from "react";

export function Logo({ size }: { size: number }): ReactNode {
  return <img src={`${import.meta.env.BASE_URL}icon.svg`} width={size} height={size} alt="" />;
}
