import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { startAnswering } from "./state/answering.ts";
import { keepOffline } from "./state/offline.ts";
import "./views/ui/theme.css";
import "./views/ui/controls.css";
import "./views/ui/layout.css";
import { App } from "./views/App.tsx";

startAnswering();
if (import.meta.env.PROD) keepOffline();
createRoot(document.querySelector("#root")!).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
