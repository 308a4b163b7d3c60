package org.vaultwright.core.model;

import io.soabase.recordbuilder.core.RecordBuilder;
import org.vaultwright.core.model.shape.Shorthand;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;

/** A condition on each of a source's rows. It holds where it is true or NULL. */
@RecordBuilder
public record SourceRule(Name name, @Shorthand String sql, Severity severity, String description)
        implements Named, SourceRuleBuilder.With {
    public static final SourceRule BLANK = new SourceRule(Name.EMPTY, "", Severity.WARN, "");

    public enum Severity {
        WARN,
        ERROR
    }
}
