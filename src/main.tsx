import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { keepOffline } from "./state/storage/offline.ts";
import "./views/ui/theme.css";
import "./views/ui/controls.css";
import "./views/ui/layout.css";
import { App } from "./views/App.tsx";

if (import.meta.env.PROD) keepOffline();
createRoot(document.querySelector("#root")!).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
