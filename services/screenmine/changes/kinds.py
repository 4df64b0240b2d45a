"""The kinds of change. docs/corrections.md says what each does."""

FIELDS = {
    "cut": ("at", ""),
    "join": ("at other", ""),
    "move": ("at", "other name"),
    "drop": ("events", ""),
    "set_aside": ("at", "other"),
    "start": ("at", ""),
    "ignore": ("at", ""),
    "keep": ("at", ""),
    "name": ("at name", ""),
    "merge": ("at other", ""),
    "split": ("at text name", ""),
    "field": ("at box name", ""),
    "cover": ("box", ""),
    "decision": ("at", ""),
    "detour": ("at", ""),
    "no_decision": ("at", "decision"),
    "branch": ("at name", "decision"),
    "rule": ("at when", "decision name"),
    "prefer": ("at feature", "decision other instead_of"),
    "reject": ("at feature", "decision other"),
    "accept": ("at", "text"),
}
"""What each kind of change needs, and what else it may have."""
