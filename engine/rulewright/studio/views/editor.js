// CodeMirror, which asks the server for completions and meanings. It knows nothing of rulesets.

import * as CM from "nicegui-codemirror";

const fromServer = CM.Annotation.define();
const setUnderlines = CM.StateEffect.define();
const underlines = CM.StateField.define({
  create: () => CM.Decoration.none,
  update: (marks, change) => change.effects.find((each) => each.is(setUnderlines))?.value ?? marks.map(change.changes),
  provide: (field) => CM.EditorView.decorations.from(field),
});

// Python counts characters, and CodeMirror the halves of those beyond 16 bits.
const toPython = (doc, place) => [...doc.sliceString(0, place)].length;
function placesIn(doc) {
  const text = doc.toString();
  const characters = /[\ud800-\udbff]/.test(text) && [...text];
  return (offset) => (characters ? characters.slice(0, offset).join("").length : Math.min(offset, text.length));
}

function element(className, text, children = []) {
  const made = Object.assign(document.createElement("div"), { className, textContent: text });
  made.append(...children);
  return made;
}

// CodeMirror's command for this is not exported, so the key that it is bound to is sent.
const acceptCompletion = (view) =>
  !!view.dom.querySelector(".cm-tooltip-autocomplete") &&
  CM.runScopeHandlers(view, new KeyboardEvent("keydown", { key: "Enter" }), "editor");

export default {
  template: "<div></div>",
  props: { text: String, label: String, indent: String, opensABlock: String },
  mounted() {
    [this.edits, this.questions, this.waiting] = [0, 0, new Map()];
    const [language, languageData] = [new CM.Compartment(), [{ autocomplete: this.complete }]];
    const keys = [
      { key: "Mod-s", run: () => (this.$emit("save"), true) },
      { key: "Mod-i", run: (view) => (CM.activateHover(view, view.state.selection.main.head, 1), true) },
      { key: "Tab", run: acceptCompletion },
      CM.indentWithTab,
    ];
    const extensions = [
      CM.Prec.high(CM.keymap.of(keys)),
      CM.basicSetup,
      CM.themes.githubLight,
      language.of([]),
      underlines,
      CM.indentUnit.of(this.indent),
      CM.indentService.of(this.indentation),
      CM.EditorState.languageData.of(() => languageData),
      CM.hoverTooltip(this.explain, { hideOnChange: true }),
      CM.EditorView.lineWrapping,
      CM.EditorView.contentAttributes.of({ "aria-label": this.label }),
      CM.EditorView.updateListener.of((update) => update.docChanged && this.report(update)),
    ];
    this.view = new CM.EditorView({ doc: this.text, extensions, parent: this.$el });
    // The list of problems takes its room from the editor, which must not hide the line that is being written.
    this.resizes = new ResizeObserver(() => this.view.hasFocus && this.view.dispatch({ scrollIntoView: true }));
    this.resizes.observe(this.$el);
    const yaml = CM.languages.find((each) => each.name === "YAML");
    yaml.load().then((support) => this.view.dispatch({ effects: language.reconfigure(support) }));
  },
  beforeUnmount() {
    this.resizes.disconnect();
    this.view.destroy();
  },
  methods: {
    report(update) {
      const isTyped = !update.transactions.some((each) => each.annotation(fromServer));
      this.$emit("edit", { number: ++this.edits, text: update.state.doc.toString(), isTyped });
    },
    // What was meant for a text that has been typed in since is dropped: the server sends it anew.
    change(edits, changes, isUndoable) {
      if (edits !== this.edits) return;
      const place = placesIn(this.view.state.doc);
      const history = isUndoable ? CM.isolateHistory.of("full") : CM.Transaction.addToHistory.of(false);
      this.view.dispatch({
        changes: changes.map(([start, end, insert]) => ({ from: place(start), to: place(end), insert })),
        annotations: [fromServer.of(true), history],
      });
    },
    underline(edits, marks) {
      if (edits !== this.edits) return;
      const place = placesIn(this.view.state.doc);
      const ranges = marks.map((mark) => CM.Decoration.mark(mark).range(place(mark.from), place(mark.to)));
      this.view.dispatch({ effects: setUnderlines.of(CM.Decoration.set(ranges, true)) });
    },
    goTo(offset) {
      const anchor = placesIn(this.view.state.doc)(offset);
      this.view.dispatch({ selection: { anchor }, effects: CM.EditorView.scrollIntoView(anchor, { yMargin: 60 }) });
      this.view.focus();
    },
    ask(question, doc, place, more) {
      this.$emit(question, { number: ++this.questions, offset: toPython(doc, place), ...more });
      return new Promise((resolve) => this.waiting.set(this.questions, resolve));
    },
    answer(number, value) {
      this.waiting.get(number)?.(value);
      this.waiting.delete(number);
    },
    indentation(context, place) {
      if (context.simulatedBreak === null) return undefined;
      const line = context.lineAt(place, -1).text;
      return line.search(/[^ ]|$/) + (new RegExp(this.opensABlock).test(line) ? context.unit : 0);
    },
    async complete({ state, pos, explicit }) {
      if (!explicit && !/[\p{L}_][\p{L}\p{M}\d_]*$/u.test(state.sliceDoc(Math.max(0, pos - 40), pos))) return null;
      const { start, options } = await this.ask("complete", state.doc, pos);
      const from = placesIn(state.doc)(start);
      // After a whole word, Enter must start a line.
      if (!explicit && options[0]?.kind !== "key" && options[0]?.label === state.sliceDoc(from, pos)) return null;
      const offer = ({ label, detail, about, before_cursor, after_cursor }) => ({
        label,
        detail,
        info: about || undefined,
        apply(view, _, from, to) {
          const insert = (text, start, end, cursor = text.length) =>
            view.dispatch({ changes: { from: start, to: end, insert: text }, selection: { anchor: start + cursor } });
          insert(after_cursor ? label : label + before_cursor, from, to);
          if (!after_cursor) return;
          // A bracket goes in as if typed, so that typing the closing one steps over it.
          const [end, handlers] = [from + label.length, view.state.facet(CM.EditorView.inputHandler)];
          if (!handlers.some((handle) => handle(view, end, end, before_cursor)))
            insert(before_cursor + after_cursor, end, end, before_cursor.length);
        },
      });
      return { from, options: options.map(offer), filter: false };
    },
    async explain({ state }, pos, side) {
      const found = await this.ask("explain", state.doc, Math.max(0, side < 0 ? pos - 1 : pos));
      if (!found) return null;
      const lines = ["meaning", "value", "reference"].filter((key) => found[key]);
      const create = () => ({
        dom: element("explanation", "", lines.map((key) => element(key, found[key]))),
        mount: () => this.$emit("light", { cells: (this.lit = found).cells }),
        destroy: () => this.lit === found && this.$emit("light", { cells: [] }),
      });
      const place = placesIn(state.doc);
      return { pos: place(found.start), end: place(found.end), above: true, create };
    },
  },
};
