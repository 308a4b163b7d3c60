package org.vaultwright.core.model.value;

import java.time.LocalDateTime;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What ends a version that is still open: a moment, or NULL, which is spelled {@code null}. */
public record OpenEnd(@Nullable Moment moment) {
    public static final OpenEnd DEFAULT = new OpenEnd(new Moment(LocalDateTime.of(9999, 12, 31, 23, 59, 59)));
    public static final OpenEnd NULL = new OpenEnd(null);

    public static Optional<OpenEnd> parse(String text) {
        return text.strip().equalsIgnoreCase("null")
                ? Optional.of(NULL)
                : Moment.parse(text).map(OpenEnd::new);
    }

    @Override
    public String toString() {
        return String.valueOf(moment);
    }
}
