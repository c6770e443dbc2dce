export function element<T extends HTMLElement>(id: string, kind: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) {
    throw new Error(`The page has no element "${id}".`);
  }
  return found;
}

/** The text stays text, whatever it looks like. */
export function write(id: string, text: string): void {
  const target = element(id, HTMLElement);
  if (target.textContent !== text) {
    target.textContent = text;
  }
}

export function setShown(id: string, isShown: boolean): void {
  element(id, HTMLElement).hidden = !isShown;
}
