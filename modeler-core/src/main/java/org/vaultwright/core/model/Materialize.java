package org.vaultwright.core.model;

public enum Materialize {
    VIEW,
    TABLE
}
