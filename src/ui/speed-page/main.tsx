import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { seekIsolation } from "../isolation";
import { SpeedPage } from "./speed-page";
import "./speed.css";

seekIsolation();
createRoot(document.getElementById("root") as HTMLElement).render(
  <StrictMode>
    <SpeedPage />
  </StrictMode>,
);
