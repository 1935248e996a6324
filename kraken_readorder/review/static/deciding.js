"use strict";
// The commands that change a page. Each is one request, and the screen changes only when the file has.

// One at a time: a key that is pressed meanwhile would answer a question that nobody has seen.
async function saving(failure, work) {
  if (document.body.ariaBusy === "true") return;
  document.body.ariaBusy = true;
  complain("");
  say("Saving…");
  try {
    say(await work());
  } catch (error) {
    if (error.conflict && onPage()) await catchUp().catch(() => {});
    say("");
    complain(`${failure}: ${error.message}${error.conflict ? ". The page is shown as it is now" : ""}`);
  }
  document.body.ariaBusy = false;
  showTally();
  commands.refresh();
}

// An `answer` to a doubt leads on to the next one.
function decide(decision, answer = false) {
  const { page, focus, selection } = view;
  const onward = answer && view.doubtPlace >= 0;
  const { checked } = page;
  return saving("Not saved", async () => {
    const state = await server.request(`pages/${page.row.key}/${page.number}`, { token: page.token, decision });
    book.setTally(page.row, state.tally);
    if (view.page !== page || !onPage()) return "Saved";
    const changed = page.update(state);
    view.redraw(changed);
    const together = selection.every((line, n) => !n || selection[n - 1].next === line);
    if (onward || decision.action === "check") view.ask(page.doubts[0]);
    else if (!focus?.line || decision.action === "tie") view.ask(focus?.line ? { about: "anchor", line: focus.line } : focus);
    else if (decision.action === "link") view.ask({ about: "link", line: page.lines.get(decision.line) });
    else view.select(together ? selection : [focus.line], focus.line);
    server.opened(page);
    const unchecked = checked && !page.checked ? "; the page is no longer checked" : "";
    return `Saved${changed.length ? `: ${counted(changed.length, "line")} changed` : ""}${unchecked}`;
  });
}

function stepInHistory(way, done) {
  return saving(`Not ${done.toLowerCase()}`, async () => {
    const { key, sheet } = await server.request(way, {});
    const before = view.page;
    if (!onPage() || before.row.key !== key || before.number !== sheet) await go({ row: book.byKey.get(key), number: sheet });
    else if (await catchUp()) {
      const decided = (line) => [...(line?.decided ?? [])].join();
      const line = view.page.sequence.find((each) => decided(each) !== decided(before.lines.get(each.id)));
      if (line) view.select([line]);
    }
    return done;
  });
}

const ids = (lines) => lines.map((line) => line.id);
const current = () => view.focus.line;
const editable = () => selected() && !view.picking && view.selection.every((line) => line.placed);
const explaining = () => editable() && current().passage.explains;
const last = () => view.selection.at(-1);
const follow = (next) => decide({ action: "link", line: last().id, to: next?.id ?? null }, true);
const tie = ({ line, start, end }, answer) => decide({ action: "tie", line: current().id, to: line?.id ?? null, start, end }, answer);
const choose = (prompt, take) => view.pick({ prompt: `${prompt} Click it, or use the arrows and Enter. Esc cancels.`, take });

view.answer = (choice) => decide(choice.decision, true);

// The next stream of the same role, or failing that of any.
function streamAfter({ number, role }) {
  const later = view.page.streams.slice(number);
  return later.find((stream) => stream.role === role) ?? later[0];
}

function move(before) {
  const lines = ids(view.selection);
  choose(`${before ? "Before" : "After"} which line?`, (target) => decide({ action: "move", lines, target: target.id, before }));
}

// With Shift, the anchor grows to take in the word.
function anchorAt(_line, wordAt, event) {
  const [word, { anchor }] = [wordAt(), current().passage];
  const grows = event.shiftKey && anchor?.line === word.line && anchor.start != null;
  tie(grows ? { line: word.line, start: Math.min(anchor.start, word.start), end: Math.max(anchor.end, word.end) } : word, !grows);
}

function wordBeside(by) {
  const anchor = explaining() && current().passage.anchor;
  if (!anchor) return null;
  const { line, start, end } = anchor;
  const others = (other) => other?.words ?? [];
  if (by > 0) return line.words.find((word) => word.start >= (end ?? 0)) ?? others(line.next)[0];
  return line.words.findLast((word) => word.end <= (start ?? Infinity)) ?? others(line.stream.lines[line.place - 1]).at(-1);
}

const opensPassage = () => selected() && view.selection[0].passage.lines[0] === view.selection[0];
const choice = (n) => ({ enabled: () => onPage() && !view.picking && view.choices[n], run: () => view.answer(view.choices[n]) });
const role = (name, label, key) => ({
  id: `role-${name}`, bar: "decisions", label, keys: [key], help: `The selected lines are ${ROLE_NAMES[name].toLowerCase()}`,
  enabled: editable,
  pressed: () => selected() && current().stream.role === name,
  run: () => decide({ action: "cast", lines: ids(view.selection), role: name }),
});

commands.add("Answer", [
  { keys: ["Enter"], enabled: () => onPage() && view.picking?.cursor, run: (event) => view.click(view.picking.cursor, () => view.picking.cursor.wordAtLetter(0), event) },
  { keys: ["1", "Enter"], help: "Accept what stands", ...choice(0) },
  { keys: ["2"], help: "Take the runner-up", ...choice(1) },
  { id: "other-line", bar: "decisions", label: "Other line", keys: ["3"], help: "Choose the line that follows", enabled: editable, run: () => choose("Which line follows?", follow) },
  { id: "end-stream", bar: "decisions", label: "End", keys: ["e"], help: "End the stream after this line", enabled: editable, run: () => follow(null) },
  {
    id: "join-stream", bar: "decisions", label: "Join", keys: ["j"], help: "Join the next stream to the end of this one",
    enabled: () => editable() && streamAfter(current().stream),
    run: () => decide({ action: "link", line: current().stream.lines.at(-1).id, to: streamAfter(current().stream).lines[0].id }, !current().next),
  },
]);
commands.add("Move", [
  { id: "move-after", bar: "decisions", label: "Move after", keys: ["m"], help: "Move the selected lines after another", enabled: editable, run: () => move(false) },
  { id: "move-before", bar: "decisions", label: "before", keys: ["b"], help: "Move the selected lines before another", enabled: editable, run: () => move(true) },
]);
commands.add("Role", [role("main", "Text", "t"), role("note", "Note", "n"), role("gloss", "Gloss", "g"), role("furniture", "Furniture", "f")]);
commands.add("Passage", [
  {
    id: "split", bar: "decisions", label: () => (opensPassage() ? "Merge" : "Split"), keys: ["s"], help: "Start a passage at this line, or merge it with the one before",
    enabled: () => editable() && view.selection[0].place > 0,
    run: () => decide({ action: "break", line: view.selection[0].id, starts: !opensPassage() }),
  },
  { id: "anchor", bar: "decisions", label: "Anchor", keys: ["a"], help: "Choose the word that this explains; Shift and a click take in more words", enabled: explaining, run: () => choose("Which word does it explain?", anchorAt) },
  { id: "anchor-back", bar: "decisions", label: "", keys: ["["], help: "Move the anchor to the word before", enabled: () => wordBeside(-1), run: () => tie(wordBeside(-1)) },
  { id: "anchor-on", bar: "decisions", label: "", keys: ["]"], help: "Move the anchor to the next word", enabled: () => wordBeside(1), run: () => tie(wordBeside(1)) },
  { id: "untie", bar: "decisions", label: "Untie", keys: ["d"], help: "Tie it to nothing", enabled: explaining, run: () => tie({}, true) },
]);
commands.add("Page", [
  {
    id: "continue", bar: "decisions", label: () => (view.page?.goesOn ? "Part pages" : "Link pages"), keys: ["l"], help: "Link this page to the one before, or part them",
    enabled: () => onPage() && view.page.seam,
    run: () => decide({ action: "continue", continues: !view.page.goesOn }, view.focus?.about === "seam"),
  },
  {
    id: "withdraw", bar: "decisions", label: "Withdraw", keys: ["Delete", "Backspace"], help: "Withdraw the decisions about the selected lines or the seam",
    enabled: () => onPage() && (view.focus?.about === "seam" ? view.page.continues != null : view.selection.some((line) => line.decided.size)),
    run: () => decide({ action: "withdraw", lines: ids(view.selection) }),
  },
  {
    id: "check", bar: "decisions", label: "Checked", keys: ["c"], help: "Mark the page as right, or take that back",
    enabled: onPage, pressed: () => view.page?.checked, run: () => decide({ action: "check", checked: !view.page.checked }),
  },
  { id: "undo", bar: "general", label: "Undo", keys: ["z"], help: "Undo the last decision, on any page", enabled: () => server.undos, run: () => stepInHistory("undo", "Undone") },
  { id: "redo", bar: "general", label: "Redo", keys: ["y"], help: "Redo it", enabled: () => server.redos, run: () => stepInHistory("redo", "Redone") },
]);
