import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { startAnswering } from "./state/answering.ts";
import "./views/ui/theme.css";
import "./views/ui/controls.css";
import { App } from "./views/App.tsx";

startAnswering();
createRoot(document.querySelector("#root")!).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
