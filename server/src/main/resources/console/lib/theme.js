/** Light or dark: the system's choice, until the person makes their own. */

const SLOT = "padron.theme";

export function applyTheme() {
  document.documentElement.dataset.theme = localStorage.getItem(SLOT) ?? "system";
}

export function switchTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  if ((localStorage.getItem(SLOT) ?? system) === system) {
    localStorage.setItem(SLOT, system === "dark" ? "light" : "dark");
  } else {
    localStorage.removeItem(SLOT);
  }
  applyTheme();
}
