package org.vaultwright.core.resolver;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.finding.Place;

/** Fills in {@code ${NAME}} and {@code ${NAME:-fallback}}. As in a shell, the fallback also stands for an empty value. */
public record Variables(Map<String, String> values) {
    private static final String NOT_SET = "PR001";
    private static final Pattern USE = Pattern.compile("\\$\\{([A-Za-z_]\\w*)(?::-([^}]*))?}");

    public static Optional<String> firstIn(String text) {
        return USE.matcher(text).results().map(MatchResult::group).findFirst();
    }

    /** Whether it is about a variable in a connection, or in where a source lies. */
    public static boolean isNeededOnlyToConnect(Finding finding) {
        return finding.code().equals(NOT_SET) && !finding.place().keys().equals(List.of("schema"));
    }

    static boolean usedIn(String text) {
        return USE.matcher(text).find();
    }

    String fill(String text, Place place, Consumer<Finding> findings) {
        return USE.matcher(text).replaceAll(use -> {
            String value = values.get(use.group(1));
            String fallback = use.group(2);
            if (fallback != null && (value == null || value.isEmpty())) {
                return Matcher.quoteReplacement(fallback);
            }
            if (value == null) {
                findings.accept(Finding.error(
                        NOT_SET,
                        place,
                        "The environment variable %1$s is not set. Set it, or give a fallback: ${%1$s:-value}.",
                        use.group(1)));
            }
            return Matcher.quoteReplacement(value == null ? use.group(1) : value);
        });
    }
}
