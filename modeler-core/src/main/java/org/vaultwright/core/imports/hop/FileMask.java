package org.vaultwright.core.imports.hop;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Hop picks files by regular expression, and a source does by wildcards. */
final class FileMask {
    private static final Pattern PIECE =
            Pattern.compile("\\.[*+]?|\\\\[\\p{Punct}&&[^*?\\\\]]|[^\\\\.*+?()\\[\\]{}|^$]");

    private FileMask() {}

    /** Empty if no pattern picks the same files. */
    static Optional<String> asPattern(String mask) {
        String body = mask.replaceFirst("^(\\(\\?i\\))?\\^?", "").replaceFirst("(?<!\\\\)\\$$", "");
        if (!PIECE.matcher(body).replaceAll("").isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(PIECE.matcher(body.isEmpty() ? ".*" : body).replaceAll(piece -> switch (piece.group()) {
            case ".*" -> "*";
            case ".+" -> "?*";
            case "." -> "?";
            default -> Matcher.quoteReplacement(piece.group().replace("\\", ""));
        }));
    }

    /** Whether the endings of two patterns rule out a file that matches both. */
    static boolean areApart(String one, String other) {
        return !ending(one).endsWith(ending(other)) && !ending(other).endsWith(ending(one));
    }

    private static String ending(String pattern) {
        return StringUtils.substringAfterLast("*" + pattern.replace('?', '*'), '*')
                .toLowerCase(Locale.ROOT);
    }
}
