package org.vaultwright.core.model;

/** What one card takes from another that it names. */
public enum ReferenceRole {
    FEED("Rows of a source"),
    KEY("The keys that a table is about"),
    POINTER("Pointers to a satellite's rows"),
    VALUES("Values that a table takes over"),
    RULE("A calendar, an identity map or a status that a table obeys");

    private final String meaning;

    ReferenceRole(String meaning) {
        this.meaning = meaning;
    }

    public String meaning() {
        return meaning;
    }
}
