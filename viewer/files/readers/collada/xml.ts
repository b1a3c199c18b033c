import type { Element } from '@xmldom/xmldom';

/** The children of `parent` that have one of `names`. */
export function childrenOf(parent: Element | undefined, ...names: string[]): Element[] {
  return [...(parent?.childNodes ?? [])].filter(({ nodeName }) => names.includes(nodeName)) as Element[];
}

/** The elements at any depth in `parent` that are called `name`. */
export function descendantsOf(parent: Element, name: string): Element[] {
  return [...parent.getElementsByTagName(name)];
}

/** The words of an element's text. */
export function wordsOf(element: Element | undefined): string[] {
  return element?.textContent?.match(/\S+/g) ?? [];
}

/** The id that an attribute such as `url="#box"` refers to. */
export function targetOf(element: Element, attribute: string): string {
  return element.getAttribute(attribute)?.replace(/^#/, '') ?? '';
}

/** The line on which an element begins, counted from 0. */
export function lineOf(element: Element): number {
  return (element.lineNumber ?? 1) - 1;
}
