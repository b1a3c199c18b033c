/** The page's element with this id. */
export function byId<T extends HTMLElement = HTMLButtonElement>(id: string): T {
  return document.getElementById(id) as T;
}

/** A new element. Strings among its children stay text. */
export function create<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
}

/** Runs `action` when a button is pressed, after closing the menu that holds it. */
export function onPress(button: HTMLElement, action: (event: MouseEvent) => unknown): void {
  button.addEventListener('click', (event) => {
    button.closest<HTMLElement>('[popover]')?.hidePopover();
    action(event);
  });
}

/** Gives a `select` one option for each item, in order. Items with no name are numbered. */
export function setOptions(select: HTMLSelectElement, items: readonly { name: string }[]): void {
  const labels = items.map(({ name }, index) => name || `Number ${index + 1}`);
  // Rebuilding an unchanged list would lose the choice, and close the list if it is open.
  if (labels.join('\n') === Array.from(select.options, ({ value }) => value).join('\n')) return;
  select.replaceChildren(...labels.map((label) => new Option(label, label)));
}

/** Hands the user a file. */
export function download(name: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  Object.assign(create('a'), { href, download: name }).click();
  URL.revokeObjectURL(href);
}
