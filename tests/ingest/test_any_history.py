"""Random histories of a folder, against a simple model of what the graph should hold."""

import itertools
from contextlib import suppress
from dataclasses import dataclass, field
from fnmatch import fnmatch

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from evigraph.api import NotFoundError

PATHS = ["a.txt", "b.txt", "c.private.txt", "hr/d.txt", "hr/e.txt", "hr/f.private.txt"]
paths, picks = st.sampled_from(PATHS), st.integers(0, 5)
numbers = itertools.count()


def new_word():
    return "zq" + "".join("bcdfghjklm"[int(digit)] for digit in f"{next(numbers):05}") + "x"


@dataclass(frozen=True)
class Text:
    """An edit changes only the secret, and a new document shares no two words in a row with another."""

    body: str = field(default_factory=lambda: " ".join(new_word() for _ in range(12)))
    secret: str = field(default_factory=new_word)

    def __str__(self):
        return f"{self.body}.\n\n{self.secret.capitalize()} earns €900."


class Folder(RuleBasedStateMachine):
    def __init__(self, graph, folder, texts_kept):
        super().__init__()
        self.graph, self.folder, self.texts_kept = graph, folder, texts_kept
        self.disk, self.held, self.tagged = {}, {}, set()  # by path; by path; bodies
        self.excludes, self.removed, self.written = (), {}, set()
        self.is_followed = self.has_run = False
        (folder / "hr").mkdir()

    @initialize()
    def start(self):
        for path in ("a.txt", "hr/d.txt", "hr/f.private.txt"):
            self.create(path)
        self.ingest(exclude=())

    def put(self, path, text):
        (self.folder / path).write_text(str(text), encoding="utf-8")
        self.disk[path] = text
        self.written.add(text)

    @rule(path=paths)
    def create(self, path):
        self.put(path, Text())

    @precondition(lambda self: self.disk)
    @rule(pick=picks)
    def edit(self, pick):
        path = chosen(self.disk, pick)
        self.put(path, Text(self.disk[path].body))

    @precondition(lambda self: self.disk)
    @rule(pick=picks, to=paths, is_replaced=st.booleans())
    def move(self, pick, to, is_replaced):
        path = chosen(self.disk, pick)
        (self.folder / path).replace(self.folder / to)
        self.disk[to] = self.disk.pop(path)
        if is_replaced:
            self.create(path)

    @precondition(lambda self: self.disk)
    @rule(pick=picks)
    def delete_file(self, pick):
        path = chosen(self.disk, pick)
        (self.folder / path).unlink()
        del self.disk[path]

    @precondition(lambda self: self.held)
    @rule(pick=picks)
    def use(self, pick):
        """Tag a document, and leave its secret in the activity, a report and the inbox."""
        path = chosen(self.held, pick)
        self.graph.tag(self.folder / path, add="kept")
        self.tagged.add(self.held[path])
        self.graph.search(self.held[path].secret, mode="keyword")
        self.graph.research("Summarise", documents=[str(self.folder / path)], scope="quick")
        self.graph.send_digest(self.graph.digest())

    @rule(exclude=st.sampled_from([(), ("*.private.*",), ("b.*",)]))
    def ingest(self, exclude):
        self.graph.ingest(self.folder, exclude=exclude)
        self.excludes, self.is_followed = exclude or self.excludes, True
        self.read(self.wanted())

    @precondition(lambda self: self.is_followed)
    @rule()
    def sync(self):
        self.graph.sync(confirm_gone=self.folder)
        gone = {text for path, text in self.removed.items() if path not in self.disk}
        out = {path: text for path, text in self.wanted().items() if path in self.removed or text in gone}
        out = {path: text for path, text in out.items() if path not in self.held}
        self.read({path: text for path, text in self.wanted().items() if path not in out})
        self.held = {path: text for path, text in self.held.items() if path in self.disk}
        self.removed = out | {path: text for path, text in self.removed.items() if path in self.disk}

    @precondition(lambda self: self.held)
    @rule(pick=picks)
    def remove(self, pick):
        path = chosen(self.held, pick)
        self.graph.remove(self.folder / path)
        text, self.has_run = self.held.pop(path), True
        self.tagged.discard(text)
        self.removed |= {path: text} if path in self.disk else {}

    @precondition(lambda self: self.tagged or self.removed)
    @rule()
    def delete_workspace(self):
        self.graph.delete_workspace(self.graph.settings.workspace)
        self.held, self.tagged, self.removed, self.excludes = {}, set(), {}, ()
        self.is_followed, self.has_run = False, True

    def wanted(self):
        def is_excluded(path):
            return any(fnmatch(path.rpartition("/")[2], each) for each in self.excludes)

        return {path: text for path, text in self.disk.items() if not is_excluded(path)}

    def read(self, files):
        """A document is known by its bytes, or by its body where it has come to a free path."""
        left = {
            old: path
            for path, old in self.held.items()
            if path not in self.disk or files.get(path, old) != old
        }
        arrived = {path: text for path, text in files.items() if self.held.get(path) != text}
        moves = {path: text for path, text in arrived.items() if text in left}
        vacated = {left[text] for text in moves.values()}
        for path, text in arrived.items():
            if path not in moves and (path not in self.held or path in vacated):
                moves.update(
                    (path, old) for old in left if old.body == text.body and left[old] not in vacated
                )
        vacated = {left[text] for text in moves.values()}
        for path, text in arrived.items():
            forebears = {moves.get(path), None if path in vacated else self.held.get(path)}
            self.tagged |= {text} if forebears & self.tagged else set()
        self.held = {path: text for path, text in self.held.items() if path not in vacated} | files
        self.tagged &= set(self.held.values())
        self.removed = {path: text for path, text in self.removed.items() if path not in files}
        self.has_run = True

    @invariant()
    def the_graph_holds_what_it_should_and_nothing_of_the_rest_is_kept(self):
        if not self.has_run:
            return
        self.has_run, self.tagged = False, self.tagged & set(self.held.values())
        rows = self.graph.query(
            "MATCH (d:Document {workspace: $workspace}) "
            "RETURN d.key AS key, d.tags AS tags, "
            "COLLECT { MATCH (d)-[:CONTAINS]->(p) RETURN p.text } AS texts"
        )
        assert {row["key"]: bool(row["tags"]) for row in rows} == {
            str(self.folder / path): text in self.tagged for path, text in self.held.items()
        }
        texts = {row["key"]: " ".join(row["texts"]).lower() for row in rows}
        assert all(text.secret in texts[str(self.folder / path)] for path, text in self.held.items())
        kept = self.texts_kept(self.graph).lower()
        words = {word for text in self.written for word in (text.secret, text.body[:8])}
        assert {word for word in words if word in kept} == {
            word for text in self.held.values() for word in (text.secret, text.body[:8])
        }

    def teardown(self):
        with suppress(NotFoundError):
            self.graph.delete_workspace(self.graph.settings.workspace)


def chosen(by_path, pick):
    return sorted(by_path)[pick % len(by_path)]


@pytest.mark.parametrize("histories", [2, pytest.param(6, marks=pytest.mark.long)])
def test_any_history_leaves_what_the_model_says(open_elsewhere, tmp_path_factory, texts_kept, histories):
    def machine():
        return Folder(open_elsewhere(), tmp_path_factory.mktemp("folder"), texts_kept)

    run_state_machine_as_test(
        machine,
        settings=settings(
            max_examples=histories,
            stateful_step_count=25,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        ),
    )
