// What the SQL page uses of the libraries that it loads as plain scripts.
declare namespace CodeMirror {
  interface Position {
    line: number;
    ch: number;
  }
  interface Token {
    start: number;
    end: number;
    type: string | null;
  }
  interface Hints {
    list: { text: string; className: string }[];
    from: Position;
    to: Position;
  }
  interface Editor {
    state: { completionActive?: object | null };
    addLineClass(line: number, where: string, name: string): object;
    removeLineClass(line: object, where: string, name: string): void;
    focus(): void;
    getCursor(): Position;
    getLine(line: number): string | undefined;
    getTokenAt(at: Position, precise: boolean): Token;
    getValue(): string;
    hasFocus(): boolean;
    markText(from: Position, to: Position, options: { className: string }): { clear(): void };
    on(event: "change", handler: () => void): void;
    on(event: "inputRead", handler: (editor: Editor, change: { origin: string; text: string[] }) => void): void;
    setCursor(at: Position): void;
    setValue(text: string): void;
    showHint(options: object): void;
  }
  function fromTextArea(area: HTMLTextAreaElement, options: object): Editor;
  function resolveMode(name: string): { builtin: Record<string, boolean> };
}

declare const htmx: {
  swap(target: Element, html: string, how: { swapStyle: string; settleDelay: number }): void;
};
