"""The meaning of each rule in grammar.lark, by its alias. A cost ranks the parses of one sentence."""

from olhos.read.grammar.rules import clauses, parts, predicates, things

RULES = vars(parts) | vars(things) | vars(predicates) | vars(clauses)
