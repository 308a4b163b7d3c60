package org.vaultwright.core.plan;

import io.soabase.recordbuilder.core.RecordBuilder;
import org.vaultwright.core.model.value.Name;

/**
 * A row of {@code vw_run_details}: how a run went as a whole, for one table, or for one rule of a source.
 *
 * @param name the kind of run, the table's name, or the rule's
 * @param source empty but for a rule
 * @param rows those that broke a rule
 * @param message why a run failed. It holds no row of data.
 */
@RecordBuilder
public record RunDetail(
        Subject subject,
        String name,
        String source,
        String outcome,
        long added,
        long changed,
        long removed,
        long rows,
        long milliseconds,
        String message)
        implements RunDetailBuilder.With {
    public static final Name TABLE = Name.of("vw_run_details");

    public enum Subject {
        RUN,
        TABLE,
        RULE
    }

    public static RunDetail of(Subject subject, String name, String outcome) {
        return new RunDetail(subject, name, "", outcome, 0, 0, 0, 0, 0, "");
    }
}
