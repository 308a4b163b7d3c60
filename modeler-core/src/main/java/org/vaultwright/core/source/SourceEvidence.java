package org.vaultwright.core.source;

import static java.util.stream.Collectors.toSet;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.vaultwright.core.model.value.DeclaredKeys;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;

/**
 * All that a proposal goes by for one source.
 *
 * @param values those of its first rows, by column, less small numbers, which many unrelated keys share
 */
public record SourceEvidence(SourceProfile profile, DeclaredKeys keys, Map<Name, Set<String>> values) {
    public static final int ROWS_COMPARED = 2_000;
    private static final Pattern SMALL_NUMBER = Pattern.compile("-?\\d{1,4}");

    public Name source() {
        return profile.source();
    }

    public static SourceEvidence of(SourceSample sample, DeclaredKeys keys) {
        Map<Name, Set<String>> values = new HashMap<>();
        List<Name> columns = Named.names(sample.profile().columns());
        for (int index = 0; index < columns.size(); index++) {
            int position = index;
            values.put(
                    columns.get(index),
                    sample.rows().stream()
                            .flatMap(row -> Stream.ofNullable(row.get(position)))
                            .filter(value -> value.length() <= Name.LONGEST
                                    && !SMALL_NUMBER.matcher(value).matches())
                            .collect(toSet()));
        }
        return new SourceEvidence(sample.profile(), keys, values);
    }
}
