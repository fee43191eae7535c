"""Writes two versions of many random structs as C, for random_edits_test.c.

usage: random_edits.py FOLDER SEED COUNT

before.c fills each struct with random values. after.c has it edited at random, and checks every value that
the edits let survive. What to expect comes from the model here, which knows nothing of the engine's rules.
"""

import random
import sys
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path

RANGES = {"bool": (0, 1), "float": (-2**24, 2**24), "double": (-2**53, 2**53)}
for bits in 8, 16, 32, 64:
    RANGES[f"int{bits}_t"] = (1 - 2**(bits - 1), 2**(bits - 1) - 1)
    RANGES[f"uint{bits}_t"] = (0, 2**bits - 1)
LEAVES = ["number"] * 4 + ["enum", "text", "string"]
BRANCHES = ["array", "list", "pool", "vector", "dictionary"] + ["struct"] * 3

dice = random.Random()
serial = count()


@dataclass
class Type:
    kind: str
    name: str = ""
    size: int = 0  # How many items or chars it has room for.
    item: "Type" = None
    members: list = field(default_factory=list)  # Names and types, or an enum's constants.
    old_names: dict = field(default_factory=dict)
    has_lost_member: bool = False


def name(start):
    return f"{start}{next(serial)}"


def any_struct(depth):
    members = [(name("m"), any_type(depth - 1)) for _ in range(dice.randint(1, 6))]
    return Type("struct", name("Struct"), members=members)


def any_type(depth):
    kind = dice.choice(LEAVES + BRANCHES if depth > 0 else LEAVES)
    if kind == "number":
        return Type(kind, dice.choice(list(RANGES)))
    if kind == "enum":
        return Type(kind, name("Enum"), members=[name("K") for _ in range(dice.randint(2, 6))])
    if kind == "struct":
        return any_struct(depth)
    if kind in ("text", "string"):
        return Type(kind, name("Text"), dice.randint(6, 12))
    return Type(kind, name("Row"), dice.randint(1, 4), any_type(depth - 1))


def edit_struct(old):
    members = [(member, edit(type)) for member, type in old.members]
    if dice.random() < 0.25:
        at = dice.randrange(len(members))
        members[at] = (name("renamed"), old.members[at][1])
        return replace(old, members=members, old_names={members[at][0]: old.members[at][0]})
    loses = len(members) > 1 and dice.random() < 0.4
    if loses:
        del members[dice.randrange(len(members))]
    for _ in range(dice.randint(0, 2)):
        members.insert(dice.randint(0, len(members)), (name("added"), any_type(1)))
    if dice.random() < 0.5:
        dice.shuffle(members)
    return replace(old, members=members, has_lost_member=loses)


def edit(old):
    if old.kind == "struct":
        return edit_struct(old)
    new = replace(old, item=old.item and edit(old.item))
    if dice.random() < 0.5:
        return new
    if old.kind == "number":
        return replace(new, name=dice.choice(list(RANGES)))
    if old.kind == "enum":
        return replace(new, members=dice.sample(old.members + [name("K")], len(old.members) + 1))
    if old.kind in ("text", "string"):
        return replace(new, kind=dice.choice(["text", "string"]), size=dice.randint(6, 12))
    kind = dice.choice(["list", "vector"]) if old.kind in ("list", "vector") else old.kind
    return replace(new, kind=kind, size=dice.randint(1, 5))


def spelling(type):
    return "tw_string" if type.kind == "string" else type.name


def define(type, lines):
    if type.kind == "struct":
        for _, inner in type.members:
            define(inner, lines)
        members = " ".join(f"{spelling(inner)} {member};" for member, inner in type.members)
        lines.append(f"typedef struct {{ {members} }} {type.name};")
    elif type.kind == "enum":
        lines.append(f"typedef enum {{ {', '.join(type.members)} }} {type.name};")
    elif type.kind == "text":
        lines.append(f"typedef char {type.name}[{type.size}];")
    elif type.item:
        define(type.item, lines)
        item = spelling(type.item)
        lines.append({"array": f"typedef {item} {type.name}[{type.size}];",
                      "list": f"typedef TW_LIST({item}, {type.size}) {type.name};",
                      "pool": f"typedef TW_POOL({item}, {type.size}) {type.name};",
                      "vector": f"typedef TW_VECTOR({item}) {type.name};",
                      "dictionary": f"typedef TW_DICTIONARY(int32_t, {item}) {type.name};"}[type.kind])


def item_at(type, place, index):
    items = {"array": f"{place}[{index}]", "vector": f"(*tw_vector_at(sim, &{place}, {index}))",
             "dictionary": f"(*tw_dictionary_get(sim, &{place}, {index}))"}
    return items.get(type.kind, f"{place}.items[{index}]")


class Case:
    def __init__(self):
        self.fills, self.checks = [], []

    def check(self, condition, new):
        if new:
            self.checks.append(f"CHECK({condition});")

    def number(self, old, new, source, place):
        ranges = [RANGES[type.name] for type in (old, new) if type]
        value = dice.randint(max(low for low, _ in ranges), min(high for _, high in ranges))
        literal = f"{value}{'ULL' if value > 0 else 'LL'}"
        self.fills.append(f"{source} = {literal};")
        self.check(f"{place} == {literal}", new)

    def text(self, old, new, source, place):
        text = '"' + "".join(dice.choices("abcdefgh", k=dice.randint(1, 5))) + '"'
        setter = "strcpy(" if old.kind == "text" else "tw_string_set(sim, &"
        self.fills.append(f"{setter}{source}, {text});")
        letters = f"tw_string_text(sim, {place})" if new and new.kind == "string" else place
        self.check(f"strcmp({letters}, {text}) == 0", new)

    def struct(self, old, new, source, place):
        members = new.members if new else []
        heirs = {new.old_names.get(member, member): (member, type) for member, type in members}
        for member, type in old.members:
            heir, heir_type = heirs.pop(member, (None, None))
            self.value(type, heir_type, f"{source}.{member}", f"{place}.{heir}")
        # Beside a member that has gone, a new one may be taken for it.
        for member, _ in heirs.values():
            self.check(f"is_zero(&{place}.{member}, sizeof {place}.{member})", not new.has_lost_member)

    def row(self, old, new, source, place):
        length = old.size if old.kind == "array" else dice.randint(0, old.size)
        room = length if not new or new.kind in ("vector", "dictionary") else new.size
        released = [index for index in range(length) if old.kind == "pool" and dice.random() < 0.3]
        kept = [index for index in range(min(length, room)) if index not in released]
        if new and new.kind != "array":
            sim = "sim, " if new.kind in ("vector", "dictionary") else ""
            self.check(f"tw_{new.kind}_count({sim}&{place}) == {len(kept)}", new)
        for index in range(length):
            self.fills.append({"array": "", "list": f"tw_list_add(&{source});",
                               "pool": f"tw_pool_take(sim, &{source});",
                               "vector": f"tw_vector_add(sim, &{source});",
                               "dictionary": f"tw_dictionary_put(sim, &{source}, {index});"}[old.kind])
            heir = new if index in kept else None
            if old.kind == "pool":
                self.check(f"{place}.generations[{index}] == 1", heir)
            self.value(old.item, heir and heir.item, item_at(old, source, index),
                       heir and item_at(heir, place, index))
        self.fills += [f"tw_pool_release(&{source}, &{source}.items[{index}]);" for index in released]

    def value(self, old, new, source, place):
        """Fills `source`, and checks `place` unless `new` is None."""
        if old.kind == "enum":
            constant = dice.choice(old.members)
            self.fills.append(f"{source} = {constant};")
            self.check(f"{place} == {constant}", new)
        else:
            visit = {"number": self.number, "text": self.text, "string": self.text, "struct": self.struct}
            visit.get(old.kind, self.row)(old, new, source, place)


def write(path, side, cases):
    lines = ['#include "carry/random_edits.h"']
    for number, (type, statements) in enumerate(cases):
        type = replace(type, name=f"{side}{number}")
        define(type, lines)
        lines += [f"static void run{number}(tw_sim *sim) {{", f"{type.name} *state = tw_state(sim);",
                  *statements, "}"]
    rows = "".join(f'{{"{side}{at}", sizeof({side}{at}), run{at}}},\n' for at in range(len(cases)))
    path.write_text("\n".join(lines) + f"\nconst Side {side.lower()}_edits[] = {{\n{rows}{{NULL}}}};\n")


def main(folder, seed, total):
    dice.seed(int(seed))
    before, after = [], []
    for _ in range(int(total)):
        old = any_struct(3)
        new = edit_struct(old)
        case = Case()
        case.value(old, new, "(*state)", "(*state)")
        before.append((old, case.fills))
        after.append((new, case.checks))
    write(Path(folder, "before.c"), "Before", before)
    write(Path(folder, "after.c"), "After", after)


if __name__ == "__main__":
    main(*sys.argv[1:])
