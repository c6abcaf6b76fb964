// CodeMirror, set up for a beginner's Python.

import * as commands from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { Annotation, EditorState, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

const INDENT = "    ";
const DEEPEST_HANG = 14;
const fromElsewhere = Annotation.define();
const markLine = StateEffect.define();

// The line of the last error, until the code is changed.
const faultyLine = StateField.define({
  create: () => Decoration.none,
  update(marks, { docChanged, effects, newDoc }) {
    const effect = effects.find((each) => each.is(markLine));
    if (!effect) return docChanged ? Decoration.none : marks;
    const line = effect.value;
    if (!Number.isInteger(line) || line < 1 || line > newDoc.lines) return Decoration.none;
    return Decoration.set(Decoration.line({ class: "cell-faulty" }).range(newDoc.line(line).from));
  },
  provide: (field) => EditorView.decorations.from(field),
});

// A line that wraps goes on further in than it began, so that it does not look like a new block.
const hangingIndents = EditorView.decorations.compute(["doc"], ({ doc }) => {
  const marks = [];
  for (let number = 1; number <= doc.lines; number++) {
    const { from, text } = doc.line(number);
    const style = `--hang:${Math.min(text.search(/[^ ]|$/) + 2, DEEPEST_HANG)}ch`;
    marks.push(Decoration.line({ attributes: { style } }).range(from));
  }
  return Decoration.set(marks);
});

// Tablets and word processors put in quotes and spaces that Python cannot read.
const plain = (text) => text.replace(/[“”„]/g, '"').replace(/[‘’]/g, "'").replace(/\u00a0/g, " ");
const plainTyping = [
  EditorView.clipboardInputFilter.of((text) => plain(text).replaceAll("\t", INDENT)),
  EditorView.inputHandler.of((view, from, to, text) => {
    if (plain(text) === text) return false;
    const [changes, anchor] = [{ from, to, insert: plain(text) }, from + text.length];
    view.dispatch({ changes, selection: { anchor }, userEvent: "input.type" });
    return true;
  }),
];

// Tab indents only for somebody who is at work in the code. It passes through, and leaves after Esc.
function tabWithoutTrap() {
  let isAtWork = false;
  const atWork = (command) => (view) => isAtWork && command(view);
  return [
    EditorView.domEventObservers({
      keydown({ key }) {
        if (!["Tab", "Shift"].includes(key)) isAtWork = key !== "Escape";
      },
      mousedown: () => (isAtWork = true),
      blur: () => (isAtWork = false),
    }),
    keymap.of([{ key: "Tab", run: atWork(commands.indentMore), shift: atWork(commands.indentLess) }]),
  ];
}

function sizeLimit(most, onFull) {
  return EditorState.transactionFilter.of((change) => {
    const fits = change.newDoc.length <= Math.max(most, change.startState.doc.length);
    if (fits || change.annotation(fromElsewhere)) return change;
    onFull();
    return [];
  });
}

// Takes the place of a textarea, with its text, selection, focus, name and limit.
export function createEditor(box, { onChange, onFull }) {
  const named = ["aria-label", "aria-describedby"].map((name) => [name, box.getAttribute(name)]);
  const hadFocus = box.matches(":focus");
  const view = new EditorView({
    doc: box.value,
    selection: { anchor: box.selectionStart, head: box.selectionEnd },
    root: box.getRootNode(),
    extensions: [
      pythonLanguage,
      syntaxHighlighting(classHighlighter),
      highlightSpecialChars(),
      bracketMatching(),
      lineNumbers(),
      indentUnit.of(INDENT),
      indentOnInput(),
      commands.history(),
      tabWithoutTrap(),
      keymap.of([...commands.defaultKeymap, ...commands.historyKeymap]),
      EditorView.lineWrapping,
      hangingIndents,
      plainTyping,
      faultyLine,
      sizeLimit(box.maxLength, onFull),
      EditorView.contentAttributes.of({ ...Object.fromEntries(named), tabindex: "0" }),
      EditorView.updateListener.of(({ docChanged, transactions, state }) => {
        const isOwn = transactions.some((each) => !each.annotation(fromElsewhere));
        if (docChanged && isOwn) onChange(state.doc.toString());
      }),
    ],
  });
  box.before(view.dom);
  if (hadFocus) view.focus();
  box.remove();

  return {
    get code() {
      return view.state.doc.toString();
    },
    show(code) {
      const annotations = [fromElsewhere.of(true), commands.isolateHistory.of("full")];
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: code }, annotations });
    },
    mark: (line) => view.dispatch({ effects: markLine.of(line) }),
    indent: () => commands.indentMore(view),
    outdent: () => commands.indentLess(view),
    destroy: () => view.destroy(),
  };
}
