package org.vaultwright.core.model.project;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.CsvOptions;
import org.vaultwright.core.model.Source;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.model.value.QualifiedNames;

/** Where an environment finds the rows of the source of this name. Empty text means not set. */
@RecordBuilder
public record SourceLocation(
        Name name,
        String file,
        String table,
        String query,
        @Nullable Name connection) implements Named, SourceLocationBuilder.With {
    public static final SourceLocation BLANK = new SourceLocation(Name.EMPTY, "", "", "", null);

    /** Whether it is for this source of this model file. */
    public boolean isOf(Path model, Name source) {
        return name.equals(source) || name.equals(QualifiedNames.of(model, source));
    }

    /** The source as it is read from here. In a database it loses the settings that are for files. */
    public Source appliedTo(Source source) {
        Source moved = source.withFile(file).withTable(table).withQuery(query);
        return file.isEmpty()
                ? moved.withConnection(connection == null ? source.connection() : connection)
                        .withCsv(CsvOptions.BLANK)
                        .withSheet("")
                        .withOptional(false)
                : moved.withConnection(connection);
    }
}
