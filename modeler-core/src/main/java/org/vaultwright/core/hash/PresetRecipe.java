package org.vaultwright.core.hash;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.vaultwright.core.model.Hashing;

/** The default recipes of datavault4dbt and automate-dv, as those tools compute them on a server with a libc locale. */
public final class PresetRecipe {

    /** Letters whose capital is several letters. Both tools leave them as they are. */
    public static final String KEPT_LETTERS = "\u00df\u0149\u01f0\u0390\u03b0\u0587\u1e96\u1e97\u1e98\u1e99\u1e9a"
            + "\ufb00\ufb01\ufb02\ufb03\ufb04\ufb05\ufb06\ufb13\ufb14\ufb15\ufb16\ufb17";

    /** Noncharacters, which stand in for the kept letters while the others are upper-cased. */
    public static final String STAND_INS = IntStream.range(0, KEPT_LETTERS.length())
            .mapToObj(at -> Character.toString(0xfdd0 + at))
            .collect(joining());

    /** What datavault4dbt replaces within a part, in order. */
    public static final List<Swap> SWAPS = List.of(
            new Swap("\\", "\\\\", false),
            new Swap("\"", "dv4dbt-quote-replacement", false),
            new Swap("^^", "dv4dbt-null-replacement", true),
            new Swap("||", "dv4dbt-concat-replacement", true));

    /** The characters of which datavault4dbt takes the first out of the whole key. */
    public static final List<Character> CONTROLS = List.of('\n', '\t', '\u000b', '\r');

    /** Unless {@code everywhere}, only the first occurrence is replaced. */
    public record Swap(String from, String to, boolean everywhere) {}

    private PresetRecipe() {}

    static String key(Hashing hashing, List<KeyRecipe.Part> parts) {
        boolean quotes = hashing.preset() == Hashing.Preset.DATAVAULT4DBT;
        List<Optional<String>> spelled = parts.stream()
                .map(part -> Optional.ofNullable(part.text())
                        .map(text -> StringUtils.strip(text, " "))
                        .map(text -> quotes ? quoted(text) : text)
                        .filter(not(String::isEmpty))
                        .map(text -> part.caseSensitive() ? text : upper(text)))
                .toList();
        String text = spelled.stream().map(part -> part.orElse("^^")).collect(joining("||"));
        boolean isEmpty = parts.size() == 1
                ? spelled.get(0).isEmpty()
                : text.equals(String.join("||", Collections.nCopies(parts.size(), "^^")));
        if (quotes) {
            for (char control : CONTROLS) {
                text = text.replaceFirst(String.valueOf(control), "");
            }
        }
        return isEmpty ? hashing.ghostKey() : KeyRecipe.hash(hashing.digest(), text);
    }

    private static String quoted(String part) {
        String text = part;
        for (Swap swap : SWAPS) {
            text = swap.everywhere()
                    ? text.replace(swap.from(), swap.to())
                    : text.replaceFirst(Pattern.quote(swap.from()), Matcher.quoteReplacement(swap.to()));
        }
        return '"' + text + '"';
    }

    private static String upper(String text) {
        return StringUtils.replaceChars(
                KeyRecipe.upper(StringUtils.replaceChars(text, KEPT_LETTERS, STAND_INS)), STAND_INS, KEPT_LETTERS);
    }
}
