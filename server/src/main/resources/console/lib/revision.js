import { call, isProblem } from "./api.js";
import { parseTyped } from "./json.js";
import { changes, merge } from "./merge.js";

/** @import { Answer } from "./api.js" */
/** @import { Change } from "./merge.js" */

/** A save that met a newer version, and wrote nothing. */
export class Stale extends Error {
  /**
   * @param {Change[]} theirs what the newer version changed
   * @param {Change[]} clashes the values of theirs that saving again would replace
   */
  constructor(theirs, clashes) {
    super("A newer version was saved while you were editing");
    this.theirs = theirs;
    this.clashes = clashes;
  }
}

/**
 * An edit of one stored thing. It never overwrites a version that the person hasn't been shown: a save that meets one
 * throws Stale, and the next save lays their changes over it.
 */
export class Revision {
  /** @type {Answer | null} */
  #newer = null;
  #target;
  #options;

  /**
   * @param {string} target
   * @param {Answer} base the version that the edit starts from
   * @param {{byPatch?: boolean, listsAreSets?: boolean}} options a patch, unlike a put, keeps a document's expiry
   */
  constructor(target, base, options = {}) {
    this.#target = target;
    this.#options = options;
    this.base = base;
  }

  /** @param {unknown} mine */
  save(mine) {
    return this.saveText(JSON.stringify(mine));
  }

  /** @param {string} text */
  async saveText(text) {
    const mine = parseTyped(text);
    try {
      return await (this.#newer
        ? this.#write(JSON.stringify(this.#merge(mine, this.#newer).value), this.#newer.version)
        : this.#write(text, this.base.version));
    } catch (error) {
      if (!isProblem(error, "stale")) {
        throw error;
      }
      this.#newer = await call("GET", this.#target);
      throw new Stale(changes(this.base.body, this.#newer.body), this.#merge(mine, this.#newer).clashes);
    }
  }

  /**
   * @param {unknown} mine
   * @param {Answer} newer
   */
  #merge(mine, newer) {
    return merge({ base: this.base.body, mine, theirs: newer.body }, this.#options.listsAreSets ?? false);
  }

  /**
   * @param {string} text
   * @param {string} version
   */
  #write(text, version) {
    if (!this.#options.byPatch) {
      return call("PUT", this.#target, { text, headers: { "If-Match": version } });
    }
    return call("PATCH", this.#target, {
      text: `[{"op": "replace", "path": "", "value": ${text}}]`,
      headers: { "If-Match": version, "Content-Type": "application/json-patch+json" },
    });
  }
}
