package org.vaultwright.core.explain;

/** A key whose history is worth a look. */
public record BusyKey(Key key, long versions) {}
