// Parts of the SQL page. They are fetched here and not by htmx, which reports a cancelled request as an error.
import { complain } from "./dom.js";

/**
 * Asks for a part. It is undefined if there is none to show.
 * @param {string} path
 * @param {URLSearchParams} body
 * @param {AbortSignal | null} signal
 */
export async function post(path, body, signal = null) {
  try {
    const answer = await fetch(path, { method: "POST", body, signal, headers: { "HX-Request": "true" } });
    const onward = answer.headers.get("HX-Redirect");
    if (onward) {
      location.assign(onward);
      return undefined;
    }
    return { html: await answer.text(), isRefused: answer.headers.has("HX-Reselect") };
  } catch {
    if (!signal?.aborted) {
      complain();
    }
    return undefined;
  }
}

/**
 * @param {Element} target
 * @param {string} html
 */
export function put(target, html) {
  htmx.swap(target, html, { swapStyle: "innerHTML", settleDelay: 0 });
}

/** A place that shows the answer to the newest request. Hanging up on an older one stops its work in the server. */
export class Pane {
  #element;
  #request = new AbortController();

  /** @param {HTMLElement} element */
  constructor(element) {
    this.#element = element;
  }

  get isBusy() {
    return this.#element.ariaBusy === "true";
  }

  /**
   * Tells whether the answer is now shown.
   * @param {string} path
   * @param {URLSearchParams} body
   */
  async load(path, body) {
    this.cancel();
    const { signal } = this.#request;
    this.#element.ariaBusy = "true";
    const part = await post(path, body, signal);
    if (signal.aborted) {
      return false;
    }
    this.#element.ariaBusy = "false";
    if (part) {
      put(this.#element, part.html);
    }
    return part !== undefined;
  }

  cancel() {
    this.#request.abort();
    this.#request = new AbortController();
    this.#element.ariaBusy = "false";
  }

  /**
   * Shows one sentence in place of a part.
   * @param {string} textContent
   * @param {string} className
   */
  say(textContent, className) {
    this.#element.replaceChildren(
      Object.assign(document.createElement("p"), { textContent, className, role: "status" }),
    );
  }
}
