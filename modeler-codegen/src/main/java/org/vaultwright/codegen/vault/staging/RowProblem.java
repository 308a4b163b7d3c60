package org.vaultwright.codegen.vault.staging;

import org.vaultwright.core.model.value.Name;

/** What can be wrong with a row. The labels are the reasons in {@code vw_rejects}. */
public enum RowProblem {
    UNREADABLE("unreadable", "rows that fit no table", "Mend the rows, or declare the types that they have."),
    EMPTY_KEY("empty key", "rows for %s with an empty key", "Fill in the key, or leave such rows out with 'where'."),
    EMPTY_UPDATED_AT(
            "empty updatedAt",
            "rows for %s whose updatedAt is empty or beyond the open end",
            "Fill it in, or leave such rows out with 'where'."),
    CONFLICT(
            "conflict",
            "rows in conflict for %s, with different values for one key at one moment",
            "Mend the rows, or say which counts with 'orderBy' or 'dedupe'."),
    ACTIVE_KEY_CONFLICT(
            "conflict",
            "sets in conflict for %s, with different rows for the same activeKeys",
            "Mend the rows, or add the attribute that tells them apart to 'activeKeys'."),
    RESTATED(
            "conflict",
            "rows in conflict for %s, with other values for a key that is kept as first delivered",
            "Mend the rows. Values that can change belong in a satellite of the link."),
    LATE(
            "late",
            "late rows for %s, which lie in the past and contradict its history",
            "If a delivery came late or was corrected, run: vaultwright restate --source %s. A load date or an order value says when a row arrived. Business time belongs in an attribute, as a functional timestamp."),
    BROKEN_SET("set with a bad member", "sets for %s that have a bad member", "Mend that member."),
    REJECTED_LINK("rejected by the link", "rows for %s whose link key was rejected", "Mend the conflict in the link.");

    private final String label;
    private final String rows;
    private final String advice;

    RowProblem(String label, String rows, String advice) {
        this.label = label;
        this.rows = rows;
        this.advice = advice;
    }

    /** As an SQL literal. */
    public String literal() {
        return "'" + label + "'";
    }

    String label() {
        return label;
    }

    String rowsFor(String table) {
        return rows.replace("%s", table);
    }

    String advice(Name source) {
        return advice.replace("%s", source.text());
    }
}
