package org.vaultwright.app.diagram;

import java.util.List;

/** A wire as it is drawn: curves that follow on each other, in the colour of what it carries. */
record Strand(Wire wire, List<Curve> curves, Ink ink) {}
