// Completes tables, columns and key words in the editor.

export const KEY_WORDS =
  `ALL AND ANY ARRAY AS ASC BETWEEN BY CASE CAST CLEANING CREATE CROSS DESC DISTINCT DROP ELSE END EXCEPT
  EXISTS EXPLAIN FALSE FILTER FROM FULL GROUP HAVING ILIKE IN INNER INTERSECT INTERVAL IS JOIN LATERAL LEFT LIKE LIMIT
  MATERIALIZED NOT NULL OFFSET ON OR ORDER OUTER OVER PARTITION RECURSIVE REPLACE RIGHT SELECT TABLE THEN TRUE UNION UNNEST
  USING VALUES VIEW WHEN WHERE WINDOW WITH RULE MAP MATCH FUSION
  ACCURACY CLEANLINESS COMPLETENESS MEMBER_OF SAME SUSPECTS TIMELINESS`.split(/\s+/);
const MOST_OFFERED = 60;
const NAME_SO_FAR = /(?:[\p{L}\p{N}_.]|"[^"]*")*(?:"[^"]*)?$/u;
const LONGEST_NAME = 300;

/** @type {{ tables: string, names: Promise<string[]> } | undefined} */
let known;

/**
 * The names on offer. They are asked for again only when the statement names other tables.
 * @param {string} statement
 */
async function names(statement) {
  const before = (await known?.names) ?? [];
  const lower = statement.toLowerCase();
  const tables = before.filter((name) => name.includes(".") && lower.includes(name.toLowerCase())).join();
  const views = lower.match(/\b(?:from|join)\s+[^\s.]+\s/g) ?? [];
  if (known?.tables !== tables + views || before.length === 0) {
    const asked = fetch("/sql/names", { method: "POST", body: new URLSearchParams({ q: statement }) });
    known = { tables: tables + views, names: asked.then((answer) => answer.json()).catch(() => []) };
  }
  return known.names;
}

/**
 * Those that begin with what was typed, and then those that have a part which does.
 * @param {string[]} all
 * @param {string} typed
 */
function fitting(all, typed) {
  const bare = (/** @type {string} */ name) => name.replaceAll('"', "").toLowerCase();
  const start = bare(typed);
  const first = all.filter((name) => bare(name).startsWith(start));
  return [...new Set([...first, ...all.filter((name) => bare(name).includes(`.${start}`))])];
}

/**
 * @param {CodeMirror.Editor} editor
 * @returns {Promise<CodeMirror.Hints>}
 */
async function hints(editor) {
  const all = await names(editor.getValue());
  const to = editor.getCursor();
  const line = (editor.getLine(to.line) ?? "").slice(0, to.ch);
  let typed = nameAtEnd(line);
  let found = fitting([...all, ...KEY_WORDS], typed);
  if (found.length === 0 && typed.includes(".")) {
    // What stands before the dot is an alias.
    typed = typed.slice(typed.lastIndexOf(".") + 1);
    found = fitting(
      all.filter((name) => !name.replace(/"[^"]*"/g, "").includes(".")),
      typed,
    );
  }
  // A word that is whole needs no help, and Enter must then begin a new line.
  const isWhole = found.some((name) => name.toLowerCase() === typed.toLowerCase());
  const list = (isWhole ? [] : found.slice(0, MOST_OFFERED)).map((text) => ({
    text,
    className: KEY_WORDS.includes(text) ? "cm-keyword" : "",
  }));
  return { list, from: { line: to.line, ch: to.ch - typed.length }, to };
}

/** @param {string} line */
function nameAtEnd(line) {
  const isInQuotes = line.split('"').length % 2 === 0;
  const end = line.slice(-LONGEST_NAME);
  const open = isInQuotes ? end.slice(end.lastIndexOf('"')) : "";
  return (end.slice(0, end.length - open.length).match(NAME_SO_FAR)?.[0] ?? "") + open;
}

/** @param {CodeMirror.Editor} editor */
export function complete(editor) {
  editor.showHint({ hint: hints, completeSingle: false });
}

/**
 * Offers names as the user types one.
 * @param {CodeMirror.Editor} editor
 */
export function completeWhileTyping(editor) {
  editor.on("inputRead", (_, change) => {
    const cursor = editor.getCursor();
    const typed = nameAtEnd((editor.getLine(cursor.line) ?? "").slice(0, cursor.ch));
    const isText = /^(string|comment|number)$/.test(editor.getTokenAt(cursor, true).type ?? "");
    if (change.origin === "+input" && typed.length > 1 && !isText && !editor.state.completionActive) {
      complete(editor);
    }
  });
}
