// The field in which a statement is written.
import { complete, completeWhileTyping, KEY_WORDS } from "./sql-complete.js";

export class Editor {
  #mirror;
  #unmark = () => {};

  /**
   * @param {HTMLTextAreaElement} area
   * @param {() => void} run
   */
  constructor(area, run) {
    const postgresql = CodeMirror.resolveMode("text/x-pgsql");
    this.#mirror = CodeMirror.fromTextArea(area, {
      mode: {
        ...postgresql,
        keywords: Object.fromEntries(KEY_WORDS.map((word) => [word.toLowerCase(), true])),
        builtin: {},
        client: {},
      },
      theme: "weft",
      lineNumbers: true,
      lineWrapping: true,
      matchBrackets: true,
      screenReaderLabel: "Statement",
      extraKeys: { "Ctrl-Enter": run, "Cmd-Enter": run, "Ctrl-Space": complete, Tab: false, "Shift-Tab": false },
    });
    this.#mirror.on("change", () => this.unmark());
    completeWhileTyping(this.#mirror);
  }

  get text() {
    return this.#mirror.getValue();
  }

  set text(text) {
    if (text !== this.text) {
      this.#mirror.setValue(text);
    }
  }

  focus() {
    this.#mirror.focus();
  }

  /**
   * Marks the word at a place, or the last one before it, and puts the cursor there. Both count from 1.
   * @param {number} lineNumber
   * @param {number} column
   */
  mark(lineNumber, column) {
    this.unmark();
    const line = lineNumber - 1;
    const text = this.#mirror.getLine(line) ?? "";
    const word = text.slice(column - 1).match(/^(?:(?:[\p{L}\p{N}_.]|"[^"]*")+|'[^']*'?|\S)/u)?.[0];
    const from = word ? column - 1 : text.trimEnd().lastIndexOf(" ") + 1;
    const to = word ? from + word.length : text.length;
    const mark = this.#mirror.markText({ line, ch: from }, { line, ch: to }, { className: "mistake" });
    const marked = this.#mirror.addLineClass(line, "gutter", "mistaken");
    this.#unmark = () => {
      mark.clear();
      this.#mirror.removeLineClass(marked, "gutter", "mistaken");
    };
    this.#mirror.setCursor({ line, ch: column - 1 });
    this.focus();
  }

  unmark() {
    this.#unmark();
    this.#unmark = () => {};
  }
}
