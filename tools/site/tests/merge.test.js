import assert from "node:assert/strict";
import test from "node:test";

import { parse } from "smol-toml";

import { merge, placeOf } from "../player/merge.js";

const bytes = (text) => new TextEncoder().encode(text);

function merged(present, imported) {
  const contents = (files) => new Map(Object.entries(files).map(([name, text]) => [name, bytes(text)]));
  const { changes, kept } = merge(contents(present), contents(imported));
  return { kept, changes: Object.fromEntries([...changes].map(([name, it]) => [name, new TextDecoder().decode(it)])) };
}

const list = (last, name) => `version = 1\nlast-number = ${last}\n[[games]]\nnumber = 1\nname = '${name}'`;

test("a game whose number is taken gets one that was never used, and keeps its name", () => {
  const { changes } = merged(
    { "set-a/games.toml": list(4, "Ann"), "set-a/game-1-quick.toml": "ours" },
    {
      "set-a/games.toml": `\uFEFF${list(1, 'Bob "B"')}`,
      "set-a/game-1-quick.toml": "q",
      "set-a/game-1-checkpoint.2.toml": "c",
    },
  );
  const { "set-a/games.toml": games, ...saves } = changes;
  assert.deepEqual(saves, { "set-a/game-5-quick.toml": "q", "set-a/game-5-checkpoint.2.toml": "c" });
  assert.equal(
    JSON.stringify(parse(games).games.map((it) => [it.number, it.name])),
    JSON.stringify([
      [1, "Ann"],
      [5, 'Bob "B"'],
    ]),
  );
});

test("two first games do not end with one name", () => {
  const side = (save) => ({ "set-a/games.toml": list(1, "Game 1"), "set-a/game-1-quick.toml": save });
  const { games } = parse(merged(side("ours"), side("theirs")).changes["set-a/games.toml"]);
  assert.equal(String(games.map((it) => it.name)), "Game 1,Game 2");
});

test("settings, and files that cannot be read, stay as they are", () => {
  const present = {
    "settings.toml": "a = 1",
    "set-a/games.toml": "[",
    "set-a/scores.toml": "[",
    "set-b/games.toml": "version = 9",
  };
  const { changes, kept } = merged(present, {
    "settings.2.toml": "a = 2",
    "set-a/scores.toml": "entries = []",
    "set-a/game-1-quick.toml": "q",
    "set-b/game-1-quick.toml": "q",
  });
  assert.deepEqual(Object.keys(changes), ["set-a/game-1-quick.toml", "set-b/game-1-quick.toml"]);
  assert.deepEqual(kept, ["settings.2.toml", "scores.toml"]);
});

test("scores are joined, with one row for a run, and a second import adds nothing", () => {
  const table = (rows) => `version = 1\nentries = [${rows}]`;
  const imported = {
    "scores.toml": table("{name='A', score=9, run='x'}, {name='B', score=5}, {name='C', score=7}, {name=1}"),
  };
  const { changes } = merged({ "scores.toml": table("{name='B', score=5}, {name='A', score=3, run='x'}") }, imported);
  assert.deepEqual(
    parse(changes["scores.toml"]).entries.map((row) => row.name + row.score),
    ["A9", "C7", "B5"],
  );
  assert.deepEqual(merged(changes, imported).changes, {});
});

test("a save on its own goes to the set that it names", () => {
  const save = (id) => bytes(`version = 2\n[source.set]\nid = "${id}"`);
  assert.equal(placeOf("Downloads/at.toml", save("mine"), 7), "set-mine/game-7-quick.toml");
  assert.equal(placeOf("at.toml", save("../x"), 7), "at.toml");
});
