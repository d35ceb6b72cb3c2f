"""The meaning of each rule in grammar.lark, by its alias. A cost ranks the parses of one sentence."""

from olhos.read.grammar.rules import clauses, names, parts, places, predicates, things

RULES = vars(parts) | vars(names) | vars(things) | vars(places) | vars(predicates) | vars(clauses)
