import { type ReactNode, useEffect, useState } from "react";

const THEMES = ["system", "light", "dark"] as const;
type Theme = (typeof THEMES)[number];

const NAMES: Record<Theme, string> = { system: "System theme", light: "Light theme", dark: "Dark theme" };

function themeOf(name: unknown): Theme {
  return THEMES.find((theme) => theme === name) ?? "system";
}

/** Each page's head applies the remembered theme before anything is drawn. */
export function ThemeSwitch(): ReactNode {
  const [theme, setTheme] = useState(() => themeOf(document.documentElement.dataset.theme));
  useEffect(() => {
    document.documentElement.dataset.theme = theme;
    const followOtherTabs = ({ key, newValue }: StorageEvent): unknown =>
      key === "theme" && setTheme(themeOf(newValue));
    window.addEventListener("storage", followOtherTabs);
    return () => window.removeEventListener("storage", followOtherTabs);
  }, [theme]);
  function choose(name: string): void {
    setTheme(themeOf(name));
    // Where storage is denied, the choice lasts as long as the page.
    try {
      localStorage.theme = name;
    } catch {}
  }
  return (
    <span className="theme-switch" title={NAMES[theme]}>
      <svg viewBox="0 0 20 20" aria-hidden="true">
        <circle cx="10" cy="10" r="7" fill="none" stroke="currentColor" strokeWidth="1.5" />
        <path d="M10 3a7 7 0 0 1 0 14z" fill="currentColor" />
      </svg>
      <select aria-label="Theme" value={theme} onChange={(event) => choose(event.target.value)}>
        {THEMES.map((name) => (
          <option key={name} value={name}>
            {NAMES[name]}
          </option>
        ))}
      </select>
    </span>
  );
}
