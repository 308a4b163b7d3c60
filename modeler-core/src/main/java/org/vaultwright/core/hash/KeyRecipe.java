package org.vaultwright.core.hash;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.Hashing;

/** The hash key recipe in Java. Tests hold every engine's SQL to it. */
public final class KeyRecipe {
    /** What is trimmed from both ends of a key part. */
    public static final String BLANKS = " \t\n\r\u00a0";

    /**
     * The ranges, as a regular expression lists them, of the letters that were given a capital after
     * Unicode 13. They stay as they are, so that no update of Java or of an engine changes a key.
     */
    public static final String LATE_LETTERS = "\u019b\u0264\u1c8a\u2c5f\ua7c1\ua7cd-\ua7db"
            + "\ud801\udd97-\ud801\uddbc\ud803\udd70-\ud803\udd85\ud81b\udebb-\ud81b\uded3";

    private static final Pattern SETTLED_LETTERS = Pattern.compile("[^" + LATE_LETTERS + "]+");
    private static final Pattern ESCAPED = Pattern.compile("[\\\\|^]");
    private static final MathContext DOUBLE_DIGITS = new MathContext(17, RoundingMode.HALF_EVEN);
    private static final DateTimeFormatter TIMESTAMP =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSSSSS", Locale.ROOT);

    /** One part of a key, in the spelling of {@link #asText}. */
    public record Part(@Nullable String text, boolean caseSensitive) {}

    private KeyRecipe() {}

    /** The key of these parts, each in the spelling of {@link #asText}. An absent part is the empty text. */
    public static String key(Hashing hashing, boolean caseSensitive, List<String> parts) {
        return key(
                hashing,
                parts.stream()
                        .map(part -> new Part(part.isEmpty() ? null : part, caseSensitive))
                        .toList());
    }

    public static String key(Hashing hashing, List<Part> parts) {
        if (hashing.isForeign()) {
            return PresetRecipe.key(hashing, parts);
        }
        List<String> clean = parts.stream()
                .map(part -> {
                    String text = trim(requireNonNullElse(part.text(), ""));
                    return part.caseSensitive() ? text : upper(text);
                })
                .toList();
        if (clean.stream().allMatch(String::isEmpty)) {
            return hashing.ghostKey();
        }
        return hash(
                hashing.digest(),
                clean.size() == 1
                        ? clean.get(0)
                        : clean.stream().map(KeyRecipe::escaped).collect(joining("||")));
    }

    /** A link's key, from the business keys of each end. */
    public static String linkKey(Hashing hashing, List<List<Part>> ends, List<Part> dependentKeys) {
        List<String> hubKeys = ends.stream().map(end -> key(hashing, end)).toList();
        if (hubKeys.stream().allMatch(hashing.ghostKey()::equals)) {
            return hashing.ghostKey();
        }
        Stream<Part> leading = hashing.isForeign()
                ? ends.stream().flatMap(List::stream)
                : hubKeys.stream().map(key -> new Part(key, false));
        return key(hashing, Stream.concat(leading, dependentKeys.stream()).toList());
    }

    public static String hash(Hashing.Algorithm algorithm, String text) {
        return switch (algorithm) {
            case SHA256 -> DigestUtils.sha256Hex(text);
            case MD5 -> DigestUtils.md5Hex(text);
        };
    }

    public static String trim(String text) {
        return StringUtils.strip(text, BLANKS);
    }

    public static String upper(String text) {
        return SETTLED_LETTERS
                .matcher(text)
                .replaceAll(letters -> Matcher.quoteReplacement(letters.group().toUpperCase(Locale.ROOT)));
    }

    /** The one spelling of a value, which is a text, number, boolean, date or timestamp of the JDK. */
    public static String asText(Object value) {
        if (value instanceof BigDecimal number) {
            return number.stripTrailingZeros().toPlainString();
        }
        if (value instanceof Double number) {
            return scientific(number);
        }
        return value instanceof LocalDateTime time ? TIMESTAMP.format(time) : value.toString();
    }

    /** Seventeen digits tell any two doubles apart, and unlike the shortest spelling all engines agree on them. */
    private static String scientific(double number) {
        if (number == 0) {
            return "0";
        }
        if (!Double.isFinite(number)) {
            return Double.toString(number);
        }
        BigDecimal rounded = new BigDecimal(number).round(DOUBLE_DIGITS);
        int exponent = rounded.precision() - rounded.scale() - 1;
        return String.format(Locale.ROOT, "%.16fe%+03d", rounded.movePointLeft(exponent), exponent);
    }

    private static String escaped(String part) {
        return part.isEmpty() ? "^^" : ESCAPED.matcher(part).replaceAll("\\\\$0");
    }
}
