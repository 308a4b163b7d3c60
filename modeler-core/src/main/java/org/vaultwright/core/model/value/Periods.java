package org.vaultwright.core.model.value;

import java.util.Optional;

/** A number of days, weeks, months or years, or all of them, which is spelled {@code all}. */
public record Periods(int count) {
    public static final Periods NONE = new Periods(0);
    public static final Periods ALL = new Periods(Integer.MAX_VALUE);

    public static Optional<Periods> parse(String text) {
        String word = text.strip();
        return word.equalsIgnoreCase("all")
                ? Optional.of(ALL)
                : Optional.of(word)
                        .filter(digits -> digits.matches("\\d{1,5}"))
                        .map(digits -> new Periods(Integer.parseInt(digits)));
    }

    @Override
    public String toString() {
        return equals(ALL) ? "all" : String.valueOf(count);
    }
}
