package org.vaultwright.core.model;

public record Point(int x, int y) {}
