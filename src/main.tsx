import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { keepOffline } from "./state/storage/offline.ts";
import "./views/ui/theme.css";
import "./views/ui/controls.css";
import "./views/ui/layout.css";
import { App } from "./views/App.tsx";

// In a browser that is too old, public/check-browser.js has removed it.
const root = document.querySelector("#root");
if (root) {
  if (import.meta.env.PROD) keepOffline();
  createRoot(root).render(
    <StrictMode>
      <App />
    </StrictMode>,
  );
}
