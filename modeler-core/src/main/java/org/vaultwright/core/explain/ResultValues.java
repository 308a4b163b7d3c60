package org.vaultwright.core.explain;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.value.Moment;
import org.vaultwright.core.run.Failure;
import org.vaultwright.core.run.Rows;

/** The values of a result, read back from their text. */
final class ResultValues {
    private ResultValues() {}

    static Moment moment(List<@Nullable String> row, int column) {
        String text = Rows.text(row, column);
        return Moment.parse(text)
                .orElseThrow(() -> new Failure(
                        "A row of this key has the time '" + text + "', which can't be shown on a timeline."));
    }

    static boolean isTrue(List<@Nullable String> row, int column) {
        return Boolean.parseBoolean(row.get(column));
    }
}
