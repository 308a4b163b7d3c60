package org.vaultwright.core.run;

/** What a database is opened for. */
public enum Access {
    /** The product's own queries. Nothing is created. */
    READ,
    /** A user's queries, which can change nothing in the database or beside it. */
    SEALED,
    /** A plan that writes to shadow copies, one step at a time. All that it writes is discarded. */
    TRIAL,
    WRITE
}
