/** Builds elements. Strings only ever become text nodes, so nothing that a user gives can become markup. */

export type Child = Node | string | false | null | undefined;

export function byId<Element extends HTMLElement = HTMLElement>(id: string): Element {
  return document.getElementById(id) as Element;
}

function present(children: Child[]): (Node | string)[] {
  return children.filter((child): child is Node | string => Boolean(child));
}

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...present(children));
  return made;
}

/** Replaces what a container holds. The focus passes to the new control with the same name, or else the first. */
export function fill(container: HTMLElement, ...children: Child[]): void {
  const focused = container.contains(document.activeElement) && document.activeElement?.getAttribute("name");
  container.replaceChildren(...present(children));
  if (focused) {
    const controls = [...container.querySelectorAll<HTMLElement>("[name]")];
    (controls.find((control) => control.getAttribute("name") === focused) ?? controls[0])?.focus({
      preventScroll: true,
    });
  }
}

export function text(...children: Child[]): HTMLElement {
  return element("p", {}, ...children);
}

export function aside(...children: Child[]): HTMLElement {
  return element("p", { className: "muted" }, ...children);
}

export function heading(title: string): HTMLElement {
  return element("h3", {}, title);
}

export function row(...children: Child[]): HTMLElement {
  return element("div", { className: "row even" }, ...children);
}

export function fields(...children: Child[]): HTMLElement {
  return element("div", { className: "fields" }, ...children);
}

/** With no action it is disabled, but can still hold the focus. */
export function button(label: string, action: (() => void) | false, className = ""): HTMLButtonElement {
  const properties = { type: "button", name: label, className, ariaDisabled: String(!action) } as const;
  return element("button", { ...properties, onclick: action || null }, label);
}

/** Buttons of which one is chosen. */
export function segments<Key extends string>(choices: [Key, string][], chosen: Key, choose: (key: Key) => void) {
  const segment = ([key, label]: [Key, string]) =>
    Object.assign(
      button(label, () => choose(key)),
      { ariaPressed: String(key === chosen) },
    );
  return element("div", { className: "segments", role: "group" }, ...choices.map(segment));
}

export function field(label: string, control: HTMLElement, className = ""): HTMLElement {
  control.setAttribute("name", label);
  control.ariaLabel = label;
  return element("label", { className: `field ${className}` }, element("span", {}, label), control);
}

export function menu(choices: [string, string][], value: string, change?: (value: string) => void): HTMLSelectElement {
  const select = element("select", {}, ...choices.map(([value, label]) => element("option", { value }, label)));
  return Object.assign(select, { value, onchange: () => change?.(select.value) });
}

export function textInput(value: string, change?: (value: string) => void): HTMLInputElement {
  const input = element("input", { value, spellcheck: false, autocapitalize: "off" });
  return Object.assign(input, { onchange: () => change?.(input.value.trim()) });
}

/** A whole number, which is brought within its range. */
export function numberInput(value: number, [least, most]: [number, number], change: (value: number) => void) {
  const range = { min: String(least), max: String(most) };
  const input = element("input", { type: "number", inputMode: "numeric", ...range, value: String(value) });
  input.onchange = () => change(Math.min(most, Math.max(least, Math.round(Number(input.value || value)))));
  return input;
}

export function checkbox(label: string, checked: boolean, change: (checked: boolean) => void): HTMLElement {
  const input = element("input", { type: "checkbox", name: label, checked });
  input.onchange = () => change(input.checked);
  return element("label", { className: "check" }, input, label);
}
