package org.vaultwright.app.cli;

import java.time.Duration;
import java.util.Locale;

/** Counts and times as a person reads them. */
final class Words {
    private Words() {}

    static String number(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }

    static String count(long count, String noun) {
        return number(count) + " " + noun + (count == 1 ? "" : "s");
    }

    static String seconds(Duration time) {
        return String.format(Locale.ROOT, "%.2f s", time.toMillis() / 1000.0);
    }
}
