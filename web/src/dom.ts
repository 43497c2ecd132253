/** Builds elements. Strings only ever become text nodes, so nothing that a user gives can become markup. */

export type Child = Node | string | false | null | undefined;

export function byId<Element extends HTMLElement = HTMLElement>(id: string): Element {
  return document.getElementById(id) as Element;
}

export function nodesOf(children: Child[]): (Node | string)[] {
  return children.filter((child): child is Node | string => Boolean(child));
}

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...nodesOf(children));
  return made;
}

/** Replaces what a container holds. The focus passes to the new control with the same name, or else the first. */
export function fill(container: HTMLElement, ...children: Child[]): void {
  const focused = container.contains(document.activeElement) && document.activeElement?.getAttribute("name");
  container.replaceChildren(...nodesOf(children));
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

let lastTapped = "";

/** With no action it is disabled, but can still hold the focus. */
export function button(label: string, action: (() => void) | false, className = ""): HTMLButtonElement {
  const properties = { type: "button", name: label, className, ariaDisabled: String(!action) } as const;
  const onclick = ({ detail: tapsInARow }: MouseEvent) => {
    // The second half of a double tap was not meant for a button that the first half brought.
    const isStray = tapsInARow === 2 && label !== lastTapped;
    lastTapped = label;
    if (action && !isStray) action();
  };
  return element("button", { ...properties, onclick }, label);
}

/** Sets what a button of index.html does. It starts disabled, since it is shown before the solver has loaded. */
export function offer(id: string, action: (() => void) | false): void {
  Object.assign(byId(id), { ariaDisabled: String(!action), onclick: action || null });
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
  const select = element("select", {}, ...options(choices));
  select.value = value;
  select.onchange = (event) => change?.((event.target as HTMLSelectElement).value);
  return select;
}

export function options(choices: [string, string][]): HTMLOptionElement[] {
  return choices.map(([value, label]) => element("option", { value }, label));
}

export function checkbox(label: string, checked: boolean, change: (checked: boolean) => void): HTMLElement {
  const input = element("input", { type: "checkbox", name: label, checked });
  input.onchange = (event) => change((event.target as HTMLInputElement).checked);
  return element("label", { className: "check" }, input, label);
}
