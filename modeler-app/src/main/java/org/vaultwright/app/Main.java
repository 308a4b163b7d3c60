package org.vaultwright.app;

import org.vaultwright.app.cli.Cli;
import org.vaultwright.app.cli.Terminal;

/** Starts the product. It is no JavaFX application, so the commands need no display. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        System.exit(Cli.run(Terminal.ofProcess(), arguments));
    }
}
