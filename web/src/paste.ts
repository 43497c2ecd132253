/** The dialog that reads a puzzle in any format that the program reads, and what is pasted or dropped on the page. */

import { aside, button, byId, checkbox, element, field, fields, fill, heading, menu, offer, row } from "./dom.js";
import { messageOf, notify } from "./notice.js";
import type { Catalogue, Entry, Fault, Request } from "./protocol.js";
import { isPicture, readScreenshot } from "./screenshot/index.js";
import { familyLabel } from "./settings/games.js";
import { sizesOf, withShot } from "./settings/shot.js";
import { ask, Dropped } from "./solver.js";
import { change, present, refresh } from "./state/history.js";
import { withPuzzle } from "./state/state.js";
import { counted, sentence, wordsOf } from "./words.js";

const MOST_ENTRIES = 500;
const LARGEST_FILE = 32 << 20;

export type Source = File | string;

function fault(message: string): HTMLElement {
  return element("p", { className: "fault" }, message);
}

async function takePicture(file: File): Promise<void> {
  const shot = await readScreenshot(file, sizesOf(present()));
  if (shot) change((state) => withShot(state, shot));
  else refresh();
}

/** The fields that say how to read, all unset. */
class ReadingOptions {
  private readonly game: HTMLSelectElement;
  private readonly format: HTMLSelectElement;
  private readonly states = element("input", { type: "number", inputMode: "numeric", min: "2", max: "255" });
  private readonly faces = element("input", { autocapitalize: "off", placeholder: "N,E,S,W" });
  private readonly symbol = element("input", { autocapitalize: "off" });
  private readonly flags = { ragged: false, transpose: false };
  readonly root: HTMLDetailsElement;

  constructor({ games, formats }: Catalogue) {
    const families = games.map(([name]) => name.split(":")[0]);
    this.game = menu([["", "As it says"], ...families.map((name): [string, string] => [name, familyLabel(name)])], "");
    this.format = menu([["", "By its content"], ...formats.map(([name]): [string, string] => [name, name])], "");
    this.root = element(
      "details",
      {},
      element("summary", {}, "How to read it"),
      fields(
        field("Game", this.game),
        field("Format", this.format),
        field("Faces", this.faces),
        field("States", this.states),
        field("Lit symbol", this.symbol, "narrow"),
        checkbox("Short rows end in holes", false, (isSet) => (this.flags.ragged = isSet)),
        checkbox("A row of the wiring is a bulb", false, (isSet) => (this.flags.transpose = isSet)),
      ),
    );
  }

  request(): Request {
    if (!this.states.validity.valid) throw new Error("“States” is a whole number from 2 to 255");
    const [game, format, faces, on] = [this.game, this.format, this.faces, this.symbol].map(
      (input) => input.value || undefined,
    );
    return { game, format, faces, on, states: Number(this.states.value) || undefined, ...this.flags };
  }
}

/** One reading. The next starts with a new form, so that nothing of this one is applied to it unseen. */
class Form {
  private readonly pasted = element("textarea", { rows: 5, spellcheck: false, placeholder: "0 1 0\n1 1 0\n0 1 1" });
  private readonly chooser = element("input", { type: "file", hidden: true });
  private readonly fileName = aside();
  private readonly results = element("div", { className: "entries", role: "alert" });
  private readonly options: ReadingOptions;
  /** What Read reads, until something is typed. */
  private file?: File;

  constructor(
    private readonly dialog: HTMLDialogElement,
    catalogue: Catalogue,
  ) {
    this.options = new ReadingOptions(catalogue);
    this.fileName.hidden = true;
    this.pasted.oninput = () => this.setFile(undefined);
    this.chooser.onchange = () => {
      const file = this.chooser.files?.[0];
      this.chooser.value = "";
      if (file) this.take(file);
    };
    const body = element(
      "div",
      { className: "scrolling" },
      aside(
        "Open a screenshot, or give rows of two symbols or of digits, CSV, a game’s name, puzzle JSON, wiring, a graph or a Flip ID.",
      ),
      fields(field("Puzzle text", this.pasted, "wide")),
      this.fileName,
      this.results,
      this.options.root,
    );
    const buttons = row(
      button("Close", () => dialog.close()),
      button("Open a file", () => this.chooser.click()),
      button("Read", () => void this.read(), "primary"),
    );
    fill(dialog, heading("Paste a puzzle"), body, buttons, this.chooser);
  }

  private get isOpen(): boolean {
    return this.dialog.open && this.results.isConnected;
  }

  take(source: Source): void {
    if (source instanceof File && isPicture(source)) {
      this.dialog.close();
      return void takePicture(source);
    }
    this.pasted.value = typeof source === "string" ? source : "";
    this.setFile(typeof source === "string" ? undefined : source);
    void this.read();
  }

  private setFile(file?: File): void {
    this.file = file;
    this.fileName.hidden = !file;
    this.fileName.textContent = file ? `Reading the file ${file.name}` : "";
  }

  private async source(): Promise<Request> {
    if (!this.file) return { text: this.pasted.value };
    if (this.file.size > LARGEST_FILE) throw new Error("this page reads files of up to 32 MB");
    return { file: new Uint8Array(await this.file.arrayBuffer()) };
  }

  private async read(): Promise<void> {
    fill(this.results, aside("Reading…"));
    try {
      const request = { ...(await this.source()), ...this.options.request(), limit: MOST_ENTRIES };
      if (!this.isOpen) return;
      const { entries, cut } = await ask("read", request);
      if (!this.isOpen) return;
      if (entries.length === 0) throw new Error("there is no puzzle in it");
      if (entries.length === 1 && !cut && "puzzle" in entries[0]) return this.choose(entries[0]);
      const note = cut && aside(`The list stops after ${counted(entries.length, "board")}.`);
      fill(this.results, ...entries.map((entry, index) => this.listed(entry, index)), note);
      this.options.root.open ||= entries.every((entry) => "error" in entry);
    } catch (error) {
      if (error instanceof Dropped) return;
      fill(this.results, fault(messageOf(error)));
      this.options.root.open = true;
    }
    this.results.scrollIntoView({ block: "nearest" });
  }

  private listed(entry: Entry | Fault, index: number): HTMLElement {
    if ("error" in entry) return fault(sentence(wordsOf(entry)));
    return button(`${index + 1}. ${entry.title}`, () => this.choose(entry));
  }

  private choose({ puzzle, notes }: Entry): void {
    this.dialog.close();
    change((state) => {
      const next = withPuzzle({ ...state, tool: "bulbs" }, puzzle);
      if (notes.length > 0) notify(sentence(`As read: ${notes.join("; ")}`));
      return next;
    });
  }
}

/** Sets up the dialog, and gives what reads a source in it. */
export function setUpPasting(catalogue: Catalogue): (source: Source) => void {
  const dialog = byId<HTMLDialogElement>("paste-dialog");
  let form: Form | undefined;
  const open = (): Form => {
    if (!form || !dialog.open) {
      form = new Form(dialog, catalogue);
      dialog.showModal();
    }
    return form;
  };
  offer("paste", open);
  // Reading takes the solver from any search, which starts again now.
  dialog.onclose = refresh;
  return (source) => {
    // While a screenshot is being corrected, only another may replace it.
    const isBusy = document.querySelector("dialog[open]:not(#paste-dialog)") !== null;
    if (!isBusy || (source instanceof File && isPicture(source))) open().take(source);
  };
}

export function onPasteOrDrop(take: (source: Source) => void): void {
  document.onpaste = (event) => {
    const isInField = event.target instanceof HTMLInputElement || event.target instanceof HTMLTextAreaElement;
    const [text, file] = [event.clipboardData?.getData("text"), event.clipboardData?.files[0]];
    // A spreadsheet's cells come with a picture of themselves, and a copied file with its name.
    const source = file && !text?.includes("\t") ? file : !isInField && text;
    if (!source) return;
    event.preventDefault();
    take(source);
  };
  document.ondragover = (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  };
  document.ondrop = (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    take(file);
  };
}
