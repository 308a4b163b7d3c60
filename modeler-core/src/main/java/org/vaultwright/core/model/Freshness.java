package org.vaultwright.core.model;

import java.time.Duration;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.vaultwright.core.model.shape.Shorthand;

/** How old a source's newest load date may be at the run time, as in {@code 26h}. Empty for any age. */
public record Freshness(@Shorthand String maxAge, SourceRule.Severity severity) {
    public static final Freshness BLANK = new Freshness("", SourceRule.Severity.WARN);

    /** Empty unless {@code maxAge} is a number of minutes, hours or days. */
    public Optional<Duration> limit() {
        Matcher age = Pattern.compile("(\\d{1,5}) ?([mhd])").matcher(maxAge.strip());
        return age.matches()
                ? Optional.of(Duration.parse((age.group(2).equals("d") ? "P" : "PT") + age.group(1) + age.group(2)))
                : Optional.empty();
    }
}
