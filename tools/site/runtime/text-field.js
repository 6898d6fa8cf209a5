// The invisible field that holds the focus. Dead keys, input methods and a phone's keyboard work
// only in one of these.

/** Keyboards report Backspace only where there is something to erase. */
const PADDING = " ".repeat(32);

export class TextField {
  element = document.createElement("textarea");
  #reported = PADDING;
  #typist;

  /**
   * @param {HTMLElement} stage
   * @param {{type: (character: string) => void, erase: () => void}} typist
   */
  constructor(stage, typist) {
    const { element } = this;
    this.#typist = typist;
    const attributes = { inputmode: "none", autocomplete: "off", autocorrect: "off", spellcheck: "false" };
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    element.setAttribute("aria-label", "The program’s keyboard. Shift+Tab leaves it.");
    // A phone zooms in on a field with smaller letters.
    element.style.cssText = "position:absolute;top:0;width:1px;height:1px;opacity:0;font-size:16px;pointer-events:none";
    stage.append(element);
    this.#clear();

    element.addEventListener("input", (event) => {
      // A phone composes whole words, whose letters should show at once. An accent should not.
      if (!(/** @type {InputEvent} */ (event).isComposing)) this.#report().#clear();
      else if (element.inputMode === "text") this.#report();
    });
    element.addEventListener("compositionend", () => this.#report().#clear());
    element.addEventListener("blur", () => (element.inputMode = "none"));
  }

  focus() {
    this.element.focus({ preventScroll: true });
  }

  /** Shows or hides a phone's keyboard. */
  toggleOnScreen() {
    const wasShown = this.element.inputMode === "text";
    this.element.blur();
    if (!wasShown) this.element.inputMode = "text";
    this.focus();
  }

  /** Types the difference between the field's text and what it was. */
  #report() {
    const [before, after] = [[...this.#reported], [...this.element.value]];
    let same = 0;
    while (same < before.length && before[same] === after[same]) same += 1;
    before.slice(same).forEach(() => this.#typist.erase());
    after.slice(same).forEach((character) => this.#typist.type(character));
    this.#reported = this.element.value;
    return this;
  }

  #clear() {
    this.element.value = this.#reported = PADDING;
  }
}
