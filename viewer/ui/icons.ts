/** Outlines on a 20 by 20 grid. */
const outlines: Record<string, string> = {
  open: 'M2.5 15.5v-11h5l2 2.2h8v8.8z',
  close: 'M5.5 5.5l9 9m0-9l-9 9',
  chevron: 'M6.5 12l3.5-3.5 3.5 3.5',
  section: 'M3 3.5h9l-4 13h-5zm11.5 0h2.5v2m0 3.2v2.6m0 3.2v2h-2m-2.5 0h-1.5',
  flip: 'M4 7h12l-3-3m3 9h-12l3 3',
  fit: 'M3 7v-4h4m6 0h4v4m0 6v4h-4m-6 0h-4v-4m4.5-5.5h5v5h-5z',
  plus: 'M4.5 10h11m-5.5-5.5v11',
  minus: 'M4.5 10h11',
  cube: 'M10 2.5l6.5 3.7v7.6l-6.5 3.7-6.5-3.7v-7.6zm-6.5 3.7l6.5 3.8 6.5-3.8m-6.5 3.8v7.5',
  play: 'M6 4l10 6-10 6z',
  pause: 'M7 4.5v11m6-11v11',
  record: 'M10 3.5a6.5 6.5 0 100 13 6.5 6.5 0 000-13zm0 5a1.5 1.5 0 100 3 1.5 1.5 0 000-3zm0 1v1',
  save: 'M10 3v9.5m-4-4l4 4 4-4m-10 8h12',
  sliders: 'M3 6.5h7m4 0h3m-14 7h3m4 0h7m-5-9a2 2 0 100 4 2 2 0 000-4zm-4 7a2 2 0 100 4 2 2 0 000-4z',
  help: 'M10 2.5a7.5 7.5 0 100 15 7.5 7.5 0 000-15zm-2.2 5.6a2.2 2.2 0 113.3 1.9c-.7.4-1.1.8-1.1 1.4m0 2.4v.1',
};

/** Draws a button's icon in place of any it had. The label, if it has one, is also its tooltip. */
export function setIcon(button: HTMLElement, icon: string, label: string | null = button.ariaLabel): void {
  button.querySelector('svg')?.remove();
  button.insertAdjacentHTML(
    'beforeend',
    `<svg viewBox="0 0 20 20" aria-hidden="true"><path d="${outlines[icon]}"/></svg>`,
  );
  if (label) button.title = button.ariaLabel = label;
}

/** Gives every button the icon that its `data-icon` names. */
export function drawIcons(): void {
  for (const button of document.querySelectorAll<HTMLElement>('[data-icon]')) setIcon(button, button.dataset.icon!);
}
