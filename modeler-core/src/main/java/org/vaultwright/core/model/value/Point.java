package org.vaultwright.core.model.value;

public record Point(int x, int y) {}
